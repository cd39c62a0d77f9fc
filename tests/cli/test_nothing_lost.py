"""Faults other than kills lose no finished round. tests/store/ tries the damage bit by bit."""

import os
import signal
import stat
import subprocess
from pathlib import Path

import pytest
from harness import ROOT, assert_same_results, column, finish, journalled_keys, sets

LEAGUE = ["fight", ".", "--format", "round-robin", *sets(contest={"rule": "fixed"})]
SLOW = [*LEAGUE, *sets(contest={"min_rounds": 100}, world={"cycle_seconds": 0.001})]


def start_playing(scripted, *options, rounds=30):
    return scripted.start_and_play(rounds, *SLOW, "--threads", 1, *options, output="out.h5")


def leave_a_journal(scripted):
    scripted.kill_after(30, *SLOW, "--threads", 1, output="out.h5")
    return scripted.folder / "out.h5.journal"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("out.*")}


def test_a_suspended_run_that_was_taken_over_from_stops_and_leaves_the_other_alone(scripted):
    first = start_playing(scripted)
    first.send_signal(signal.SIGSTOP)
    os.waitpid(first.pid, os.WUNTRACED)
    kept = len(journalled_keys(scripted.folder / "out.h5.journal"))
    (scripted.folder / "out.h5.lease").unlink()  # which cuts the wait from 20 s to 2
    second = start_playing(scripted, rounds=kept + 20)
    second.kill()
    finish(second, None)
    journal = (scripted.folder / "out.h5.journal").read_bytes()
    first.send_signal(signal.SIGCONT)
    assert "another run has taken over" in finish(first, 1).stderr
    assert (scripted.folder / "out.h5.journal").read_bytes() == journal


@pytest.mark.parametrize("killed", [False, True])
def test_fresh_does_not_drop_the_rounds_that_it_is_to_reuse(scripted, killed):
    leave_a_journal(scripted) if killed else scripted(*LEAGUE, "-o", "out.h5")
    victim = scripted.folder / ("out.h5.journal" if killed else "out.h5")
    before = victim.read_bytes()
    (scripted.folder / "link.h5").symlink_to("out.h5")
    for other in ("out.h5", scripted.folder / "out.h5", "link.h5"):
        refused = scripted(*SLOW, "-o", "out.h5", "--fresh", "--reuse", other, status=2)
        assert "choose another output" in refused.stderr
    assert victim.read_bytes() == before


def test_a_stop_while_the_lease_is_waited_out_leaves_a_complete_file_under_fresh(scripted):
    scripted(*LEAGUE, "-o", "out.h5")
    (scripted.folder / "out.h5.lease").write_text("node7 999999999 node7/boot/1 12\n")
    before = contents(scripted.folder)
    process = scripted.start(*SLOW, "-o", "out.h5", "--fresh")
    assert "waiting to see" in process.stderr.readline()
    process.terminate()
    finish(process, 75, timeout=15)
    assert contents(scripted.folder) == before


def test_a_damaged_journal_is_reported_and_only_the_damaged_round_is_played_again(scripted):
    journal = leave_a_journal(scripted)
    keys, data = journalled_keys(journal), bytearray(journal.read_bytes())
    for place in (3, 40, data.index(keys[2].to_bytes(8, "little", signed=True))):
        data[place] ^= 1  # in the first line, the job and a round
    journal.write_bytes(data)
    for words in (["show", "out.h5"], [*SLOW, "-o", "new.h5", "--reuse", "out.h5"], SLOW):
        options = ["--threads", 50] * (words[0] == "fight") + ["-o", "out.h5"] * (words is SLOW)
        assert "out.h5.journal is damaged" in scripted(*words, *options).stderr
    assert column(scripted.folder / "out.h5", "timing/played_now").count(0) == len(keys) - 1
    scripted(*SLOW, "-o", "calm.h5", "--threads", 50)
    assert_same_results(scripted.folder / "calm.h5", scripted.folder / "out.h5")


def test_damage_that_hdf5_cannot_see_is_refused_and_never_copied_on(scripted):
    (scripted.folder / "tortoise.script").write_text("")
    scripted(*LEAGUE, "-o", "out.h5")
    out = scripted.folder / "out.h5"
    out.write_bytes(out.read_bytes().replace(b"tortoise", b"tortoisd"))
    assert "tortoisd" in column(out, "species/name")
    before = contents(scripted.folder)
    for words in (
        ["show", out],
        ["replay", out],
        [*LEAGUE, "-o", out],
        [*LEAGUE, "-o", "out.new", "--reuse", out],
    ):
        assert "damaged" in scripted(*words, status=2).stderr
    assert contents(scripted.folder) == before


@pytest.mark.parametrize("options", [[], ["--latest", "-f", "GZIP=9"], ["-l", "CONTI"]])
def test_a_repacked_file_shows_and_goes_on(scripted, options):
    scripted(*LEAGUE, "-o", "first.h5")
    subprocess.run(["h5repack", *options, "first.h5", "out.h5"], cwd=scripted.folder, check=True)
    assert scripted("show", "out.h5").stdout == scripted("show", "first.h5").stdout
    more = scripted(*LEAGUE, "-o", "out.h5", "--set", "contest.min_rounds=6")
    assert "played 10 rounds" in more.stderr


def test_the_output_keeps_its_mode_and_group_and_its_journal_gets_them(scripted):
    out = scripted.folder / "out.h5"
    scripted(*LEAGUE, "-o", out)
    group = 4321 if os.geteuid() == 0 else os.getgroups()[-1]
    os.chown(out, -1, group)
    out.chmod(0o640)
    process = start_playing(scripted, "--fresh")
    journal = Path(f"{out}.journal").stat()
    process.terminate()
    finish(process, 75)
    for status in (journal, out.stat()):
        assert (stat.S_IMODE(status.st_mode), status.st_gid) == (0o640, group)


def test_cmake_says_what_to_do_about_the_hdf5_that_cannot_do_without_locks(tmp_path):
    (tmp_path / "FindHDF5.cmake").write_text("set(HDF5_VERSION 1.12.0)")
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\nproject(trial NONE)\n"
        f'add_subdirectory("{ROOT}/src/store" store)\n'
    )
    command = ["cmake", "-B", "build", f"-DCMAKE_MODULE_PATH={tmp_path}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode != 0 and "HDF5_ROOT" in done.stderr
