"""Measures the runner, with the scripted world's trivial rounds unless it says otherwise.

    /usr/bin/python3 bench/runner/runner.py [--build FOLDER] [--bots FOLDER] [NAME...]
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple, Sequence

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "support"))
from harness import MPI_ENVIRONMENT, is_publishing, ranks_of  # noqa: E402


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} s of CPU, {self.megabytes:.0f} MB"


class Bench:
    def __init__(self, build: Path, bots: Path, folder: Path) -> None:
        self.palestra = str(build / "palestra")
        self.scripted = str(build / "bin" / "palestra-scripted")
        self.bots = str(bots)
        self.folder = folder

    def start(self, command: Sequence[str], ranks: int = 0) -> "subprocess.Popen[bytes]":
        launcher = ["mpirun", "--oversubscribe", "-np", str(ranks)] if ranks else []
        return subprocess.Popen(
            [*launcher, *command],
            cwd=self.folder,
            env={**os.environ, **MPI_ENVIRONMENT},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def cost(self, command: Sequence[str], ranks: int = 0) -> Cost:
        """The memory is that of the largest process."""
        start = time.monotonic()
        _, status, usage = os.wait4(self.start(command, ranks).pid, 0)
        if status != 0:
            sys.exit(f"failed: {' '.join(command)}")
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Cost(time.monotonic() - start, cpu_seconds, usage.ru_maxrss / 1024)

    def job(self, entrants: int, *settings: str) -> list[str]:
        """The command for scripted entrants of strengths up to 1,000 times apart."""
        for old in self.folder.glob("out.h5*"):
            old.unlink()
        entries = (
            f"[[species]]\nname = 'n{n}'\nsource = 'strength {1000 ** (n / entrants)}'\n"
            for n in range(entrants)
        )
        (self.folder / "job.toml").write_text("".join(entries))
        options = [word for setting in settings for word in ("--set", setting)]
        return [self.scripted, "run", "job.toml", "-o", "out.h5", *options]


def throughput(bench: Bench) -> None:
    """Start-up and publishing are in the time."""
    for ranks in (0, 2, 5):
        cost = bench.cost(bench.job(2, "contest.rule=fixed", "contest.min_rounds=500000"), ranks)
        print(f"{ranks or 'no'} ranks: {500000 / cost.seconds:,.0f} rounds a second ({cost})")


def million(bench: Bench) -> None:
    league = ["tournament.format=round-robin", "contest.rule=fixed", "contest.min_rounds=5"]
    duels = ["tournament.replicates=200000", "contest.rule=fixed", "contest.min_rounds=5"]
    print(f"100,000 rounds, round robin: {bench.cost(bench.job(201, *league))}")
    for name, entrants, settings in (("round robin", 633, league), ("replicates", 2, duels)):
        command = bench.job(entrants, *settings)
        process = bench.start(command)
        while not is_publishing(bench.folder / "out.h5"):
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
        process.wait()
        print(f"a million rounds, {name}, resumed from the journal: {bench.cost(command)}")
        more = [*command, "--set", "contest.win_cap=5"]
        print(f"a million rounds, {name}, resumed from the results: {bench.cost(more)}")
        print(f"a million rounds, {name}: {bench.cost([*command, '--fresh'])}")


def traces(bench: Bench) -> None:
    for cycles in (1000, 10000):
        settings = ["contest.min_rounds=1000", f"contest.cycles={cycles}", "contest.trace_every=1"]
        print(f"{2000 * cycles:,} trace rows: {bench.cost(bench.job(2, *settings))}")


def waiting(bench: Bench) -> None:
    """A chain has one round under way, so the other ranks wait; that round only sleeps."""
    process = bench.start(bench.job(2, "world.carries=true", "world.cycle_seconds=0.3"), 3)
    time.sleep(3)

    def cpu_seconds(pid: int) -> float:
        tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    ranks = sorted(ranks_of(process).items())
    before = [cpu_seconds(pid) for _, pid in ranks]
    time.sleep(10)
    for (rank, pid), start in zip(ranks, before):
        print(f"rank {rank}: {10 * (cpu_seconds(pid) - start):.2f}% of a core")
    process.send_signal(signal.SIGUSR1)
    process.wait()


def swiss(bench: Bench) -> None:
    """The rounds and the results file are in the time."""
    for entrants in (1000, 10000):
        played = bench.cost(bench.job(entrants, "tournament.format=swiss", "contest.win_cap=3"))
        shown = bench.cost([bench.scripted, "show", "out.h5"])
        print(f"{entrants} entrants: {played}; show: {shown}")


def two_ranks(bench: Bench) -> None:
    """A real league. Two separate runs at once show what the machine's second core is worth."""
    # Some 250 matches at least, so that the time mpirun takes to start counts for little.
    bots = len(list(Path(bench.bots).glob("*.txt")))
    replicates = 1 + 600 // bots**2
    command = [bench.palestra, "fight", bench.bots, "--format", "round-robin", "--fresh"]
    command += ["--preset", "aggressive", "--set", f"tournament.replicates={replicates}"]
    command += ["--threads", "1"]
    one = bench.cost([*command, "-o", "a.h5"])
    two = bench.cost([*command, "-o", "a.h5"], 2)
    neighbour = bench.start([*command, "-o", "b.h5"])
    beside = bench.cost([*command, "-o", "a.h5"])
    neighbour.wait()
    print(f"one thread: {one}\ntwo ranks: {two}\none thread beside another run: {beside}")
    print(f"two ranks are {one.seconds / two.seconds:.2f} times as fast as one thread,", end=" ")
    print(f"and two separate runs {2 * one.seconds / beside.seconds:.2f} times")


def main() -> None:
    parts: list[Callable[[Bench], None]] = [throughput, million, traces, waiting, swiss, two_ranks]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(part.__name__ for part in parts))
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--bots", type=Path, default=ROOT / "jobs" / "bots")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.build.resolve(), arguments.bots.resolve(), Path(folder))
        for part in parts:
            if part.__name__ in arguments.names or not arguments.names:
                print(f"== {part.__name__}", flush=True)
                part(bench)


if __name__ == "__main__":
    main()
