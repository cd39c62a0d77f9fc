"""Files of every released format still open. They are never written again.

Version 1's are of `fight . --format round-robin` in the `scripted` fixture's folder, with the
settings below: one finished, one stopped early with spare rounds, and one killed.
"""

import shutil
from pathlib import Path

import pytest
from harness import column, sets

FORMATS = Path(__file__).parent / "formats"
COMMAND = ["fight", ".", "--format", "round-robin", "-o", "out.h5", "--threads", 20]
COMMAND += sets(
    contest={"win_cap": 3}, world={"void_chance": 0.1, "cycles": 40, "cycle_seconds": 0.01}
)


@pytest.mark.parametrize(
    "name, suffix", [("complete-1.h5", ""), ("partial-1.h5", ""), ("killed-1.journal", ".journal")]
)
def test_a_stored_run_shows_and_goes_on_to_the_same_rounds(scripted, name, suffix):
    out = scripted.folder / "out.h5"
    shutil.copy(FORMATS / name, f"{out}{suffix}")
    assert "10 matches" in scripted("show", out).stdout
    scripted(*COMMAND, "--set", "contest.max_rounds=200")
    assert 0 in column(out, "timing/played_now")
    for part in ("rounds/seed", "rounds/digest", "traces/energy", "standings/rating"):
        assert column(out, part) == column(FORMATS / "complete-1.h5", part)
    assert "matches" in scripted("replay", out, "--match", 9, "--round", 3).stdout
