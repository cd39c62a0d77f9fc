"""`run --estimate` against what the run then costs.

    estimates.py PALESTRA [BOTS [FOLDER]]

With BOTS it compares the time of four long jobs, and without it the file and the memory of small
jobs in every world, for which it needs mpirun and GNU time.
FOLDER keeps the true runs, so that a second time only the pilots are played.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import h5py

JOBS = Path(__file__).resolve().parents[2] / "jobs"
DETAILED = "contest.trace_every=1 contest.statistics=true"
SMALL_JOBS = {
    "DarwinBots duel": ("duel.toml", "contest.min_rounds=30"),
    "DarwinBots study": (
        "darwinbots-evolution.toml",
        f"world.mutation_multiplier=1 contest.lineage=true contest.keep_genomes=5 {DETAILED}",
    ),
    "DarwinBots crowd": (
        "darwinbots-evolution.toml",
        "world.mutation_multiplier=1 contest.cycles=60 species.count=20000 "
        "world.field_width=200000 world.field_height=150000",
    ),
    "grid duel": ("grid/duel.toml", "contest.min_rounds=60"),
    "grid study": ("grid/ecosystem.toml", f"tournament.replicates=12 {DETAILED}"),
    "Life league": ("life/league.toml", ""),
    "Life study": ("life/soups.toml", f"contest.min_rounds=10 contest.cycles=1000 {DETAILED}"),
    "parchis": ("parchis/table.toml", "contest.min_rounds=3000"),
}


def cases(bots: str) -> dict[str, list[str]]:
    study = ["run", str(JOBS / "darwinbots-evolution.toml"), "--set", "world.mutation_multiplier=1"]
    return {
        "duel": ["run", str(JOBS / "duel.toml"), "--set", "contest.min_rounds=200"],
        "league": ["fight", bots, "--preset", "aggressive", "--format", "round-robin"],
        "sweep": ["run", str(JOBS / "sweep.toml"), "--set", "tournament.replicates=24"],
        "mutating study": [*study, "--set", "contest.cycles=200000"],
    }


def estimate(program: str, job: list[str]) -> Any:
    pilot = [program, *job, "--estimate", "--progress", "json"]
    told = subprocess.run(pilot, check=True, capture_output=True, text=True).stderr
    return json.loads(told.splitlines()[-1])


def compare_sizes(program: str, folder: Path) -> None:
    print("| Job | File, MB | Memory, MB |")
    for name, (file, settings) in SMALL_JOBS.items():
        job = ["run", str(JOBS / file), "--threads", "1"]
        job += [word for setting in settings.split() for word in ("--set", setting)]
        guess, output, peak = estimate(program, job), folder / f"{name}.h5", folder / "peak"
        # A process that Python starts itself counts Python's memory as its own.
        launcher = ["time", "-f", "%M", "-o", str(peak), "mpirun", "--oversubscribe", "-n", "2"]
        subprocess.run([*launcher, program, *job, "-o", output], check=True, capture_output=True)
        true = {"file_bytes": output.stat().st_size, "memory_bytes": 1024 * int(peak.read_text())}
        cells = (f"{guess[key]['likely'] / 1e6:.3g} for {true[key] / 1e6:.3g}" for key in true)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def compare_times(program: str, bots: str, folder: Path) -> None:
    print("| Job | Pilot, s | Rounds | Core-seconds | Longest round, s | File, MB |")
    for name, job in cases(bots).items():
        start = time.monotonic()
        guess = estimate(program, job)
        took = time.monotonic() - start
        output = folder / f"{name}.h5"
        subprocess.run([program, *job, "-o", str(output)], check=True, capture_output=True)
        with h5py.File(output) as file:
            seconds = file["timing/seconds"][:]
        pairs = [
            (guess["rounds"]["likely"], len(seconds)),
            (3600 * guess["core_hours"]["likely"], seconds.sum()),
            (guess["longest_round_seconds"]["likely"], seconds.max()),
            (guess["file_bytes"]["likely"] / 1e6, output.stat().st_size / 1e6),
        ]
        cells = " | ".join(f"{guessed:.4g} for {true:.4g}" for guessed, true in pairs)
        print(f"| {name} | {took:.0f} | {cells} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if len(sys.argv) == 2:
            compare_sizes(sys.argv[1], Path(scratch))
        else:
            folder = Path(sys.argv[3] if len(sys.argv) > 3 else scratch)
            compare_times(sys.argv[1], sys.argv[2], folder)
