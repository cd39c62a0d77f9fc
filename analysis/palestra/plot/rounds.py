"""How rounds ended and how long they took."""

from typing import Literal

import pandas as pd
from matplotlib.axes import Axes

from ..curves import length_histogram, round_variants
from ..file import check_choice
from ..results import Results
from ..vocabulary import vocabulary
from .style import count_along, nothing_to_show, prepared

BAR_COLOUR = "#77818c"  # no species has it


def _column(results: Results, name: str, variant: int | None) -> pd.Series:
    values = results.read_rounds(columns=[name])[name]
    if variant is None:
        return values
    results.variant(variant)
    return values[round_variants(results) == variant]


def endings(results: Results, variant: int | None = None, ax: Axes | None = None) -> Axes:
    """How many rounds ended in each way, in one variant or in all."""
    counts = _column(results, "ending", variant).value_counts()
    ax = prepared(ax, grid="x")
    if counts.empty:
        return nothing_to_show(ax, "No round has finished")
    bars = ax.barh(counts.index.tolist(), counts.to_numpy(), height=0.6, color=BAR_COLOUR)
    ax.bar_label(bars, [f"{count:,} ({count / counts.sum():.0%})" for count in counts], padding=4)
    margin = max(0.5, (5 - len(counts)) / 2)  # keeps a lone bar from filling the plot
    ax.set(xlabel="Rounds", xlim=(0, counts.max() * 1.6), ylim=(len(counts) - 1 + margin, -margin))
    ax.tick_params(axis="y", length=0)
    count_along(ax.xaxis)
    ax.locator_params(axis="x", nbins=3)
    return ax


def durations(
    results: Results,
    variant: int | None = None,
    ax: Axes | None = None,
    *,
    unit: Literal["cycles", "seconds"] = "cycles",
) -> Axes:
    """A histogram of the rounds' lengths in cycles or in CPU seconds."""
    check_choice(results.name, "unit", unit, ("cycles", "seconds"))
    lengths = _column(results, unit, variant).to_numpy()
    ax = prepared(ax)
    if len(lengths) == 0:
        return nothing_to_show(ax, "No round has finished")
    cycle = vocabulary(results, variant or 0).cycle if unit == "cycles" else None
    bars = length_histogram(lengths, cycle)
    if bars.is_logarithmic:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:,g}")
        ax.tick_params(axis="x", which="minor", labelbottom=False)
    else:
        if cycle:
            count_along(ax.xaxis)
        ax.locator_params(axis="x", nbins=4)
    ax.stairs(bars.counts, bars.edges, fill=True, color=BAR_COLOUR)
    ax.set(xlabel=bars.label, ylabel="Rounds")
    count_along(ax.yaxis)
    return ax
