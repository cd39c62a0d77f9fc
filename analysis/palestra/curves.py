"""The numbers behind the pictures, which `palestra.plot` and the report each draw in their way."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .results import Match, Results
from .summary import sampled_traces, spread_out, wins_needed
from .vocabulary import Traced

Line = NDArray[Any]  # a row of (x, y) for each point

CENSUS_PERIOD = 10  # cycles: a round outlasts the cap that decides it by this many at most
LOG_SCALE_PEAK = 8  # a peak so far above the animals' usual level would flatten the contest
LOG_SCALE_LONGEST = 20  # the longest round over the median one
LOG_SCALE_HIGHEST = 5  # the highest swept value over the middle one
BINS = 30


@dataclass(frozen=True)
class WinCurves:
    wins: dict[str, Line]  # each contestant's, round by round
    needed: Line  # steps of the wins that would take the match; NaN where none would
    top: float  # a height that shows them all


def win_curves(match: Match, rule: pd.Series, winners: pd.Series, most_points: int) -> WinCurves:
    names = sorted(match.wins)
    sides = pd.Index(names).get_indexer(winners)
    numbers = spread_out(match.rounds + 1, most_points)
    wins = {
        name: np.column_stack([numbers, np.append(0, np.cumsum(sides == side))[numbers]])
        for side, name in enumerate(names)
    }
    # The boundary runs on a little, as if no later round were void, to show where it was going.
    beyond = np.ones(max(2, match.rounds // 20), bool)
    decided = np.append(0, np.cumsum(np.append(sides >= 0, beyond)))
    numbers = spread_out(len(decided), most_points)
    needed = wins_needed(rule, decided[numbers])
    needed[needed > numbers[-1]] = np.nan  # out of reach, and it would flatten the rest
    edges = np.concatenate([[0], (numbers[1:] + numbers[:-1]) / 2, numbers[-1:]])
    steps = np.column_stack([edges.repeat(2)[1:-1], needed.repeat(2)])
    return WinCurves(wins, steps, max(*match.wins.values(), np.nan_to_num(needed).max(), 1) * 1.1)


def _removals(results: Results, match: Match) -> dict[tuple[str, int], int]:
    """For a species and round: the cycle from which a count of 0 is the referee's doing."""
    rounds = results.read_rounds(match.match, ["ending", "cycles"])
    capped = np.flatnonzero(rounds["ending"].to_numpy() == "cap")
    removals = {
        (name, row + 1): cycles - CENSUS_PERIOD
        for row, cycles in zip(capped.tolist(), rounds["cycles"].to_numpy()[capped].tolist())
        for name in match.wins
    }
    if len(results.fouls):
        for foul in results.fouls[results.fouls["match"] == match.match].itertuples():
            removals[foul.species, foul.number] = foul.cycle
    return removals


def round_lines(
    results: Results, match: Match, value: Traced, most_rounds: int, most_points: int
) -> dict[str, list[Line]]:
    """For each species, a line of (cycle, value) a round.

    A species that a cap or a foul removed did not collapse, so its line stops before the removal.
    """
    removals = _removals(results, match)
    lines: dict[str, list[Line]] = {}
    for traces in sampled_traces(results, match.match, most_rounds):
        cycles, counts, values = (traces[key].to_numpy() for key in ("cycle", "population", value))
        points = np.column_stack([cycles, values]).astype(float)
        for (name, number), rows in traces.groupby(["species", "number"]).indices.items():
            if (name, number) in removals:
                rows = rows[(counts[rows] > 0) | (cycles[rows] < max(removals[name, number], 1))]
            lines.setdefault(name, []).append(points[rows[spread_out(len(rows), most_points)]])
    return lines


def median_lines(lines: Mapping[str, list[Line]], most_points: int) -> dict[str, Line]:
    """An ended round counts with its last value, or the median would drift to the long rounds."""
    cycles = np.unique(np.concatenate([line[:, 0] for own in lines.values() for line in own]))
    cycles = cycles[spread_out(len(cycles), most_points)]
    return {
        name: np.column_stack([cycles, np.median([np.interp(cycles, *each.T) for each in own], 0)])
        for name, own in lines.items()
    }


def dwarfs_the_animals(peak: float, medians: Mapping[str, Line], plants: Collection[str]) -> bool:
    """Whether a plot that reaches `peak` needs a logarithmic scale."""
    levels = [np.percentile(line[:, 1], 75) for name, line in medians.items() if name not in plants]
    return bool(peak > LOG_SCALE_PEAK * max(levels, default=0) > 0)


def is_swept_by_factors(numbers: pd.Series) -> bool:
    """Whether a sweep's values need a logarithmic scale."""
    middle = numbers.quantile(0.5, interpolation="lower")
    return bool(numbers.min() > 0 and numbers.max() > LOG_SCALE_HIGHEST * middle)


@dataclass(frozen=True)
class Histogram:
    label: str  # what it counts along
    counts: NDArray[Any]
    edges: NDArray[Any]
    is_logarithmic: bool


def length_histogram(lengths: NDArray[Any], cycle: str | None) -> Histogram:
    """Of rounds' lengths: in cycles, given the world's word for one, or else in CPU seconds."""
    if cycle:
        unit = f"{cycle.capitalize()}s"
    elif np.median(lengths) < 0.5:
        unit, lengths = "CPU milliseconds", lengths * 1000
    else:
        unit = "CPU seconds"
    longest = lengths.max()
    is_logarithmic = bool(longest > LOG_SCALE_LONGEST * np.median(lengths) > 0)
    if is_logarithmic:
        shortest = lengths[lengths > 0].min()
        lengths, edges = lengths.clip(shortest), np.geomspace(shortest, longest, BINS + 1)
    elif cycle:
        # Each bar covers as many whole numbers as the next.
        width = longest // BINS + 1
        edges = np.arange(0, longest + width + 1, width) - 0.5
    else:
        edges = np.linspace(0, longest or 1, BINS + 1)
    return Histogram(f"{unit} in a round", np.histogram(lengths, edges)[0], edges, is_logarithmic)


def round_variants(results: Results) -> NDArray[Any]:
    """The variant of each row of `Results.rounds`."""
    matches = results.matches.sort_index()
    return np.repeat(matches["variant"].to_numpy(), matches["rounds"])
