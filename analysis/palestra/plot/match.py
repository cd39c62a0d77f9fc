"""Plots of one match."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..curves import dwarfs_the_animals, median_lines, round_lines, win_curves
from ..file import check_choice
from ..results import Results
from ..vocabulary import Traced, vocabulary
from .style import GREY, Pen, count_along, legend, nothing_to_show, pens, prepared

MOST_POINTS = 600  # along a line: about one a pixel
MOST_MARKED_ROUNDS = 30
MOST_VECTOR_POINTS = 3000  # more faint points than this are smaller as a picture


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
    curves = win_curves(played, rule, winners, MOST_POINTS)
    marker = "o" if played.rounds <= MOST_MARKED_ROUNDS else ""
    species = pens(results, list(curves.wins))
    for name, pen in species.items():
        ax.plot(*curves.wins[name].T, label=name, linewidth=2, marker=marker, markersize=4, **pen)
    numbers, needed = curves.needed.T
    boundary: dict[str, Pen] = {}
    if not np.isnan(needed).all():
        pen = boundary["wins needed"] = {"color": GREY, "linewidth": 1}
        ax.plot(numbers, needed, label="wins needed", zorder=1.5, **pen)
        ax.fill_between(numbers, needed, curves.top, color=GREY, alpha=0.12, linewidth=0)
    ax.set(xlabel="Round", xlim=(0, numbers[-1]))
    ax.set(ylabel="Rounds won", ylim=(-0.02 * curves.top, curves.top))
    count_along(ax.xaxis, ax.yaxis)
    legend(ax, species, boundary)
    return ax


def _scale_heights(ax: Axes, label: str, least: float, is_log: bool) -> None:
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
    value: Traced = "population",
    plants: bool = True,
    rounds: int = 200,
) -> Axes:
    """Population or energy over time: each round faint, and the median bold.

    A longer match is shown by `rounds` of its rounds, evenly spaced. A round that has ended counts
    in the median with its last value, so that the median does not drift towards the long rounds.
    The line of a species that a cap or a foul removed stops before the removal.
    """
    check_choice(results.name, "value", value, ("population", "energy"))
    greens = set(results.species.loc[results.species["plant"], "name"])
    played = results.match(match)
    lines = round_lines(results, played, value, rounds, MOST_POINTS)
    names = sorted(lines.keys() - greens) + (sorted(lines.keys() & greens) if plants else [])
    ax = prepared(ax)
    if not names:
        return nothing_to_show(ax, "No round has a trace")
    points = np.concatenate([line for name in names for line in lines[name]])
    medians = median_lines({name: lines[name] for name in names}, MOST_POINTS)
    species = pens(results, names)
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
        ax.plot(*medians[name].T, label=name, linewidth=2.2, zorder=3 - (name in greens), **pen)

    count_along(ax.xaxis, ax.yaxis)
    words = vocabulary(results, played.variant)
    is_log = dwarfs_the_animals(points[:, 1].max(), medians, greens)
    _scale_heights(ax, words.word_for(value).capitalize(), points[:, 1].min(), is_log)
    shown = f" ({rounds:,} of {played.rounds:,} rounds)" if played.rounds > rounds else ""
    ax.set(xlabel=words.cycle.capitalize() + shown, xlim=(0, max(1, points[:, 0].max())))
    legend(ax, species)
    return ax
