"""What release 0.1.0 stored of the real worlds, now that DarwinBots' rules have been corrected.

That release wrote the files: DUEL below with 3 rounds, and with 3,000 until it was killed; and the
example jobs of the other worlds with 2 rounds.
"""

import gzip
from pathlib import Path

import pytest
from harness import JOBS, attribute, column, sets

import palestra as package
from palestra.report.command import main as report

FORMATS = Path(__file__).parent / "formats"
BRIEFLY = sets(contest={"rule": "fixed", "trace_every": 0, "min_rounds": 3})
DUEL = ["fight", JOBS / "bots" / "hunter.txt", JOBS / "bots" / "crusher.txt", "--preset", "f1"]
DUEL += [*BRIEFLY, *sets(contest={"duel_cycle_cap": 100})]


def unpack(name, program):
    path = program.folder / ("old.h5.journal" if name.endswith(".journal") else "old.h5")
    path.write_bytes(gzip.decompress((FORMATS / f"{name}.gz").read_bytes()))
    return path


def test_old_darwinbots_results_show_report_and_open_in_python(palestra):
    old = unpack("darwinbots-1.h5", palestra)
    assert "hunter wins 2-1" in palestra("show", old).stdout
    assert report([str(old), "-o", str(palestra.folder / "report.html")]) == 0
    assert "hunter" in (palestra.folder / "report.html").read_text()
    assert package.open(old).standings["rounds_won"].tolist() == [2, 1]


def test_an_old_darwinbots_journal_shows(palestra):
    unpack("darwinbots-1.journal", palestra)
    assert "Unfinished at 22-7" in palestra("show", "old.h5").stdout


@pytest.mark.parametrize("name", ["darwinbots-1.h5", "darwinbots-1.journal"])
def test_old_darwinbots_rounds_are_not_mixed_with_new_ones(palestra, name):
    old = unpack(name, palestra)
    before = old.read_bytes()
    for words, remedy in [([], "--fresh"), (["--reuse", "old.h5"], "leave --reuse out")]:
        told = palestra(*DUEL, *words, "-o", "new.h5" if words else "old.h5", status=2).stderr
        assert "the rules of darwinbots were corrected" in told and remedy in told
    assert list(palestra.folder.iterdir()) == [old] and old.read_bytes() == before
    assert "played 3 rounds" in palestra(*DUEL, "-o", "old.h5", "--fresh").stderr


@pytest.mark.parametrize("world", ["grid", "life", "parchis"])
def test_the_other_worlds_old_rounds_stay_usable(palestra, world):
    old = unpack(f"{world}-1.h5", palestra)
    digests = column(old, "rounds/digest")
    (palestra.folder / "job.toml").write_text(attribute(old, "job"))
    assert "of the world" in palestra(*DUEL, "-o", old, status=2).stderr
    palestra("run", "job.toml", "--set", "contest.min_rounds=3", "-o", old)
    assert column(old, "timing/played_now")[:3] == [0, 0, 1]
    assert column(old, "rounds/digest")[:2] == digests


def test_any_worlds_refusal_says_whose_rules_are_the_newer(scripted):
    command = ["fight", "s1.script", "s2.script", "-o", "out.h5"]
    scripted(*command, env={"SCRIPTED_RULES_VERSION": "2"})
    for version, words in [("3", "were corrected"), ("1", "newer rules")]:
        told = scripted(*command, env={"SCRIPTED_RULES_VERSION": version}, status=2).stderr
        assert words in told and f"(version 2 there, {version} here)" in told
