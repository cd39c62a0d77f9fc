"""Plots of one match."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import NDArray

from ..file import check_choice
from ..results import Results
from ..summary import sampled_traces, spread_out, wins_needed
from .style import GREY, Pen, count_along, legend, nothing_to_show, pens, prepared

MOST_POINTS = 600  # along a line: about one a pixel
MOST_MARKED_ROUNDS = 30
MOST_VECTOR_POINTS = 3000  # more faint points than this are smaller as a picture
LOG_SCALE_PEAK = 8  # a peak so far above the animals' usual level would flatten the contest


def wins(results: Results, match: int = 0, ax: Axes | None = None) -> Axes:
    """Each contestant's wins round by round, against the wins that would take the match."""
    played = results.match(match)
    rule = results.variant(played.variant)
    ax = prepared(ax)
    if rule["mode"] != "contest":
        return nothing_to_show(ax, "Not a contest")
    if played.rounds == 0:
        return nothing_to_show(ax, "No round has finished")
    winners = results.read_rounds(match, ["winner"])["winner"]
    names = sorted(played.wins)
    sides = pd.Index(names).get_indexer(winners)
    numbers = spread_out(played.rounds + 1, MOST_POINTS)
    marker = "o" if played.rounds <= MOST_MARKED_ROUNDS else ""
    species = pens(results, names)
    for side, (name, pen) in enumerate(species.items()):
        counts = np.append(0, np.cumsum(sides == side))[numbers]
        ax.plot(numbers, counts, label=name, linewidth=2, marker=marker, markersize=4, **pen)

    # The boundary runs on a little, as if no later round were void, to show where it was going.
    beyond = np.ones(max(2, played.rounds // 20), bool)
    decided = np.append(0, np.cumsum(np.append(sides >= 0, beyond)))
    numbers = spread_out(len(decided), MOST_POINTS)
    needed = wins_needed(rule, decided[numbers])
    needed[needed > numbers[-1]] = np.nan  # out of reach, and it would flatten the rest
    top = max(*played.wins.values(), np.nan_to_num(needed).max(), 1) * 1.1
    boundary: dict[str, Pen] = {}
    if not np.isnan(needed).all():
        pen = boundary["wins needed"] = {"color": GREY, "linewidth": 1}
        edges = np.concatenate([[0], (numbers[1:] + numbers[:-1]) / 2, numbers[-1:]])
        steps = edges.repeat(2)[1:-1], needed.repeat(2)
        ax.plot(*steps, label="wins needed", zorder=1.5, **pen)
        ax.fill_between(*steps, top, color=GREY, alpha=0.12, linewidth=0)
    ax.set(xlabel="Round", ylabel="Rounds won", xlim=(0, numbers[-1]), ylim=(-0.02 * top, top))
    count_along(ax.xaxis, ax.yaxis)
    legend(ax, species, boundary)
    return ax


def _lines(results: Results, match: int, value: str, rounds: int) -> dict[str, list[NDArray[Any]]]:
    """For each species, a line of (cycle, value) points a round."""
    lines: dict[str, list[NDArray[Any]]] = {}
    for traces in sampled_traces(results, match, rounds):
        points = traces[["cycle", value]].to_numpy(float)
        for (name, _), rows in traces.groupby(["species", "number"]).indices.items():
            lines.setdefault(name, []).append(points[rows[spread_out(len(rows), MOST_POINTS)]])
    return lines


def _scale_heights(ax: Axes, label: str, heights: list[NDArray[Any]], usual: float) -> None:
    is_log = max(line.max() for line in heights) > LOG_SCALE_PEAK * usual > 0
    # A cap removes the losers before the last sample, which is no reason to show empty decades.
    least = min(line[: max(1, len(line) - 1)].min() for line in heights)
    if is_log:
        formatter = ax.yaxis.get_major_formatter()
        ax.set_yscale("symlog", linthresh=1, linscale=0.3)
        ax.yaxis.set_major_formatter(formatter)
    ax.autoscale_view()
    ax.set_ylim(bottom=min(least, least / 2 if is_log else 0))
    ax.set_ylabel(label + (" (log scale)" if is_log else ""))


def population(
    results: Results,
    match: int = 0,
    ax: Axes | None = None,
    *,
    value: Literal["population", "energy"] = "population",
    plants: bool = True,
    rounds: int = 200,
) -> Axes:
    """Population or energy over time: each round faint, and the median bold.

    A longer match is shown by `rounds` of its rounds, evenly spaced. A round that has ended counts
    in the median with its last value, so that the median does not drift towards the long rounds.
    """
    check_choice(results.name, "value", value, ("population", "energy"))
    greens = set(results.species.loc[results.species["plant"], "name"])
    lines = _lines(results, match, value, rounds)
    names = sorted(lines.keys() - greens) + (sorted(lines.keys() & greens) if plants else [])
    ax = prepared(ax)
    if not names:
        return nothing_to_show(ax, "No round has a trace")
    points = np.concatenate([line for name in names for line in lines[name]])
    cycles = np.unique(points[:, 0])
    cycles = cycles[spread_out(len(cycles), MOST_POINTS)]
    species = pens(results, names)
    heights = [line[:, 1] for name in names for line in lines[name]]
    usual = 0.0
    for name, pen in species.items():
        faint = LineCollection(
            lines[name],
            color=pen["color"],
            linewidth=0.7,
            alpha=float(np.clip(1.2 / np.sqrt(len(lines[name]) * len(names)), 0.05, 0.35)),
            zorder=1,
            rasterized=len(points) > MOST_VECTOR_POINTS,
        )
        ax.add_collection(faint)
        median = np.median([np.interp(cycles, *line.T) for line in lines[name]], axis=0)
        ax.plot(cycles, median, label=name, linewidth=2.2, zorder=2 if name in greens else 3, **pen)
        heights.append(median)
        if name not in greens:
            usual = max(usual, float(np.percentile(median, 75)))

    count_along(ax.xaxis, ax.yaxis)
    _scale_heights(ax, value.capitalize(), heights, usual)
    count = results.match(match).rounds
    shown = f" ({rounds:,} of {count:,} rounds)" if count > rounds else ""
    ax.set(xlabel="Cycle" + shown, xlim=(0, max(1, cycles[-1])))
    legend(ax, species)
    return ax
