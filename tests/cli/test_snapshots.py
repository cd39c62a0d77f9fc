"""A round that is handed from process to process ends as an undisturbed one does."""

import itertools
import random

import pytest
from harness import BUILD, JOBS, REAL_BOTS, Program

WHOLE = 10**9
NO_SUCH_SAMPLE = 3
CAPS_AND_CHANGES = """
[world]
preset = "modern"
[contest]
duel_cycle_cap = 1050
duel_population_cap = 60
species_population_cap = 55
round_cycle_cap = 1400
[[change]]
cycle = 150
cost.shot = 4
contest.species_population_cap = 40
[[change]]
cycle = 400
contest.duel_cycle_cap = 900
contest.disqualification_level = 1
"""


@pytest.fixture
def step(tmp_path):
    return Program(BUILD / "bin" / "snapshot_step", tmp_path)


def assert_hands_on(step, name, undisturbed, cuts=4):
    length = int(undisturbed.split()[0])
    chance = random.Random(str(name).rpartition("/")[2])
    cycles = [0, *sorted(chance.sample(range(1, length), cuts))]
    for start, end in itertools.pairwise(cycles):
        assert step(name, "snapshot", end - start).stdout == ""
    assert step(name, "snapshot", length - cycles[-1]).stdout == undisturbed, (name, cycles)
    (step.folder / "snapshot").unlink()


@pytest.mark.parametrize("world", ["darwinbots", "grid", "life", "parchis"])
def test_the_sample_rounds_which_use_every_rule(step, world):
    for number in itertools.count():
        whole = step(f"{world}:{number}", "none", WHOLE, status=None)
        if whole.returncode == NO_SUCH_SAMPLE:
            break
        assert_hands_on(step, f"{world}:{number}", whole.stdout)
    assert number >= 2


@pytest.mark.parametrize(
    "folder, pair",
    [
        (JOBS / "bots", ("leech", "plague")),
        (JOBS / "bots", ("swarm", "stinger")),
        (REAL_BOTS, ("Animal_Minimalis_Connubialis", "Seasnake")),
        (REAL_BOTS, ("virusparttakeover", "Catapiller")),
        (REAL_BOTS, ("Republican", "Etch")),
    ],
)
def test_darwinbots_under_caps_and_changes(step, folder, pair):
    if not folder.is_dir():
        pytest.skip("the community's bots are not here")
    entries = "".join(
        f"[[species]]\nfile = '{folder}/{name}*'\nmutations = true\n" for name in pair
    )
    (step.folder / "job.toml").write_text(CAPS_AND_CHANGES + entries)
    assert_hands_on(step, "job.toml", step("job.toml", "none", WHOLE).stdout, cuts=6)
