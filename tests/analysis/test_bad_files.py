import random
import shutil

import h5py
import pytest
from harness import BUILD, Program

import palestra
from palestra.report.command import main


def as_text(path, good):
    path.write_text("not results\n")


def as_empty(path, good):
    path.touch()


def as_folder(path, good):
    path.mkdir()


def as_other_hdf5(path, good):
    with h5py.File(path, "w") as file:
        file["rounds"] = [1, 2]


def as_first_half(path, good):
    path.write_bytes(good.read_bytes()[: good.stat().st_size // 2])


def as_all_but_a_byte(path, good):
    path.write_bytes(good.read_bytes()[:-1])


def as_newer(path, good):
    with h5py.File(shutil.copy(good, path), "r+") as file:
        file.attrs["format_version"] += 1
        del file["matches"]


def as_without_a_column(path, good):
    with h5py.File(shutil.copy(good, path), "r+") as file:
        del file["standings/place"]


def as_scrambled_chunk(path, good):
    with h5py.File(good) as file:
        chunk = file["entries/wins"].id.get_chunk_info(0)
    data = bytearray(good.read_bytes())
    data[chunk.byte_offset + chunk.size // 2] ^= 0xFF
    path.write_bytes(data)


def as_nothing(path, good):
    pass


@pytest.mark.parametrize(
    "make, message",
    [
        (as_text, "this is not a Palestra results file"),
        (as_empty, "this is not a Palestra results file"),
        (as_folder, "this is not a Palestra results file"),
        (as_other_hdf5, "this is not a Palestra results file"),
        (as_first_half, "this file is cut short or damaged"),
        (as_all_but_a_byte, "this file is cut short or damaged"),
        (as_without_a_column, "this file is cut short or damaged"),
        (as_scrambled_chunk, "this file is cut short or damaged"),
        (as_newer, "this file has the newer format_version 2, and this release reads up to 1"),
        (as_nothing, "there is no such file"),
    ],
)
def test_python_and_the_program_say_what_is_wrong(played, tmp_path, capsys, make, message):
    path = tmp_path / "bad.h5"
    make(path, played("duel"))
    assert main([str(path), "-o", str(tmp_path / "report.html")]) == 2
    assert capsys.readouterr().err.startswith(f"palestra-report: error: {path}: {message}")
    assert set(tmp_path.iterdir()) <= {path}
    assert message in Program(BUILD / "palestra", tmp_path)("show", path, status=2).stderr


def test_an_output_that_is_only_a_journal_says_so(tmp_path):
    (tmp_path / "out.h5.journal").touch()
    with pytest.raises(palestra.ResultsError, match="only its journal exists so far"):
        palestra.open(tmp_path / "out.h5")


def test_a_journal_beside_the_results_gets_a_warning(played, tmp_path):
    (tmp_path / "out.h5.journal").touch()
    with pytest.warns(UserWarning, match="a later run has a journal"):
        palestra.open(shutil.copy(played("duel"), tmp_path / "out.h5"))


def test_a_pattern_that_finds_nothing_says_so(tmp_path):
    with pytest.raises(palestra.ResultsError, match=r"\*.h5: there is no such file"):
        palestra.open(tmp_path / "*.h5")


def test_a_thousand_flipped_bits_are_each_refused(played, tmp_path):
    good, chance = played("duel").read_bytes(), random.Random(14)
    for _ in range(1000):
        data, bit = bytearray(good), chance.randrange(8 * len(good))
        data[bit // 8] ^= 1 << bit % 8
        (tmp_path / "bad.h5").write_bytes(data)
        with pytest.raises(palestra.ResultsError, match="checksum does not agree"):
            palestra.open(tmp_path / "bad.h5")
