"""Running the same command again is the whole recovery."""

import os
import random
import resource
import signal
import time

import pytest
from harness import (
    assert_same_results,
    attribute,
    column,
    finish,
    is_publishing,
    journalled_keys,
    ranks_of,
    sets,
    wait_until,
)

LEAGUE = ["fight", ".", "--format", "round-robin"]


def slow_league(rounds=20, cycle_seconds=0.001):
    contest = {"rule": "fixed", "min_rounds": rounds}
    return [*LEAGUE, *sets(contest=contest, world={"cycle_seconds": cycle_seconds})]


def start_and_let_play(scripted, command, ranks=0, rounds=10):
    return scripted.start_and_play(rounds, *command, "--threads", 1, output="out.h5", ranks=ranks)


def assert_goes_on_to_the_undisturbed_file(scripted, command):
    scripted(*command, "-o", "out.h5", "--threads", 50)
    scripted(*command, "-o", "calm.h5", "--threads", 50)
    assert_same_results(scripted.folder / "calm.h5", scripted.folder / "out.h5")
    assert [path.name for path in scripted.folder.glob("out.*")] == ["out.h5"]


def test_kills_at_random_moments_lose_no_journalled_round(scripted):
    folder, chance = scripted.folder, random.Random(1)
    world = {"cycle_seconds": 0.0005, "void_chance": 0.1}
    command = ["fight", ".", "--format", "swiss", *sets(world=world, tournament={"replicates": 70})]
    scripted(*command, "-o", "calm.h5", "--threads", 100)
    seeds = dict(zip(*(column(folder / "calm.h5", f"rounds/{name}") for name in ("key", "seed"))))
    journal, log = folder / "out.h5.journal", folder / "started"
    safe, kills, kills_in_publishing = set(), 0, 0

    def run(ranks, *options):
        log.write_text("")
        return scripted.start(
            *command, "-o", "out.h5", *options, ranks=ranks, env={"SCRIPTED_LOG": str(log)}
        )

    def check_nothing_was_played_again():
        assert not safe & set(map(int, log.read_text().split()))
        safe.update(seeds[key] for key in journalled_keys(journal) if key in seeds)

    while kills < 30 or kills_in_publishing < 4:
        in_publishing = kills % 6 == 5 or kills >= 30
        ranks = chance.choice([0, 0, 2, 3, 5])
        process = run(ranks, "--threads", 1)
        wait_until(log.read_text)
        pids = ranks_of(process) if ranks else {0: process.pid}
        time.sleep(chance.uniform(0, 0.08))
        if in_publishing:
            os.kill(pids[0], signal.SIGUSR1)
            wait_until(lambda: is_publishing(folder / "out.h5") or process.poll() is not None)
        if process.poll() is None:
            os.kill(pids[0 if in_publishing else chance.choice(list(pids))], signal.SIGKILL)
        kills += finish(process, status=None).returncode not in (0, 75)
        kills_in_publishing += is_publishing(folder / "out.h5")
        check_nothing_was_played_again()
        assert "not complete" in scripted("show", "out.h5").stdout

    assert len(safe) > 100
    finish(run(3, "--threads", 30))
    check_nothing_was_played_again()
    assert_same_results(folder / "calm.h5", folder / "out.h5")


@pytest.mark.parametrize(
    "stop, ranks, target",
    [("USR1", 0, None), ("TERM", 0, None), ("INT", 0, None), ("USR1", 3, None), ("TERM", 3, 2)],
)
def test_a_signal_publishes_what_is_there_and_says_how_to_go_on(scripted, stop, ranks, target):
    process = start_and_let_play(scripted, [*slow_league(100), "--fresh"], ranks)
    os.kill(ranks_of(process)[target] if target else process.pid, signal.Signals[f"SIG{stop}"])
    told = finish(process, 75).stderr
    assert told.count("To go on") == 1 and "--format round-robin" in told and "--fresh" not in told
    assert attribute(scripted.folder / "out.h5", "complete") == 0
    assert "unfinished" in column(scripted.folder / "out.h5", "matches/verdict")
    assert not (scripted.folder / "out.h5.journal").exists()
    assert_goes_on_to_the_undisturbed_file(scripted, slow_league(100))


@pytest.mark.parametrize("from_slurm", [False, True])
def test_a_time_limit_stops_rounds_in_mid_play(scripted, from_slurm):
    endless = sets(world={"cycles": 1000000, "cycle_seconds": 0.01})
    limit = [] if from_slurm else ["--time-limit", "1.5s"]
    env = {"SLURM_JOB_END_TIME": str(int(time.time()) + 4)} if from_slurm else {}
    done = scripted(*LEAGUE, *endless, "-o", "out.h5", *limit, env=env, status=75)
    assert "played 0 rounds" in done.stderr
    assert column(scripted.folder / "out.h5", "rounds/seed") == []
    assert "10 unfinished" in scripted("show", "out.h5").stdout


