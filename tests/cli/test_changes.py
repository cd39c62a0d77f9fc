"""A contest's settings change in mid-round, and from a given round on."""

import h5py
import numpy as np
import pytest
from harness import assert_same_results, column

# Neither side moves or dies, and the larger makes shell in every cycle, which is a foul at level 2.
JOB = """
[contest]
rule = "fixed"
min_rounds = 4
round_cycle_limit = 200

[[species]]
name = "many"
source = "cond start 1 .mkshell store stop"
count = 12

[[species]]
name = "few"
source = "cond start stop"
count = 8
"""

# A round's ending, its length, and how many of the larger side there are in cycles 40 and 60.
UNCHANGED = ("void", 200, 12, 12)
CHANGED = {
    "round_cycle_cap = 70": [("cap", 80, 12, 12)] * 2,
    "duel_cycle_cap = 70": [("cap", 90, 12, 12)] * 2,
    "species_population_cap = 10": [("void", 200, 12, 10), ("void", 200, 10, 10)],
    "duel_population_cap = 10": [("void", 200, 12, 9), ("void", 200, 9, 9)],
    "disqualification_level = 2": [("disqualification", 60, 12, 0), ("disqualification", 10, 0, 0)],
}


def outcomes(path):
    with h5py.File(path) as file:
        trace = {name: data[:] for name, data in file["traces"].items()}

    def population(row, cycle):
        chosen = (trace["round"] == row) & (trace["cycle"] == cycle) & (trace["species"] == 0)
        return np.sum(trace["population"][chosen])

    rounds = zip(column(path, "rounds/ending"), column(path, "rounds/cycles"))
    return [(*gist, population(row, 40), population(row, 60)) for row, gist in enumerate(rounds)]


@pytest.mark.parametrize("setting", CHANGED)
def test_a_change_holds_from_its_cycle_and_round_on_any_ranks(palestra, setting):
    changes = f"""
        [[change]]
        round = 2
        cycle = 55
        contest.{setting}
        [[change]]
        round = 4
        contest.{setting}
    """
    (palestra.folder / "job.toml").write_text(JOB + changes)
    palestra("run", "job.toml", "-o", "1.h5", "--threads", 1)
    palestra("run", "job.toml", "-o", "3.h5", ranks=3)
    assert_same_results(palestra.folder / "1.h5", palestra.folder / "3.h5")
    in_mid_round, from_the_start = CHANGED[setting]
    expected = [UNCHANGED, in_mid_round, in_mid_round, from_the_start]
    assert outcomes(palestra.folder / "1.h5") == expected
    assert "matches" in palestra("replay", "1.h5", "--round", 4).stdout


def test_the_rounds_before_a_change_are_reused(palestra):
    (palestra.folder / "job.toml").write_text(JOB)
    palestra("run", "job.toml", "-o", "old.h5")
    change = "[[change]]\nround = 4\ncontest.round_cycle_cap = 9\n"
    (palestra.folder / "job.toml").write_text(JOB + change)
    assert "from round 4" in palestra("run", "job.toml", "-o", "old.h5", status=2).stderr
    told = palestra("run", "job.toml", "-o", "new.h5", "--reuse", "old.h5").stderr
    assert "played 1 round and reused 3" in told
