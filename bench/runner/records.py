"""What statistics and lineage cost, in time and in memory.

    records.py PALESTRA [EARLIER_PALESTRA]

Each time is the best of some runs taken by turns. An earlier program can be measured beside it.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import h5py

JOBS = Path(__file__).resolve().parents[2] / "jobs"
STUDY = [str(JOBS / "darwinbots-evolution.toml"), "--set", "world.mutation_multiplier=1"]
TURNS = 11


def play(program: str, output: Path, *settings: str) -> tuple[float, float]:
    """CPU seconds of its rounds, and the process's peak megabytes."""
    options = [word for setting in settings for word in ("--set", f"contest.{setting}")]
    command = [program, "run", *STUDY, *options, "--threads", "1", "--fresh", "-o", str(output)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    with h5py.File(output) as file:
        return float(file["timing/seconds"][:].sum()), usage.ru_maxrss / 1024


def main(output: Path) -> None:
    short = ["cycles=4000", "trace_every=10"]
    cases = {name: (sys.argv[1], [f"{name}=true"]) for name in ("statistics", "lineage")}
    cases |= {"earlier program": (program, []) for program in sys.argv[2:]}
    cases["off"] = sys.argv[1], []
    best = dict.fromkeys(cases, float("inf"))
    for _ in range(TURNS):
        for name, (program, settings) in cases.items():
            best[name] = min(best[name], play(program, output, *short, *settings)[0])
    for name, seconds in best.items():
        print(f"{name}: {seconds / best['off']:.3f} of the time with both off")
    seconds, megabytes = play(sys.argv[1], output, "cycles=200000", "lineage=true")
    with h5py.File(output) as file:
        rows = len(file["lineage/id"])
    print(f"lineage over 200,000 cycles: {rows} genotypes, {megabytes:.0f} MB, {seconds:.0f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder) / "out.h5")
