"""Rounds in play are saved, and go on from there; a checkpoint is never more than a cache."""

import json
import os
import random
import signal

import pytest
from harness import JOBS, assert_same_results, column, finish, ranks_of, sets, wait_until

OFTEN = ["--checkpoint-every", 0.05]
# Enough for a snapshot of three pieces.
BALLAST = {"SCRIPTED_BALLAST": str(9 << 20)}


def study(cycles=600, rounds=1, cycle_seconds=0.002):
    contest = {"cycles": cycles, "min_rounds": rounds}
    return ["fight", "s1.script", *sets(contest=contest, world={"cycle_seconds": cycle_seconds})]


def checkpoints(program, kind="*"):
    return sorted((program.folder / "out.h5.checkpoints").glob(f"*.{kind}"))


def cycle_of(path):
    return int(path.stem.rpartition("-")[2])


def furthest(program):
    return max(map(cycle_of, checkpoints(program)), default=0)


def play_and_stop(program, command, past=50, stop=signal.SIGUSR1, ranks=0, env=None):
    """Runs until a checkpoint is past that cycle, and then signals rank 0."""
    process = program.start(*command, "-o", "out.h5", *OFTEN, ranks=ranks, env=env)
    wait_until(lambda: furthest(program) > past or process.poll() is not None)
    if process.poll() is None:
        os.kill(ranks_of(process)[0] if ranks else process.pid, stop)
    return finish(process, None)


def restored_cycles(scripted, *command, env=None, **options):
    """Runs to the end. Returns the cycles from which rounds went on, and what the run said."""
    log = scripted.folder / "restored"
    log.write_text("")
    told = scripted(*command, env={"SCRIPTED_RESTORE_LOG": str(log), **(env or {})}, **options)
    return sorted(map(int, log.read_text().split())), told.stderr


def assert_is_the_undisturbed_file(program, command):
    program(*command, "-o", "calm.h5", "--threads", 4)
    assert_same_results(program.folder / "calm.h5", program.folder / "out.h5")


def test_a_mutating_round_finishes_through_stops_and_kills_on_changing_ranks(palestra):
    cycles, chance = 30_000, random.Random(1)
    command = ["run", JOBS / "darwinbots-evolution.toml"]
    command += sets(contest={"cycles": cycles, "min_rounds": 1}, tournament={"replicates": 1})
    command += sets(world={"mutation_multiplier": 4})
    command += sets(contest={"statistics": "true", "keep_genomes": 3, "lineage": "true"})
    # Each run is ended as soon as it has saved anything new.
    for runs in range(10):
        stop = [signal.SIGUSR1, signal.SIGKILL][runs % 2]
        before = furthest(palestra)
        play_and_stop(palestra, command, before, stop, ranks=chance.choice([0, 2, 3]))
        assert before < furthest(palestra) < cycles - 1
    assert "checkpoint" not in palestra(*command, "-o", "out.h5", ranks=2).stderr
    assert_is_the_undisturbed_file(palestra, command)


