"""Rounds that end once they are decided."""
import pytest

from harness import JOBS, column, sets

RESIGN = sets(contest={"resign_ratio": 1.5, "resign_cycles": 20})
FIXED = sets(contest={"rule": "fixed", "min_rounds": 4})


@pytest.mark.parametrize("job", ["duel.toml", "grid/duel.toml", "life/duel.toml"])
def test_resignation_shortens_rounds_and_has_keys_of_its_own(palestra, job):
    palestra("run", JOBS / job, *FIXED, "-o", "whole.h5")
    palestra("run", JOBS / job, *FIXED, *RESIGN, "-o", "short.h5")
    whole, short = palestra.folder / "whole.h5", palestra.folder / "short.h5"
    assert "resignation" in column(short, "rounds/ending")
    assert sum(column(short, "rounds/cycles")) < sum(column(whole, "rounds/cycles"))
    assert column(short, "rounds/seed") == column(whole, "rounds/seed")
    assert set(column(short, "rounds/key")).isdisjoint(column(whole, "rounds/key"))
    palestra("replay", "short.h5")


@pytest.mark.parametrize("job, contest, complaint", [
    ("duel.toml", {"resign_ratio": 3}, "while resign_cycles is 0"),
    ("duel.toml", {"resign_ratio": 0.5, "resign_cycles": 50}, "is no lead"),
    ("parchis/table.toml", {"resign_ratio": 3, "resign_cycles": 50}, "has no populations"),
])
def test_resignation_that_cannot_work_is_refused(palestra, job, contest, complaint):
    assert complaint in palestra("check", JOBS / job, *sets(contest=contest), status=2).stderr
