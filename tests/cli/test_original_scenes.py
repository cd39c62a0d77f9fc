"""`palestra probe` against traces of DarwinBots 2.48.32's own engine.

The traces come from the original's source, translated to C++ mechanically and run under a model of
Visual Basic's arithmetic. Where a scene draws random numbers the original was fed ours, so its
trace holds only while our seeds and the order of our draws stay as they are.

Each table in scenes/*.toml is one scene. A line of its trace gives the cycle, the bot, and the
columns that differ from that bot's previous line; every column starts at 0. The scenes with
community bots are not ours to keep, and are read from ../shared/scenes where that exists.
"""

import csv
import tomllib
from pathlib import Path

import pytest
from harness import REAL_BOTS, column, sets

HERE = Path(__file__).resolve().parent
SCENES = REAL_BOTS.parent / "scenes"
OURS = {
    name: scene
    for path in sorted((HERE / "scenes").glob("*.toml"))
    for name, scene in tomllib.loads(path.read_text()).items()
}

AMOUNTS = {
    "exact": {"x": 0.02, "y": 0.02, "energy": 0.02, "body": 0.02},
    "loose": {"x": 0.1, "y": 0.1, "energy": 0.5, "body": 0.1},
}
EYES = range(501, 511)
# Cells that round a real amount, and so may be out by 1 in a loose scene.
ROUNDED = {10, 203, 204, 209, 217, 219, 310, 311, 464, 695, 709, 713, 714, 821, 823, 825, 837, 838}
ROUNDED |= {*range(194, 201), *range(437, 452), *range(480, 488), *range(687, 691)}
ROUNDED |= {697, 698, 699, 827, 828, 829, 920, 923}


def slack(tolerance, heading, expected):
    if heading in AMOUNTS[tolerance]:
        return AMOUNTS[tolerance][heading]
    if tolerance == "exact":
        return 0
    return 1 + 0.002 * abs(expected) if int(heading) in EYES else int(int(heading) in ROUNDED)


def assert_agrees(palestra, job, scene, trace):
    printed = palestra("probe", job, "--cycles", scene["cycles"], "--cells", scene["cells"]).stdout
    rows = list(csv.DictReader(printed.splitlines()))
    assert len(rows) == len(trace) > 0
    for row, original in zip(rows, trace):
        where = f"cycle {original['cycle']}, bot {original['bot']}"
        assert row.keys() == original.keys()
        for heading in ("cycle", "bot", "species"):
            assert row.pop(heading) == original[heading], where
        for heading, value in row.items():
            expected = float(original[heading])
            most = slack(scene["tolerance"], heading, expected)
            assert abs(float(value) - expected) <= most, f"{where}, column {heading}"


def whole_rows(scene):
    blank = dict.fromkeys(["x", "y", "energy", "body", *scene["cells"].split(",")], "0")
    latest = {}
    for line in scene["trace"].splitlines():
        cycle, bot, *changes = line.split()
        changed = dict(change.split("=") for change in changes)
        latest[bot] = latest.get(bot, blank) | changed | {"cycle": cycle, "bot": bot}
        yield latest[bot]


def community_scenes():
    if not SCENES.is_dir():
        return [pytest.param(None, marks=pytest.mark.skip(reason="no ../shared/scenes"))]
    index = csv.DictReader((SCENES / "index.tsv").read_text().splitlines(), delimiter="\t")
    return [pytest.param(row, id=row["name"]) for row in index if row["name"] not in OURS]


@pytest.mark.parametrize("name", OURS)
def test_our_dna_does_what_it_does_in_the_original(palestra, tmp_path, name):
    scene = OURS[name]
    (tmp_path / "scene.toml").write_text(scene["job"])
    assert_agrees(palestra, "scene.toml", scene, list(whole_rows(scene)))


@pytest.mark.parametrize("scene", community_scenes())
def test_a_community_bot_does_what_it_does_in_the_original(palestra, scene):
    trace = csv.DictReader((SCENES / f"{scene['name']}.csv").read_text().splitlines())
    assert_agrees(palestra, SCENES / f"{scene['name']}.toml", scene, list(trace))


@pytest.mark.skipif(not REAL_BOTS.is_dir(), reason="no ../shared/bots")
def test_locust_seldom_beats_republican_wasp(palestra, tmp_path):
    """The original gives Locust 3 of 80 rounds. Sheltering newborns would give it over a third."""
    bots = [next(REAL_BOTS.glob(f"{name}*")) for name in ("Locust", "Republican Wasp")]
    contest = {"duel_cycle_cap": 1000, "rule": "fixed", "min_rounds": 300}
    palestra("fight", *bots, "--preset", "f1", *sets(contest=contest), "-o", "out.h5")
    locust = column(tmp_path / "out.h5", "species/name").index(bots[0].stem)
    winners = column(tmp_path / "out.h5", "rounds/winner")
    assert len(winners) >= 300
    assert winners.count(locust) <= 0.15 * len(winners)
