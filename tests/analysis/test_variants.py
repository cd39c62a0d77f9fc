"""What makes the files of a job array replicates of one variant, and how their settings read."""

import shutil

import h5py
import pytest

import palestra
from palestra.job import job_settings

A, B = "a" * 16, "b" * 16


@pytest.mark.parametrize(
    "engines, replicates",
    [
        ([(A, {}), (A, {})], [2]),
        ([(A, {}), (B, {})], [1, 1]),
        ([(A, {}), (A, {"x": 1})], [2]),
        ([(A, {"x": 1}), (B, {})], [1, 1]),
        ([(A, {"x": 1}), (B, {"x": 1, "y": 2})], [2]),
        ([(A, {"x": 1, "y": -(2**62)}), (A, {"x": 1, "y": 1 - 2**62})], [1, 1]),
        ([(A, {"x": 1}), (A, {"x": 1, "y": 2}), (A, {"x": 1, "y": 3})], [2, 1]),
    ],
)
def test_files_are_replicates_only_if_their_engines_agree(played, tmp_path, engines, replicates):
    for seed, (signature, digests) in enumerate(engines):
        with h5py.File(shutil.copy(played("duel"), tmp_path / f"{seed}.h5"), "r+") as file:
            file.attrs.modify("seed", seed)
            file.attrs.modify("engine_signature", signature)
            file.pop("signature", None)
            if digests:
                file["signature/name"] = list(digests)
                file["signature/digest"] = list(digests.values())
    assert palestra.open(tmp_path / "*.h5").variants["replicates"].tolist() == replicates


def test_settings_keep_the_text_that_the_program_wrote():
    world = {
        "type": '"grid"',
        "wrap": "false",
        "width": "-3",
        "cost.age": "0.00001",
        "cost.tie": "1e-07",
        "kinds.iter.diet": r'["Ñandú", "a\"b\\c\n\u0009\u007F = [["]',
        "at": "[[1, 2.5], []]",
    }
    job = "seed = 1\n\n[world]\n" + "".join(f"{key} = {text}\n" for key, text in world.items())
    job += '\n[tournament]\nreplicates = 2\n\n[sweep]\n"world.height" = [1, 2]\n'
    job += '\n[[species]]\nname = "a"\n'
    assert job_settings(job) == {f"world.{key}": text for key, text in world.items()}
