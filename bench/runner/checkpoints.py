"""Measures what checkpoints cost a whole run: saving, sending, writing and syncing.

    /usr/bin/python3 bench/runner/checkpoints.py [BUILD_FOLDER]

A default checkpoint comes once a minute, which is lost in the noise of a timing. So a round is
played by turns with none and with many, and the difference is shared among them.
"""

import re
import sys
import tempfile
import time
from pathlib import Path

from runner import ROOT, Bench

from harness import ranks_of  # runner has put it on the path

DEFAULT_PERIOD = 60
TURNS = 3
JOB = """
[world]
preset = "modern"
field_width = {width}
field_height = {height}
[contest]
cycles = {cycles}
[[species]]
file = "{bots}/hunter.txt"
count = {count}
"""


def count_checkpoints(bench: Bench, command: list[str]) -> int:
    process, seen = bench.start(command), set[Path]()
    while process.poll() is None:
        seen.update(bench.folder.glob("out.h5.checkpoints/*"))
        time.sleep(0.002)
    return len(seen)


def overhead(bench: Bench, count: int, cycles: int) -> None:
    side = (count / 200) ** 0.5
    size = {"width": round(9237 * side), "height": round(6928 * side)}
    (bench.folder / "job.toml").write_text(
        JOB.format(cycles=cycles, bots=bench.bots, count=count, **size)
    )
    never = [bench.palestra, "run", "job.toml", "-o", "out.h5", "--fresh", "--checkpoint-every"]
    never, often = [*never, "1d"], [*never, "0.05"]
    turns = [(bench.cost(never).seconds, bench.cost(often).seconds) for _ in range(TURNS)]
    plain, saving = (min(times) for times in zip(*turns))
    saved = count_checkpoints(bench, often)
    each = (saving - plain) / saved
    print(
        f"{count} founders: {plain:.2f} s, and {saving:.2f} s with {saved} checkpoints; "
        f"{1000 * each:.1f} ms each, or {100 * each / DEFAULT_PERIOD:.3f}% of a minute"
    )


def master_memory(bench: Bench, megabytes: int) -> None:
    """Three ranks each send a snapshot of that size. Rank 0's own is tiny."""
    ballast = f"SCRIPTED_BALLAST=$((OMPI_COMM_WORLD_RANK ? {megabytes << 20} : 0))"
    command = bench.job(1, "contest.cycles=100000", "contest.min_rounds=4", "world.cycle_seconds=1")
    command += ["--fresh", "--checkpoint-every", "1"]
    process = bench.start(["bash", "-c", f'{ballast} exec "$@"', "-", *command], ranks=4)
    files = bench.folder / "out.h5.checkpoints"
    while len({path.name[:16] for path in files.glob("*")}) < 4:
        assert process.poll() is None
        time.sleep(0.1)
    status = Path(f"/proc/{ranks_of(process)[0]}/status").read_text()
    process.terminate()
    process.wait()
    peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
    print(f"three snapshots of {megabytes} MB: rank 0 peaks at {peak:.0f} MB")


def main() -> None:
    build = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build").resolve()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(build, ROOT / "jobs" / "bots", Path(folder))
        overhead(bench, 200, 20000)
        overhead(bench, 20000, 200)
    for megabytes in (30, 300):
        with tempfile.TemporaryDirectory() as folder:
            master_memory(Bench(build, ROOT / "jobs" / "bots", Path(folder)), megabytes)


if __name__ == "__main__":
    main()
