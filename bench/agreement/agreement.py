#!/usr/bin/python3
"""Checks that Palestra and another DarwinBots engine agree on who wins, and how soon.

The engines draw different random numbers, so only rates can be compared. For each pairing, Fisher's
exact test compares the share of rounds that the first bot wins, and the Mann-Whitney test compares
the lengths of the rounds. Holm's method then holds the chance of any false alarm to ALARM.

The other engine is run as `ENGINE duel A B --preset P --rounds N --seed S`, and prints a JSON line
a round with `winner` ("a" or "b") and `cycles`. The exit status is 1 if the two disagree.
"""

import argparse
import csv
import json
import math
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import NormalDist, median

import h5py

ALARM = 0.05
HERE = Path(__file__).resolve().parent
SHARED = HERE.parents[2] / "shared"


@dataclass
class Pairing:
    first: Path
    second: Path
    preset: str

    def arguments(self, seed: int) -> list[object]:
        return [self.first, self.second, "--preset", self.preset, "--seed", seed]


@dataclass
class Rounds:
    wins: int  # of the first bot
    cycles: list[int]

    def __str__(self) -> str:
        return f"{self.wins:4}/{len(self.cycles):<4}{median(self.cycles):6.0f}"


def fisher(ours: Rounds, theirs: Rounds) -> float:
    """The chance, at equal win rates, of a split of the wins that is no likelier than this."""
    wins = ours.wins + theirs.wins
    ways = [
        math.comb(len(ours.cycles), k) * math.comb(len(theirs.cycles), wins - k)
        for k in range(wins + 1)
    ]
    return sum(count for count in ways if count <= ways[ours.wins]) / sum(ways)


def mann_whitney(ours: list[int], theirs: list[int]) -> float:
    """Two-sided, by the normal approximation, allowing for the many ties at a round's cap."""
    pairs, total = len(ours) * len(theirs), len(ours) + len(theirs)
    longer = sum((a > b) + (a == b) / 2 for a in ours for b in theirs)
    ties = sum(count**3 - count for count in Counter(ours + theirs).values())
    variance = pairs / 12 * (total + 1 - ties / (total * (total - 1)))
    excess = abs(longer - pairs / 2) - 0.5
    return 1.0 if excess <= 0 else 2 * NormalDist().cdf(-excess / math.sqrt(variance))


def holm(chances: dict[str, float]) -> list[str]:
    """The names of the tests that fail."""
    ranked = sorted(chances, key=lambda name: chances[name])
    for rank, name in enumerate(ranked):
        if chances[name] > ALARM / (len(ranked) - rank):
            return ranked[:rank]
    return ranked


def output_of(*words: object) -> bytes:
    done = subprocess.run([str(word) for word in words], capture_output=True)
    if done.returncode != 0:
        sys.exit(f"{words[0]} failed: {done.stderr.decode(errors='replace')}")
    return done.stdout


def play_ours(program: Path, pairing: Pairing, rounds: int, seed: int) -> Rounds:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "out.h5"
        rule = ["--set", "contest.rule=fixed", "--set", f"contest.min_rounds={rounds}"]
        output_of(program, "fight", *pairing.arguments(seed), *rule, "-o", output)
        with h5py.File(output) as results:
            first = list(results["species/name"].asstr()).index(pairing.first.stem)
            winners = list(results["rounds/winner"])
            return Rounds(winners.count(first), [int(n) for n in results["rounds/cycles"]])


def play_theirs(program: Path, pairing: Pairing, rounds: int, seed: int) -> Rounds:
    lines = output_of(program, "duel", *pairing.arguments(seed), "--rounds", rounds).splitlines()
    played = [json.loads(line) for line in lines]
    return Rounds(sum(one["winner"] == "a" for one in played), [one["cycles"] for one in played])


def read_pairings(table: Path, folder: Path) -> list[Pairing]:
    def bot(start: str) -> Path:
        found = sorted(path for path in folder.iterdir() if path.name.startswith(start))
        if not found:
            sys.exit(f"{table}: no file in {folder} begins with '{start}'")
        return found[0]

    with table.open(newline="") as rows:
        return [
            Pairing(bot(row["first"]), bot(row["second"]), row["preset"])
            for row in csv.DictReader(rows)
        ]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("palestra", type=Path, help="our program")
    parser.add_argument("--engine", type=Path, default=SHARED / "yardstick/plain", help="theirs")
    parser.add_argument("--bots", type=Path, default=SHARED / "bots", help="the folder of bots")
    parser.add_argument(
        "--pairings", type=Path, default=HERE / "pairings.csv", help="how their names begin"
    )
    parser.add_argument("--rounds", type=int, default=20, help="of each pairing by their engine")
    parser.add_argument("--our-rounds", type=int, default=60, help="of each pairing by ours")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for path in (options.palestra, options.engine, options.bots, options.pairings):
        if not path.exists():
            parser.error(f"{path} does not exist")
    return options


def main() -> int:
    options = read_options()
    chances: dict[str, float] = {}
    print(f"{'':45}{'palestra':>15}{'other engine':>15}{'p of':>14}")
    print(f"{'':45}" + f"{'wins':>7}{'cycles':>8}" * 2 + f"{'wins':>7}{'cycles':>7}")
    for pairing in read_pairings(options.pairings, options.bots):
        ours = play_ours(options.palestra, pairing, options.our_rounds, options.seed)
        theirs = play_theirs(options.engine, pairing, options.rounds, options.seed)
        name = f"{pairing.first.stem[:15]} v {pairing.second.stem[:15]}, {pairing.preset}"
        wins = chances[f"wins of {name}"] = fisher(ours, theirs)
        cycles = chances[f"cycles of {name}"] = mann_whitney(ours.cycles, theirs.cycles)
        print(f"{name:45}{ours}{theirs}{wins:7.3f}{cycles:7.3f}", flush=True)
    failed = holm(chances)
    print("disagreement in " + "; ".join(failed) if failed else f"all {len(chances)} tests agree")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
