"""`palestra evolve`, on real worlds. Life's rounds are the quickest."""

import os
import pty
import shutil
import signal
import subprocess

import pytest
from harness import (
    JOBS,
    assert_same_results,
    column,
    finish,
    journalled_keys,
    sets,
    wait_until,
)

PATTERNS = JOBS / "life" / "patterns"
BOTS = JOBS / "bots"
START, ACORN, PI = (PATTERNS / name for name in ("glider.cells", "acorn.rle", "pi-heptomino.cells"))


def life(name, rounds, *more):
    """Its best goes to NAME.cells and its results to NAME.h5."""
    field = ["--against", ACORN, PATTERNS / "r-pentomino.rle", "--holdout", PI]
    files = ["--best", f"{name}.cells", "-o", f"{name}.h5"]
    cap = sets(contest={"round_cycle_cap": 300})
    return ["evolve", START, *field, "--rounds", rounds, *files, *cap, *more]


def assert_same_search(folder, first, second, suffix="cells"):
    assert_same_results(folder / f"{first}.h5", folder / f"{second}.h5")
    assert (folder / f"{first}.{suffix}").read_text() == (folder / f"{second}.{suffix}").read_text()


def test_bots_are_bred_alike_on_any_ranks_and_obey_the_rules_on_fouls(palestra):
    def command(name):
        cast = [BOTS / "hunter.txt", "--against", BOTS / "crusher.txt", "--donors", BOTS]
        small = sets(
            contest={"round_cycle_cap": 300, "disqualification_level": 1},
            tournament={"children": 16, "proof_rounds": 2},
        )
        files = ["--best", f"{name}.txt", "-o", f"{name}.h5"]
        return ["evolve", *cast, "--preset", "aggressive", "--rounds", 220, *files, *small]

    palestra(*command("1"), "--threads", 1)
    palestra(*command("3"), ranks=3)
    assert_same_search(palestra.folder, "1", "3", "txt")
    best = (palestra.folder / "1.txt").read_text()
    assert "' Hunter: the plain way to make a living" in best and "def badge" in best

    # The donor plague makes viruses, which are a foul here.
    results = palestra.folder / "1.h5"
    assert "plague" in column(results, "candidates/donor")
    texts = column(results, "species/source")
    bred = [texts[row] for row in column(results, "candidates/species")]
    assert len(bred) > 30 and not any(".mkvirus store" in text for text in bred)
    assert "matches" in palestra("replay", "1.h5", "--match", 5, "--html", "round.html").stdout


def test_a_budget_raised_in_two_steps_gives_the_same_search(palestra):
    palestra(*life("once", 1500))
    for rounds in (400, 900):
        palestra(*life("steps", rounds))
    assert "Would take" in palestra(*life("steps", 1500, "--dry-run")).stdout
    told = palestra(*life("steps", 1500), ranks=3).stderr
    assert int(told.split("played ")[1].split()[0]) < 1000
    assert_same_search(palestra.folder, "once", "steps")
    assert "lowered to 900" in palestra(*life("steps", 900), status=2).stderr


def test_kills_leave_no_mark_and_the_best_so_far_can_be_seen(palestra):
    folder = palestra.folder
    palestra(*life("whole", 5000))
    for rounds in (500, 1500):
        run = palestra.start(*life("killed", 5000, "--threads", 1))
        wait_until(lambda: len(journalled_keys(folder / "killed.h5.journal")) > rounds)
        run.kill()
        finish(run, -signal.SIGKILL)
        assert "The best so far is glider-" in palestra("show", "killed.h5").stdout
        palestra("check", "killed.cells")
    palestra(*life("killed", 5000), ranks=3)
    assert_same_search(folder, "whole", "killed")


def test_a_job_says_all_that_the_command_can(palestra):
    palestra(*life("command", 400, "--seed", 5))
    (palestra.folder / "jobs").mkdir()
    (palestra.folder / "jobs/job.toml").write_text(
        f"""
        seed = 5
        contest.round_cycle_cap = 300
        tournament = {{ format = "evolve", rounds = 400, best = "../job.cells" }}
        species = [
            {{ file = "{START}" }},
            {{ file = "{ACORN}" }},
            {{ file = "{PATTERNS}/r-pentomino.rle" }},
            {{ file = "{PI}", use = "holdout" }},
        ]
        """
    )
    told = palestra("run", "jobs/job.toml", "-o", "job.h5").stdout
    assert_same_search(palestra.folder, "command", "job")
    assert palestra("show", "job.h5", "--csv").stdout.count("\n") == 1 + 5
    assert "Against the holdout" in told and palestra("show", "job.h5").stdout == told


