"""`run --estimate` against what the run then costs.

    estimates.py PALESTRA BOTS [FOLDER]

FOLDER keeps the true runs, so that a second time only the pilots are played.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import h5py

JOBS = Path(__file__).resolve().parents[2] / "jobs"


def cases(bots: str) -> dict[str, list[str]]:
    study = ["run", str(JOBS / "darwinbots-evolution.toml"), "--set", "world.mutation_multiplier=1"]
    return {
        "duel": ["run", str(JOBS / "duel.toml"), "--set", "contest.min_rounds=200"],
        "league": ["fight", bots, "--preset", "aggressive", "--format", "round-robin"],
        "sweep": ["run", str(JOBS / "sweep.toml"), "--set", "tournament.replicates=24"],
        "mutating study": [*study, "--set", "contest.cycles=200000"],
    }


def main(program: str, bots: str, folder: Path) -> None:
    print("| Job | Pilot, s | Rounds | Core-seconds | Longest round, s | File, MB |")
    for name, job in cases(bots).items():
        start = time.monotonic()
        pilot = [program, *job, "--estimate", "--progress", "json"]
        told = subprocess.run(pilot, check=True, capture_output=True, text=True).stderr
        took, guess = time.monotonic() - start, json.loads(told.splitlines()[-1])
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
        main(sys.argv[1], sys.argv[2], Path(sys.argv[3] if len(sys.argv) > 3 else scratch))
