"""The `rating` format against a Swiss, and what resignation saves and changes.

    rating.py PALESTRA BOTS FOLDER

FOLDER keeps the results, so a second run plays only what is missing.
"""

import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pandas as pd

SEEDS = (2, 3, 4)


def resign(ratio: int) -> list[str]:
    return ["--set", f"contest.resign_ratio={ratio}", "--set", "contest.resign_cycles=50"]


def play(name: str, kind: str, *options: str) -> h5py.File:
    program, bots, folder = sys.argv[1:]
    output = Path(folder) / f"{name}.h5"
    command = [program, "fight", bots, "--preset", "aggressive", "--format", kind, *options]
    subprocess.run([*command, "-o", str(output)], check=True, capture_output=True)
    return h5py.File(output)


def places(file: h5py.File) -> pd.Series:
    return pd.Series(file["standings/place"][:], file["standings/species"][:]).rank()


def seconds(file: h5py.File) -> float:
    return float(file["timing/seconds"][:].sum())


def compare_formats() -> None:
    truth = places(play("round-robin", "round-robin"))
    print("| Format | Rounds | CPU seconds | Spearman with the round robin, by seed |")
    for name in ("swiss", "rating"):
        options = resign(3) if name == "rating" else []
        files = [play(f"{name}-{seed}", name, "--seed", str(seed), *options) for seed in SEEDS]
        rounds = np.mean([len(file["rounds/key"]) for file in files])
        agreement = ", ".join(f"{places(file).corr(truth):.3f}" for file in files)
        cost = np.mean([seconds(file) for file in files])
        print(f"| {name} | {rounds:.0f} | {cost:.1f} | {agreement} |")


def measure_resignation() -> None:
    once = ["--set", "contest.rule=fixed", "--set", "contest.min_rounds=1"]
    whole = play("whole", "round-robin", *once)
    print("| resign_ratio | Times as fast | Winners changed |")
    for ratio in (3, 10):
        file = play(f"resign-{ratio}", "round-robin", *once, *resign(ratio))
        changed = file["rounds/winner"][:] != whole["rounds/winner"][:]
        speed = seconds(whole) / seconds(file)
        print(f"| {ratio} | {speed:.2f} | {changed.sum()} of {len(changed)} |")


if __name__ == "__main__":
    compare_formats()
    measure_resignation()
