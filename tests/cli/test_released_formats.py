"""Files of every released format still open. They are never written again.

They are of `fight . --format round-robin` in the `scripted` fixture's folder, with the
settings below: one finished, one stopped early with spare rounds, and one killed. Those
with a 1 are of release 0.1.0.
"""

import shutil
from pathlib import Path

import pytest
from harness import column, finish, journalled_keys, sets, wait_until

FORMATS = Path(__file__).parent / "formats"
QUICKLY = ["--threads", 20]
COMMAND = ["fight", ".", "--format", "round-robin", "-o", "out.h5"]
COMMAND += sets(
    contest={"win_cap": 3}, world={"void_chance": 0.1, "cycles": 40, "cycle_seconds": 0.01}
)


@pytest.mark.parametrize(
    "name, suffix",
    [
        ("complete-1.h5", ""),
        ("partial-1.h5", ""),
        ("killed-1.journal", ".journal"),
        ("killed-2.journal", ".journal"),
    ],
)
def test_a_stored_run_shows_and_goes_on_to_the_same_rounds(scripted, name, suffix):
    out = scripted.folder / "out.h5"
    shutil.copy(FORMATS / name, f"{out}{suffix}")
    assert "10 matches" in scripted("show", out).stdout
    scripted(*COMMAND, *QUICKLY, "--set", "contest.max_rounds=200")
    assert 0 in column(out, "timing/played_now")
    for part in ("rounds/seed", "rounds/digest", "traces/energy", "standings/rating"):
        assert column(out, part) == column(FORMATS / "complete-1.h5", part)
    assert "matches" in scripted("replay", out, "--match", 9, "--round", 3).stdout


def test_a_journal_of_version_1_goes_on_as_version_2_with_all_its_rounds(scripted):
    journal = scripted.folder / "out.h5.journal"
    shutil.copy(FORMATS / "killed-1.journal", journal)
    old = journalled_keys(journal)
    process = scripted.start(*COMMAND, "--threads", 1)
    wait_until(lambda: len(journalled_keys(journal)) > len(old))
    process.kill()
    finish(process, None)
    assert journal.read_bytes().startswith(b"palestra journal 2\n")
    assert old and journalled_keys(journal)[: len(old)] == old


@pytest.mark.parametrize("options", [[], ["--fresh"]])
def test_a_journal_of_a_later_version_is_refused_untouched(scripted, options):
    journal = scripted.folder / "out.h5.journal"
    later = (FORMATS / "killed-2.journal").read_bytes().replace(b"journal 2", b"journal 3", 1)
    journal.write_bytes(later)
    assert "newer format 3" in scripted(*COMMAND, *options, status=2).stderr
    assert journal.read_bytes() == later
    assert list(scripted.folder.glob("out.*")) == [journal]


@pytest.mark.parametrize("killed", [False, True])
def test_a_new_sample_round_keeps_stored_rounds_and_a_changed_one_does_not(scripted, killed):
    stored = {"SCRIPTED_SAMPLES": "a:1,b:2"}
    if killed:
        process = scripted.start(*COMMAND, "--threads", 1, env=stored)
        wait_until(lambda: journalled_keys(scripted.folder / "out.h5.journal"))
        process.kill()
        finish(process, None)
    else:
        scripted(*COMMAND, *QUICKLY, env=stored)
    more = [*COMMAND, *QUICKLY, "--set", "contest.max_rounds=200"]
    refused = scripted(*more, env={"SCRIPTED_SAMPLES": "a:1,b:9"}, status=2)
    assert "'b'" in refused.stderr and "'a'" not in refused.stderr
    scripted(*more, env={"SCRIPTED_SAMPLES": "a:1,b:2,c:3"})
    out = scripted.folder / "out.h5"
    assert 0 in column(out, "timing/played_now")
    assert column(out, "signature/name") == ["a", "b", "c", "referee_version", "rules_version"]


def test_a_file_with_only_the_number_is_used_while_the_number_agrees(scripted):
    shutil.copy(FORMATS / "partial-1.h5", scripted.folder / "out.h5")
    assert "other rules" in scripted(*COMMAND, env={"SCRIPTED_SAMPLES": "c:3"}, status=2).stderr
    scripted(*COMMAND, *QUICKLY, env={"SCRIPTED_SAMPLES": "+c:3"})
    assert 0 in column(scripted.folder / "out.h5", "timing/played_now")
