"""How long two ranks take to rate 500 entrants, with resignation and the default budget.

    large_field.py PALESTRA BOTS

The entrants are copies of the bots under names of their own.
"""

import itertools
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ENTRANTS = 500
RATING = ["--preset", "aggressive", "--format", "rating"]
RATING += ["--set", "contest.resign_ratio=3", "--set", "contest.resign_cycles=50"]


def rate(program: str, bots: Path, folder: Path) -> None:
    for number, bot in zip(range(ENTRANTS), itertools.cycle(sorted(bots.glob("*.txt")))):
        shutil.copy(bot, folder / f"{number} {bot.name}")
    command = ["mpirun", "-np", "2", program, "fight", str(folder), *RATING]
    start = time.monotonic()
    done = subprocess.run(
        [*command, "-o", str(folder / "out.h5")], check=True, capture_output=True, text=True
    )
    print(f"{time.monotonic() - start:.0f} s by the clock; {done.stderr.splitlines()[-1]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        rate(sys.argv[1], Path(sys.argv[2]), Path(scratch))