@pytest.mark.parametrize("before, after", [(3, 0), (0, 3)])
def test_a_stop_saves_large_snapshots_from_every_rank_for_any_other(scripted, before, after):
    command = [*study(1500, rounds=3), "-o", "out.h5", "--threads", 3 // max(before, 1)]
    process = scripted.start(*command, "--progress", "json", ranks=before, env=BALLAST)
    while len(json.loads(process.stderr.readline()).get("long_rounds", [])) < 3:
        assert not checkpoints(scripted)
    process.send_signal(signal.SIGUSR1)
    finish(process, 75)
    saved = sorted(map(cycle_of, checkpoints(scripted)))
    assert len(saved) == 3 and all(path.stat().st_size > 9 << 20 for path in checkpoints(scripted))
    command = [*study(1500, rounds=3), "-o", "out.h5"]
    assert restored_cycles(scripted, *command, ranks=after, env=BALLAST)[0] == saved
    assert not checkpoints(scripted, "round")
    assert_is_the_undisturbed_file(scripted, study(1500, rounds=3))


def test_a_stop_that_saved_a_round_counts_as_progress(scripted):
    told = play_and_stop(scripted, study(10**6)).stderr
    assert "played 0 rounds" in told and "saved 1 round in mid-play" in told
    assert "no progress" not in told


def test_short_rounds_leave_no_checkpoint_and_finished_contests_take_theirs_away(scripted):
    scripted(*study(20, rounds=50, cycle_seconds=0), "-o", "out.h5")
    assert [path.name for path in scripted.folder.glob("out.*")] == ["out.h5"]
    duel = ["fight", "s1.script", "s2.script", "--fresh"]
    duel += sets(world={"cycles": 400, "cycle_seconds": 0.002}, contest={"win_cap": 1})
    assert play_and_stop(scripted, duel, past=0).returncode == 75
    assert restored_cycles(scripted, *duel[:3], *duel[4:], "-o", "out.h5", *OFTEN)[0]
    assert [path.name for path in scripted.folder.glob("out.*")] == ["out.h5"]


@pytest.mark.parametrize("harm", ["flip", "cut", "empty", "other round", "other program"])
def test_a_damaged_or_foreign_checkpoint_costs_only_time(scripted, harm):
    command, env = study(300), {"SCRIPTED_SAMPLES": "a:1"}
    play_and_stop(scripted, command, env=env)
    (path,) = checkpoints(scripted)
    data = path.read_bytes()
    if harm == "other round":
        scripted(*command, "-o", "other.h5", "--seed", 2, "--checkpoint-every", 0.0001, env=env)
        data = next((scripted.folder / "other.h5.checkpoints").iterdir()).read_bytes()
    elif harm == "other program":
        env["SCRIPTED_BALLAST"] = "1"
    else:
        flipped = data[:30] + bytes([data[30] ^ 4]) + data[31:]
        data = {"flip": flipped, "cut": data[:-9], "empty": b""}[harm]
    path.write_bytes(data)
    cycles, told = restored_cycles(scripted, *command, "-o", "out.h5", env=env)
    assert cycles == [] and "its round starts again" in told and not path.exists()
    scripted(*command, "-o", "calm.h5", env=env)
    assert_same_results(scripted.folder / "calm.h5", scripted.folder / "out.h5")


def test_a_checkpoint_that_cannot_be_written_does_not_end_the_run(scripted):
    (scripted.folder / "out.h5.checkpoints").write_text("my thesis")
    assert scripted(*study(200), "-o", "out.h5", *OFTEN).stderr.count("checkpoint failed") == 1
    assert (scripted.folder / "out.h5.checkpoints").read_text() == "my thesis"


def test_a_longer_study_goes_on_from_where_it_ended(scripted):
    scripted(*study(105, rounds=2), "-o", "out.h5", "--checkpoint-every", 0.0001)
    longer = [*study(200, rounds=2), "--checkpoint-every", 0.0001]
    assert restored_cycles(scripted, *longer, "-o", "new.h5", "--reuse", "out.h5")[0] == [104, 104]
    assert restored_cycles(scripted, *longer, "-o", "out.h5", ranks=2)[0] == [104, 104]
    assert [cycle_of(path) for path in checkpoints(scripted)] == [199, 199]
    assert column(scripted.folder / "out.h5", "rounds/cycles") == [200, 200]
    assert_is_the_undisturbed_file(scripted, study(200, rounds=2))
    assert restored_cycles(scripted, *study(210), "-o", "out.h5", "--fresh")[0] == []


def test_by_default_a_real_study_keeps_its_end_and_is_extended(palestra):
    def command(cycles):
        job = sets(contest={"cycles": cycles, "min_rounds": 1}, tournament={"replicates": 1})
        job += sets(world={"mutation_multiplier": 1})
        return ["run", JOBS / "darwinbots-evolution.toml", *job]

    cycles = 4000
    while not checkpoints(palestra):
        cycles *= 2
        palestra(*command(cycles), "-o", "out.h5")
    assert {cycle_of(path) for path in checkpoints(palestra, "end")} == {cycles - 1}
    assert "checkpoint" not in palestra(*command(cycles + 7), "-o", "out.h5").stderr
    assert_is_the_undisturbed_file(palestra, command(cycles + 7))


def test_progress_gives_the_cycles_of_long_rounds_and_a_time_to_finish(scripted):
    process = scripted.start(*study(10**6), "-o", "out.h5")
    lines = iter(process.stderr.readline, "")
    line = next(line for line in lines if "left" in line)
    process.terminate()
    finish(process, 75)
    assert "0 rounds, cycle " in line and " of 1000000, " in line


def test_json_progress_counts_only_this_runs_cycles_in_its_time_to_finish(scripted):
    command = [*study(10**5, cycle_seconds=0.001), "--progress", "json"]
    play_and_stop(scripted, command, past=1000)
    start = furthest(scripted)
    process = scripted.start(*command, "-o", "out.h5")
    events = map(json.loads, iter(process.stderr.readline, ""))
    event = next(event for event in events if event.get("seconds_left"))
    process.terminate()
    outcome = list(events)[-1]
    finish(process, 75)
    ((cycle, last),) = [(each["cycle"], each["last_cycle"]) for each in event["long_rounds"]]
    assert last == 10**5 and event["fraction"] == pytest.approx(cycle / last)
    own_pace = event["seconds"] / (cycle - start)
    assert event["seconds_left"] == pytest.approx((last - cycle) * own_pace, rel=0.05)
    expected = {"event": "outcome", "status": 75, "stopped_by": "the signal TERM"}
    assert outcome.items() >= {**expected, "progressed": True, "rounds_saved": 1}.items()


def test_json_progress_tells_of_bad_input_and_of_the_end(scripted):
    told = scripted("fight", "none.script", "-o", "out.h5", "--progress", "json", status=2).stderr
    *errors, outcome = map(json.loads, told.splitlines())
    assert errors[0]["event"] == "error" and "no file" in errors[0]["message"]
    assert (outcome["event"], outcome["status"]) == ("outcome", 2)
    told = scripted("fight", ".", "-o", "out.h5", "--progress", "json").stderr
    outcome = json.loads(told.splitlines()[-1])
    assert outcome.items() >= {"status": 0, "complete": True, "output": "out.h5"}.items()
