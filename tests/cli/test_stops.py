"""A stop is acted on wherever the run is, and says what stopped it.

Each wait that a stop must cut short would take far longer than the test allows.
"""

import os
import signal
import subprocess
import time

import pytest
from harness import attribute, finish, journalled_keys, ranks_of, sets, wait_until

LEAGUE = ["fight", ".", "--format", "round-robin", "-o", "out.h5"]
SLOW = sets(contest={"rule": "fixed", "min_rounds": 30}, world={"cycle_seconds": 0.001})


def await_rounds(scripted):
    wait_until(lambda: journalled_keys(scripted.folder / "out.h5.journal"))


def await_line(process, words):
    return next(line for line in iter(process.stderr.readline, "") if words in line)


@pytest.mark.parametrize("name", ["HUP", "USR2", "XCPU"])
def test_every_signal_that_asks_for_an_end_is_a_clean_stop(scripted, name):
    number = signal.Signals[f"SIG{name}"]
    process = scripted.start(  # the tests themselves may run under nohup
        *LEAGUE, *SLOW, "--threads", 1, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    )
    await_rounds(scripted)
    process.send_signal(number)
    assert f"stopped early by the signal {name}" in finish(process, 75).stderr
    assert attribute(scripted.folder / "out.h5", "complete") == 0


def test_under_nohup_a_hangup_is_ignored(scripted):
    process = scripted.start(
        *LEAGUE, *SLOW, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
    )
    await_rounds(scripted)
    process.send_signal(signal.SIGHUP)
    finish(process, 0)


@pytest.mark.parametrize("style", ["text", "json"])
def test_a_run_plays_on_without_its_log_pipe(scripted, style):
    reader, writer = os.pipe()
    os.close(reader)
    command = [scripted.path, *LEAGUE, "--set", "tournament.stages=2", "--progress", style]
    done = subprocess.run(command, cwd=scripted.folder, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == 0 and attribute(scripted.folder / "out.h5", "complete") == 1


@pytest.mark.parametrize("ranks", [0, 2])
def test_one_slow_cycle_does_not_hold_up_a_stop(scripted, ranks):
    log = scripted.folder / "started"
    log.write_text("")
    slow = [*sets(world={"cycle_seconds": 100}), "--threads", 1]
    process = scripted.start(*LEAGUE, *slow, ranks=ranks, env={"SCRIPTED_LOG": str(log)})
    wait_until(lambda: len(log.read_text().split()) == max(ranks, 1))
    process.send_signal(signal.SIGUSR1)
    assert "palestra: no progress" in finish(process, 75, timeout=30).stderr
    assert attribute(scripted.folder / "out.h5", "complete") == 0


def test_a_stop_while_species_load_writes_nothing(scripted):
    done = finish(
        scripted.start(*LEAGUE, "--time-limit", 0.2, env={"SCRIPTED_LOAD_SECONDS": "100"}), 75, 30
    )
    assert "stopped by --time-limit before play began" in done.stderr
    assert not list(scripted.folder.glob("out.*"))


def test_the_wait_for_a_rank_names_it_and_can_be_stopped(scripted):
    slow_rank = 'SCRIPTED_LOAD_SECONDS=$((100 * OMPI_COMM_WORLD_RANK)) exec "$0" "$@"'
    shell = type(scripted)("bash", scripted.folder)
    process = shell.start("-c", slow_rank, scripted.path, *LEAGUE, ranks=2)
    assert "to load the job" in await_line(process, "waiting for rank 1 on")
    os.kill(ranks_of(process)[0], signal.SIGTERM)
    assert "before play began" in finish(process, 75, timeout=30).stderr
    assert not list(scripted.folder.glob("out.*"))


def test_an_end_time_in_the_past_is_named(scripted):
    past = {"SLURM_JOB_END_TIME": str(int(time.time()) - 1000)}
    assert "SLURM_JOB_END_TIME that is in the past" in scripted(*LEAGUE, env=past, status=75).stderr


@pytest.mark.parametrize("limit", ["1-12", "1-12:00", "1-12:00:00", "0-0:05"])
def test_slurms_day_forms_are_time_limits(scripted, limit):
    scripted(*LEAGUE, "--time-limit", limit)