def test_rounds_that_finished_out_of_turn_survive_a_clean_stop(scripted):
    command = ["fight", ".", *sets(world={"cycles": 300, "cycle_seconds": 0.004})]
    command += [*sets(contest={"rule": "fixed", "min_rounds": 40}), "--threads", 40]
    told = scripted.stop_after(5, *command, output="out.h5").stderr
    played = int(told.split("played ")[1].split()[0])
    assert played > len(column(scripted.folder / "out.h5", "rounds/seed"))
    scripted(*command, "-o", "out.h5")
    assert sum(column(scripted.folder / "out.h5", "timing/played_now")) == 40 - played


def test_a_going_run_can_be_shown_but_not_written_twice(scripted):
    process = start_and_let_play(scripted, slow_league(1000))
    assert "not complete" in scripted("show", "out.h5").stdout
    refused = scripted(*slow_league(1000), "-o", "out.h5", "--fresh", status=2)
    assert f"another run is writing this output (process {process.pid}" in refused.stderr
    process.terminate()
    finish(process, 75)


def test_a_torn_journal_is_taken_up(scripted):
    scripted.kill_after(10, *slow_league(), "--threads", 1, output="out.h5")
    journal = scripted.folder / "out.h5.journal"
    journal.write_bytes(journal.read_bytes()[:-5])
    assert "torn" in scripted(*slow_league(), "-o", "out.h5", "--dry-run").stderr
    assert_goes_on_to_the_undisturbed_file(scripted, slow_league())


def test_a_killed_runs_rounds_can_be_reused_by_another_job(scripted):
    scripted.kill_after(10, *slow_league(), "--threads", 1, output="out.h5")
    kept = len(journalled_keys(scripted.folder / "out.h5.journal"))
    assert "not published" in scripted("replay", "out.h5", status=2).stderr
    (scripted.folder / "new.script").write_text("")
    done = scripted(*slow_league(), "-o", "new.h5", "--reuse", "out.h5", "--threads", 50)
    assert f"played {300 - kept} rounds and reused {kept}" in done.stderr


def test_a_killed_fresh_run_goes_on_over_the_obsolete_output(scripted):
    scripted(*LEAGUE, "-o", "out.h5", "--seed", 9)
    scripted.kill_after(10, *slow_league(), "--fresh", "--threads", 1, output="out.h5")
    assert attribute(scripted.folder / "out.h5", "seed") == 9
    kept = len(journalled_keys(scripted.folder / "out.h5.journal"))
    for again in (["--fresh"], []):
        planned = scripted(*slow_league(), *again, "-o", "out.h5", "--dry-run").stdout
        assert f"Would take {kept} rounds" in planned
    assert_goes_on_to_the_undisturbed_file(scripted, slow_league())


@pytest.mark.parametrize("limit, victim", [(5_000, "out.h5.journal"), (100_000, "out.h5")])
def test_a_full_disk_keeps_the_journal_and_the_previous_file(scripted, limit, victim):
    scripted(*slow_league(5, 0), "-o", "out.h5")
    before = (scripted.folder / "out.h5").read_bytes()
    failed = scripted(
        *slow_league(20, 0),
        *("-o", "out.h5"),
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert f"cannot write {victim} (File too large)" in failed.stderr
    assert (scripted.folder / "out.h5").read_bytes() == before
    kept = len(journalled_keys(scripted.folder / "out.h5.journal"))
    assert kept > 10
    assert f"played {150 - kept} round" in scripted(*slow_league(20, 0), "-o", "out.h5").stderr
    assert_goes_on_to_the_undisturbed_file(scripted, slow_league(20, 0))


def test_an_unwritable_folder_is_named_before_any_round(scripted):
    log = scripted.folder / "started"
    failed = scripted(*LEAGUE, "-o", "/proc/out.h5", status=1, env={"SCRIPTED_LOG": str(log)})
    assert "cannot write /proc/out.h5" in failed.stderr
    assert not log.exists()


def test_a_stalled_ranks_rounds_go_to_others(scripted):
    process = start_and_let_play(scripted, slow_league(100), ranks=3)
    os.kill(ranks_of(process)[2], signal.SIGSTOP)
    assert "rank 2 has stalled" in finish(process).stderr
    assert attribute(scripted.folder / "out.h5", "complete") == 1
    assert_goes_on_to_the_undisturbed_file(scripted, slow_league(100))


def test_a_round_that_throws_ends_only_its_match(scripted):
    (scripted.folder / "bad.script").write_text("throws 0.3")
    for ranks in (2, 0):
        told = scripted(*LEAGUE, "-o", "out.h5", ranks=ranks, status=1).stderr
        out = scripted.folder / "out.h5"
        rows = zip(
            *(column(out, f"rounds/{name}") for name in ("match", "seed", "ending", "winner"))
        )
        errors = {
            match: (seed, winner) for match, seed, ending, winner in rows if ending == "error"
        }
        verdicts = column(out, "matches/verdict")
        assert errors and sorted(errors) == [m for m, v in enumerate(verdicts) if v == "error"]
        assert len(verdicts) == 15 and "unfinished" not in verdicts
        for match, (seed, winner) in errors.items():
            assert winner == -1
            assert (
                f"of match {match} (bad v " in told and f"seed {seed}, failed: as scripted" in told
            )
    # A round that fails does not count as played.
    (scripted.folder / "bad.script").write_text("throws 1")
    failed = scripted("fight", "bad.script", "s1.script", "-o", "none.h5", status=1)
    assert "played 0 rounds" in failed.stderr
