"""The CPU time that builds of Palestra take over one league, and whether their rounds agree.

    builds.py BOTS PALESTRA...

Each pair of the bots plays one round under `aggressive`. The builds all run at once on one core, so
that they take turns every few milliseconds and a busy machine slows them alike.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import h5py

LEAGUE = ["--preset", "aggressive", "--format", "round-robin", "--threads", "1"]
LEAGUE += ["--set", "contest.rule=fixed", "--set", "contest.min_rounds=1"]


def cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{process.args!r} failed")
    return float(usage.ru_utime + usage.ru_stime)


def digests(output: Path) -> list[int]:
    with h5py.File(output) as file:
        return list(file["rounds/digest"][:])


def compare(bots: str, programs: list[str], folder: Path) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    outputs = [folder / f"{number}.h5" for number in range(len(programs))]
    quiet = subprocess.DEVNULL
    processes = [
        subprocess.Popen([program, "fight", bots, *LEAGUE, "-o", out], stdout=quiet, stderr=quiet)
        for program, out in zip(programs, outputs)
    ]
    seconds = [cpu_seconds(process) for process in processes]
    print("| Build | CPU seconds | Times as fast as the first | Same digests |")
    for program, output, own in zip(programs, outputs, seconds):
        same = digests(output) == digests(outputs[0])
        print(f"| {program} | {own:.1f} | {seconds[0] / own:.2f} | {same} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare(sys.argv[1], sys.argv[2:], Path(scratch))
