"""Plots of a whole tournament: standings, who beat whom, and a sweep's curves."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import PercentFormatter

from .. import summary
from ..colours import colours
from ..curves import is_swept_by_factors
from ..results import Results
from .style import (
    GREY,
    LITERAL,
    count_along,
    legend,
    nothing_to_show,
    pens,
    prepared,
    shortened,
)

MOST_NAMED = 40
MOST_CURVES = 8
MOST_SCORES_WRITTEN = 12
MOST_TICKED_VALUES = 8
MOST_MARKED_VALUES = 30
# Grey in the middle, so that an even score differs from the white of no meeting.
SHARE_SCALE = LinearSegmentedColormap.from_list(
    "share", ["#a34e00", "#eba55a", "#dedede", "#9b8fc4", "#46237a"]
)
MEASURE_LABELS = {
    "share": "Share of decided rounds won",
    "rating": "Rating (Elo)",
    "population": "Mean population at the end",
}


def standings(
    results: Results, variant: int = 0, ax: Axes | None = None, *, top: int = MOST_NAMED
) -> Axes:
    """The ratings of the best `top` species with their 95% intervals, in order of place."""
    table = summary.league_table(results, variant).iloc[:top]
    ax = prepared(ax, grid="x")
    if table["rating"].isna().all():
        return nothing_to_show(ax, "No round has had a winner")
    rows = np.arange(len(table))
    palette = table["species"].map(colours(results)).tolist()
    if table["rating_low"].notna().any():
        ax.hlines(rows, table["rating_low"], table["rating_high"], colors=palette, linewidth=2)
    ax.scatter(table["rating"], rows, c=palette, zorder=3)
    ax.set_yticks(rows, [shortened(name) for name in table["species"]], **LITERAL)
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=6)
    ax.set(xlabel="Rating (Elo) with its 95% interval", ylim=(len(table) - 0.5, -0.5))
    return ax


def head_to_head(
    results: Results, variant: int = 0, ax: Axes | None = None, *, top: int | None = None
) -> Axes:
    """A heat map of the row's share of the rounds won by it or by the column, in order of place."""
    table = summary.head_to_head(results, variant, top)
    won = table.to_numpy()
    with np.errstate(invalid="ignore"):
        shares = won / (won + won.T)
    ax = prepared(ax, grid=None)
    if np.isnan(shares).all():
        return nothing_to_show(ax, "No round has had a winner")
    count = len(table)
    edges = (0.5, count + 0.5, count + 0.5, 0.5)
    image = ax.imshow(shares, SHARE_SCALE, vmin=0, vmax=1, extent=edges, interpolation="none")
    bar = ax.figure.colorbar(image, cax=ax.inset_axes((1.03, 0, 0.035, 1)))
    bar.set_label("Row's share of the wins")
    bar.ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.spines[:].set_visible(True)
    ax.spines[:].set_color("#cccccc")
    if count > MOST_NAMED:
        count_along(ax.xaxis, ax.yaxis)
        ax.set(xlabel="Opponent, in order of place", ylabel="Species, in order of place")
        return ax
    rows = np.arange(1, count + 1)
    size = "medium" if count <= MOST_SCORES_WRITTEN else "x-small"
    labels = [f"{shortened(name)}  {row}" for row, name in zip(rows, table.index)]
    ax.set_yticks(rows, labels, fontsize=size, **LITERAL)
    ticked = rows if count <= 2 * MOST_SCORES_WRITTEN else rows[::2]
    ax.set_xticks(ticked, map(str, ticked), fontsize=size)
    ax.tick_params(length=0)
    ax.set_xlabel("Opponent")
    # A score is written only where it fits its cell.
    if count <= MOST_SCORES_WRITTEN and count * len(f"{np.nanmax(won):.0f}") <= 24:
        for row, column in np.argwhere(~np.isnan(won)):
            ax.text(
                column + 1,
                row + 1,
                f"{won[row, column]:.0f}–{won[column, row]:.0f}",
                color="white" if abs(shares[row, column] - 0.5) > 0.3 else "black",
                fontsize="small" if count <= 6 else "xx-small",
                ha="center",
                va="center",
            )
    return ax


def sweep(
    results: Results,
    key: str | None = None,
    ax: Axes | None = None,
    *,
    measure: summary.Measure | None = None,
    top: int = MOST_CURVES,
) -> Axes:
    """The curves of `palestra.sweep_curves`, with 95% intervals, for the best `top` species."""
    measure = measure or summary.usual_measure(results)
    curves = summary.sweep_curves(results, key, measure)
    ax = prepared(ax)
    ax.set_xlabel(curves["key"].iloc[0] if len(curves) else "", **LITERAL)
    if curves["mean"].isna().all():
        return nothing_to_show(ax, "Nothing to measure yet")
    values = curves["value"].unique().tolist()
    best = curves.groupby("species")["mean"].mean().dropna().nlargest(top).index.tolist()
    species = pens(results, best)
    is_numeric = curves["number"].notna().all()
    for order, (name, pen) in enumerate(species.items()):
        curve = curves[curves["species"] == name]
        if is_numeric:
            curve = curve.sort_values("number")
            x = curve["number"].to_numpy()
            ax.fill_between(x, curve["low"], curve["high"], color=pen["color"], alpha=0.13, lw=0)
        else:
            # Nothing lies between two texts, so the points stand side by side with no line.
            x = curve["value"].map(values.index).to_numpy() + 0.06 * (order - (len(best) - 1) / 2)
            if curve["low"].notna().any():
                ax.vlines(x, curve["low"], curve["high"], color=pen["color"])
            pen["linestyle"] = ""
        if not is_numeric or len(values) <= MOST_MARKED_VALUES:
            pen.update(marker="o", markersize=4)
        ax.plot(x, curve["mean"].to_numpy(), label=name, **pen)

    if not is_numeric:
        labels = [shortened(value.strip('"')) for value in values]
        slant = {"rotation": 30, "ha": "right"} if len("".join(labels)) > 50 else {}
        ax.set_xticks(range(len(values)), labels, **slant, **LITERAL)
        ax.set_xlim(-0.5, len(values) - 0.5)
    elif is_swept_by_factors(curves["number"]):
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:g}")
    elif len(values) <= MOST_TICKED_VALUES:
        ax.set_xticks(curves["number"].unique())
    if measure == "share":
        ax.set_ylim(-0.02, 1.02)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    elif measure == "rating":
        ax.axhline(0, color=GREY, linewidth=0.6, zorder=1)
    ax.set_ylabel(MEASURE_LABELS[measure])
    legend(ax, species)
    return ax
