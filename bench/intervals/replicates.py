"""How often a study's interval holds the true mean, on real replicates of the example jobs.

    replicates.py PALESTRA FOLDER

The replicates of each job stand for all that it could give, and samples are drawn from them.
FOLDER keeps the results, so a second run plays nothing.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "analysis"))

import palestra  # noqa: E402
from palestra.studies import finished_outcomes, student_deviations  # noqa: E402

REPLICATES, SAMPLES = 300, 10000
SIZES = (3, 5, 10, 20, 50, 100)
STUDIES = {
    "soups": ("life/soups.toml", "contest.cycles=500", "contest.min_rounds=1"),
    "evolution": ("darwinbots-evolution.toml", "contest.cycles=500"),
    "ecosystem": ("grid/ecosystem.toml", "contest.cycles=600", "world.width=25", "world.height=22"),
    "survival": ("darwinbots-survival.toml", "contest.cycles=3000", "tournament.format=contest"),
    "cramped": ("grid/ecosystem.toml", "contest.cycles=1000", "world.width=14", "world.height=12"),
}


def play(name: str, job: str, *settings: str) -> palestra.Results:
    program, folder = sys.argv[1:]
    output = Path(folder) / f"{name}.h5"
    command = [program, "run", str(ROOT / "jobs" / job), "-o", str(output)]
    for setting in (*settings, f"tournament.replicates={REPLICATES}"):
        command += ["--set", setting]
    subprocess.run(command, check=True, capture_output=True)
    return palestra.open(output)


def covered(amounts: NDArray[np.float64], size: int, random: np.random.Generator) -> float:
    """The share of the intervals that hold the mean. A sample of equal amounts gives none."""
    samples = random.choice(amounts, (SAMPLES, size))
    samples = samples[samples.min(axis=1) < samples.max(axis=1)]
    if len(samples) == 0:
        return np.nan
    reach = student_deviations(size - 1) * samples.std(axis=1, ddof=1) / np.sqrt(size)
    return float(np.mean(np.abs(samples.mean(axis=1) - amounts.mean()) <= reach))


def main() -> None:
    random = np.random.default_rng(1)
    print("The worst over the species, and their final population and energy")
    print("| Study | Died out |", " | ".join(map(str, SIZES)), "|")
    for name, study in STUDIES.items():
        outcomes = finished_outcomes(play(name, *study)).groupby(["variant", "species"])
        columns = [rows[key].to_numpy() for _, rows in outcomes for key in ("population", "energy")]
        shares = [(outcomes["died_out"].count() / outcomes.size()).max()]
        shares += [np.nanmin([covered(each, size, random) for each in columns]) for size in SIZES]
        print(f"| {name} |", " | ".join(f"{share:.0%}" for share in shares), "|")


if __name__ == "__main__":
    main()
