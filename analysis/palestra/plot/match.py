"""Plots of one match."""

from typing import Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..results import Results
from ..summary import spread_out, wins_needed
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
    count = results.match(match).rounds
    traces = results.traces(match, (spread_out(count, rounds) + 1).tolist())
    greens = set(results.species.loc[results.species["plant"], "name"])
    if not plants:
        traces = traces[~traces["species"].isin(greens)]
    ax = prepared(ax)
    if traces.empty:
        return nothing_to_show(ax, "No round has a trace")
    cycles = np.unique(traces["cycle"])
    cycles = cycles[spread_out(len(cycles), MOST_POINTS)]
    names = sorted(traces["species"].unique(), key=lambda name: (name in greens, name))
    species = pens(results, names)
    usual = 0.0
    for name, rows in traces.groupby("species"):
        lines = [each.to_numpy(float) for _, each in rows[["cycle", value]].groupby(rows["number"])]
        faint = LineCollection(
            [line[spread_out(len(line), MOST_POINTS)] for line in lines],
            color=species[name]["color"],
            linewidth=0.7,
            alpha=float(np.clip(0.8 / np.sqrt(len(lines) * len(names) / 2), 0.05, 0.3)),
            zorder=1,
            rasterized=len(traces) > MOST_VECTOR_POINTS,
        )
        ax.add_collection(faint)
        median = np.median([np.interp(cycles, *line.T) for line in lines], axis=0)
        layer = 2 if name in greens else 3
        if name not in greens:
            usual = max(usual, float(np.percentile(median, 75)))
        ax.plot(cycles, median, label=name, linewidth=2.2, zorder=layer, **species[name])

    count_along(ax.xaxis, ax.yaxis)
    label, least = value.capitalize(), traces[value].min()
    is_log = traces[value].max() > LOG_SCALE_PEAK * usual > 0
    if is_log:
        formatter = ax.yaxis.get_major_formatter()
        ax.set_yscale("symlog", linthresh=1, linscale=0.3)
        ax.yaxis.set_major_formatter(formatter)
        label += " (log scale)"
    ax.autoscale_view()
    ax.set_ylim(bottom=min(least, least / 2 if is_log else 0))
    ax.set_xlim(0, max(1, cycles[-1]))
    shown = f" ({rounds:,} of {count:,} rounds)" if count > rounds else ""
    ax.set(xlabel="Cycle" + shown, ylabel=label)
    legend(ax, species)
    return ax