def test_the_best_never_overwrites_a_file_that_the_run_did_not_write(palestra):
    best = palestra.folder / "a.cells"

    def assert_refused(*command):
        before = best.read_text()
        assert "not as this run wrote it" in palestra(*command, status=2).stderr
        assert best.read_text() == before

    best.write_text("OOO\n")
    assert_refused(*life("a", 300, "--fresh"))
    assert [path.name for path in palestra.folder.iterdir()] == ["a.cells"]
    best.unlink()
    palestra(*life("a", 300))
    written = best.read_text()
    assert_refused(*("b.h5" if word == "a.h5" else word for word in life("a", 300)))
    assert_refused(*life("a", 300, "--seed", 2, "--fresh"))
    best.write_text(written + "! my own note\n")
    assert_refused(*life("a", 600))
    best.unlink()
    assert "nothing to play" in palestra(*life("a", 300)).stderr
    assert best.read_text() == written


@pytest.mark.parametrize(
    "words, cause",
    [
        (["bad.cells", "--against", ACORN], "bad.cells:1"),
        (["bad.cells", "--against", ACORN, PI, "--skip-bad"], "one species to start from"),
        ([START], "the field is empty"),
        ([START, "--against", START], "the field is empty"),
        ([START, "--against", PATTERNS, "--holdout", PI], "also in the field"),
        ([START, "--against", ACORN, "--donors", PATTERNS, "--holdout", PI], "among the donors"),
        ([START, "--against", ACORN, "--holdout", "copy.rle"], "same species as 'acorn'"),
        ([START, "--against", ACORN, *sets(tournament={"children": 200})], "takes 760 rounds"),
        ([START, "--against", ACORN, *sets(tournament={"replicates": 2})], "no replicates"),
        ([START, "--against", ACORN, *sets(contest={"min_rounds": 9})], "single rounds"),
    ],
)
def test_bad_input_is_refused_before_any_round(palestra, words, cause):
    (palestra.folder / "bad.cells").write_text("O?O\n")
    shutil.copy(ACORN, palestra.folder / "copy.rle")
    command = ["evolve", *words, "--rounds", 500, "--best", "best.cells", "-o", "out.h5"]
    assert cause in palestra(*command, status=2).stderr
    assert sorted(path.name for path in palestra.folder.iterdir()) == ["bad.cells", "copy.rle"]


def test_a_world_without_operators_is_refused(scripted):
    command = ["s1.script", "--against", "s2.script", "--rounds", 500, "--best", "b", "-o", "o.h5"]
    assert "has no operators" in scripted("evolve", *command, status=2).stderr


def test_a_start_that_cannot_be_bettered_is_said_to_be_so(palestra):
    (palestra.folder / "dot.cells").write_text("O\n")
    command = [ACORN, "--against", "dot.cells", "--rounds", 300, "--best", "b.rle", "-o", "o.h5"]
    assert "the best is no better than the start" in palestra("evolve", *command).stdout


@pytest.mark.parametrize("world", ["grid", "life", "parchis", "."])
def test_each_example_breeds_a_species_that_is_proved_better(palestra, world):
    job = JOBS / world / "evolve.toml"
    told = palestra("run", job, "-o", "out.h5", *sets(tournament={"best": "best"})).stdout
    assert "Against the field, the best is better than the start" in told
    assert "Bred by palestra evolve" in (palestra.folder / "best").read_text()


def test_the_progress_of_a_search_is_told_in_rounds(palestra):
    screen, terminal = pty.openpty()
    command = [palestra.path, *map(str, life("a", 300))]
    with subprocess.Popen(command, cwd=palestra.folder, stderr=terminal) as search:
        first = os.read(screen, 4096)
        search.terminate()
    assert b" rounds, " in first and b"matches" not in first
