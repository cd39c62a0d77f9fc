#!/usr/bin/python3
"""Times opening a million-round file and plotting one match, each time in a fresh interpreter.

Usage: bench/analysis/million.py BUILD FOLDER
The files are played into FOLDER by the scripted program in BUILD, unless they are there already.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ANALYSIS = Path(__file__).resolve().parents[2] / "analysis"
RUNS = 5
MOST_SECONDS, MOST_MEGABYTES = 3, 500
# Entrants, format and rounds a match: the million is in very many matches, or all in one.
FILES = {"league": (501, "round-robin", 8), "duel": (2, "contest", 1_000_000)}

IMPORT = "import palestra; from matplotlib import pyplot"
PLOT = f"""{IMPORT}
results = palestra.open(sys.argv[1])
assert results.matches["rounds"].sum() >= 1_000_000
match = len(results.matches) // 2
figure, (left, right) = pyplot.subplots(1, 2, figsize=(11, 4), layout="constrained")
palestra.plot.wins(results, match, left)
palestra.plot.population(results, match, right)
figure.savefig(sys.argv[1] + ".png")
"""


def play(build: Path, folder: Path, name: str) -> Path:
    entrants, tournament, rounds = FILES[name]
    output, species = folder / f"{name}.h5", folder / name
    if not output.exists():
        species.mkdir(parents=True, exist_ok=True)
        for number in range(1, entrants + 1):
            (species / f"s{number}.script").write_text(f"strength {number}\n")
        command = [f"{build}/bin/palestra-scripted", "fight", str(species), "--format", tournament]
        command += ["--set", "contest.rule=fixed", "--set", f"contest.min_rounds={rounds}"]
        subprocess.run([*command, "-o", str(output)], check=True, stdout=subprocess.DEVNULL)
    return output


def measure(code: str, *arguments: str) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes."""
    command = [sys.executable, "-c", f"import sys; {code}", *arguments]
    environment = {**os.environ, "PYTHONPATH": str(ANALYSIS), "MPLBACKEND": "agg"}
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, environment), 0)
    if status != 0:
        sys.exit("the measured program failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024e-6


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    build, folder = map(Path, sys.argv[1:])
    cases = {"imports alone": [IMPORT]}
    cases.update({name: [PLOT, str(play(build, folder, name))] for name in FILES})
    print(f"{'median of ' + str(RUNS):14}{'wall s':>8}{'CPU s':>8}{'peak MB':>9}")
    is_within = True
    for name, case in cases.items():
        runs = [measure(*case) for _ in range(RUNS)]
        wall, cpu, megabytes = (statistics.median(run[part] for run in runs) for part in range(3))
        print(f"{name:14}{wall:8.2f}{cpu:8.2f}{megabytes:9.0f}")
        is_within &= wall < MOST_SECONDS and megabytes < MOST_MEGABYTES
    print("within" if is_within else "NOT within", f"{MOST_SECONDS} s and {MOST_MEGABYTES} MB")
    return 0 if is_within else 1


if __name__ == "__main__":
    sys.exit(main())
