#!/usr/bin/python3
"""Plays a Swiss of 500 Life soups, and measures the writing of its site without replays.

Usage: bench/analysis/league_site.py BUILD NEW_FOLDER
"""

import resource
import subprocess
import sys
from pathlib import Path

ENTRANTS = 500
MOST_SECONDS, MOST_FRONT_BYTES = 120, 1_000_000
JOB = """\
[world]
type = "life"
width = 64
height = 64
[contest]
win_cap = 3
round_cycle_cap = 300
[tournament]
format = "swiss"
"""


def cpu_seconds(*command: Path | str) -> float:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return so_far() - before


def main(build: Path, folder: Path) -> bool:
    program, job = build / "palestra", folder / "swiss.toml"
    results, site = folder / "swiss.h5", folder / "site"
    folder.mkdir()
    entry = '[[species]]\nname = "Soup number {} (F1)(Somebody)-17.07.07"\nsoup = {}\n'
    job.write_text(JOB + "".join(entry.format(n, 0.1 + n / 800) for n in range(ENTRANTS)))
    cpu_seconds(program, "run", job, "-o", results)
    seconds = cpu_seconds(program, "report", results, "--site", site, "--replay-budget", "0")
    sizes = [page.stat().st_size for page in site.rglob("*.html")]
    front = (site / "index.html").stat().st_size
    print(f"{len(sizes):,} pages of {sum(sizes) / 1e6:.0f} MB in {seconds:.0f} CPU seconds")
    print(f"The front page has {front / 1e6:.2f} MB")
    return seconds < MOST_SECONDS and front < MOST_FRONT_BYTES


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(not main(Path(sys.argv[1]), Path(sys.argv[2])))
