"""The `rating` format, and `--estimate`."""

import json

import pytest
from harness import JOBS, assert_same_results, column, sets


@pytest.fixture
def field(scripted):
    for number in range(6, 25):
        (scripted.folder / f"s{number}.script").write_text(f"strength {1.3 ** number}\n")
    return scripted


def rating(rounds, **world):
    return ["fight", ".", "--format", "rating", *sets(tournament={"rounds": rounds}, world=world)]


def test_the_file_is_the_same_on_any_ranks_through_kills_and_for_a_raised_budget(field):
    slow = {"cycle_seconds": 0.0005}
    field(*rating(150, **slow), "-o", "calm.h5", "--threads", 16)
    field(*rating(150, **slow), "-o", "ranks.h5", "--threads", 4, ranks=3)
    for rounds in (31, 90):
        field(*rating(rounds, **slow), "-o", "raised.h5", "--threads", 16)
    assert "played 60 rounds" in field(*rating(150, **slow), "-o", "raised.h5").stderr
    for kept in (10, 70):
        field.kill_after(kept + 1, *rating(150, **slow), output="killed.h5")
    field(*rating(150, **slow), "-o", "killed.h5", "--threads", 16)
    for name in ("ranks.h5", "raised.h5", "killed.h5"):
        assert_same_results(field.folder / "calm.h5", field.folder / name)
    assert "is lowered to 100" in field(*rating(0, **slow), "-o", "calm.h5", status=2).stderr


def test_places_go_by_rating_and_not_by_wins(field):
    told = field(*rating(200), "-o", "out.h5").stdout
    assert "200 rounds between" in told and "Matches" not in told and "go by rating" in told
    ratings, wins = (
        column(field.folder / "out.h5", f"standings/{name}") for name in ("rating", "rounds_won")
    )
    assert ratings == sorted(ratings, reverse=True) and wins != sorted(wins, reverse=True)
    assert "Places go by rating" in field("show", "out.h5").stdout


def estimate(program, *command):
    lines = program(*command, "--estimate", "--progress", "json").stderr.splitlines()
    return json.loads(lines[-1])


def test_an_estimate_counts_only_what_is_not_stored_and_writes_nothing(scripted):
    def league(rounds):
        contest = sets(contest={"rule": "fixed", "min_rounds": rounds})
        return ["fight", ".", "--format", "round-robin", *contest, "-o", "out.h5"]

    assert set(estimate(scripted, *league(8))["rounds"].values()) == {80}
    assert not list(scripted.folder.glob("out.h5*"))
    scripted(*league(5))
    before = (scripted.folder / "out.h5").read_bytes()
    assert "nothing is left" in scripted(*league(5), "--estimate").stdout
    assert set(estimate(scripted, *league(8))["rounds"].values()) == {30}
    told = scripted(*league(8), "--estimate").stdout
    assert "Core-hours" in told and "sbatch --ntasks=1 --time=00:10:00 --mem-per-cpu=" in told
    assert (scripted.folder / "out.h5").read_bytes() == before


def test_the_rounds_of_a_swiss_lie_in_the_estimates_range(field):
    swiss = ["fight", ".", "--format", "swiss", *sets(contest={"win_cap": 3})]
    rounds = estimate(field, *swiss)["rounds"]
    field(*swiss, "-o", "out.h5")
    assert 0.7 < rounds["likely"] / len(column(field.folder / "out.h5", "rounds/key")) < 1.3


def test_the_memory_to_ask_for_is_not_that_of_the_program_that_asks(palestra):
    notebook = b"x" * 200_000_000
    game = ["run", JOBS / "parchis/table.toml", "--set", "contest.min_rounds=1"]
    assert estimate(palestra, *game)["memory_bytes"]["likely"] < len(notebook)


@pytest.mark.parametrize("job", ["life/duel.toml", "darwinbots-evolution.toml"])
def test_the_size_of_a_file_lies_in_its_estimates_range(palestra, job):
    command = ["run", JOBS / job, "--set", "contest.cycles=1000", "--set", "contest.trace_every=1"]
    command += ["--set", "contest.statistics=true"]
    size = estimate(palestra, *command)["file_bytes"]
    palestra(*command, "-o", "out.h5")
    assert size["low"] < (palestra.folder / "out.h5").stat().st_size < size["high"]
