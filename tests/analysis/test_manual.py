"""The manual describes every column, and its recipes run."""

import re
import shutil
import subprocess

import h5py
import pytest
from guides import blocks
from harness import BUILD, ROOT, Program, assert_same_results, attribute, column, sets
from matplotlib import pyplot

import palestra


def page(name):
    return (ROOT / "docs" / name).read_text()


def recipes(name, language):
    return blocks(ROOT / "docs" / name, language)


def type_name(dtype):
    return {"O": "text", "S": "word"}.get(dtype.kind, dtype.name)


@pytest.fixture
def folder(played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("out.h5", "other.h5"):
        shutil.copy(played("darwinbots"), name)
    return tmp_path


@pytest.fixture
def with_spare_rounds(scripted):
    """A file in which some round outlasted a stop, and a later one did not."""
    for seed in range(20):
        output = scripted.folder / f"{seed}.h5"
        options = sets(world={"cycles": 400, "cycle_seconds": 0.001}, contest={"min_rounds": 100})
        options += ["--seed", seed, "--threads", 8]
        scripted.stop_after(2, "fight", "s1.script", "s2.script", *options, output=output)
        with h5py.File(output) as file:
            if "timing/spare" in file:
                return output
    pytest.fail("no run left a spare round")


def test_the_page_has_exactly_the_columns_that_the_program_writes(played, with_spare_rounds):
    described = {}
    for section in page("results.md").split("\n## "):
        for name, kind in re.findall(r"^\| `(\w+)` \| (\w+) \|", section, re.MULTILINE):
            described[re.search("`/(.*?)`", section)[1], name] = kind
    written = {}

    def add(path, item):
        if isinstance(item, h5py.Dataset):
            written[tuple(path.rsplit("/", 1))] = type_name(item.dtype)

    for path in (played("fouls"), played("sweep"), played("mutating"), with_spare_rounds):
        with h5py.File(path) as file:
            file.visititems(add)
            for name in file["statistics_legend/name"].asstr()[:] if "statistics" in file else []:
                assert written.pop(("statistics", name)) == "float64"
            for name in file.attrs:
                written["", name] = type_name(file.attrs.get_id(name).dtype)
    assert described == written


def test_the_h5py_recipes_do_what_they_say(folder, capsys):
    standings, populations, job = recipes("results.md", "python")
    results = palestra.open("out.h5")
    for recipe, table in (
        (standings, results.standings[["place", "species", "rating"]]),
        (populations, results.traces(0, 2)[["cycle", "species", "population"]]),
    ):
        exec(recipe, {})
        printed = capsys.readouterr().out.splitlines()
        assert printed == [" ".join(map(str, row)) for row in table.values]
    exec(job, {})
    Program(BUILD / "palestra", folder)("run", "job.toml", "-o", "again.h5")
    assert_same_results("out.h5", "again.h5")


def test_the_recipes_for_the_hdf5_tools_do_what_they_say(folder):
    dump, difference = (
        subprocess.check_output(["bash", "-ec", recipe], text=True)
        for recipe in recipes("results.md", "sh")
    )
    assert "/traces/population" in dump
    assert attribute("out.h5", "engine_signature") in dump
    assert f'(0): "{column("out.h5", "matches/verdict")[0]}' in dump
    assert "(1): {}, {}, {}\n".format(*column("out.h5", "rounds/cycles")[1:]) in dump
    assert difference == ""


def test_the_packages_examples_run(folder):
    pyplot.switch_backend("agg")
    for recipe in recipes("analysis.md", "python"):
        exec(recipe, {})
    pyplot.close("all")
    assert "crusher" in (folder / "standings.csv").read_text()
    assert (folder / "match.png").read_bytes().startswith(b"\x89PNG")
