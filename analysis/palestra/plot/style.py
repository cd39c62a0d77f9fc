"""What the plots share: axes, legends, and labels in which a name is only text."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import ScaledTranslation

from ..colours import colours, line_styles
from ..results import Results

# Otherwise matplotlib would typeset a name like $x_1$ as mathematics.
LITERAL: dict[str, Any] = {"parse_math": False, "usetex": False}
GREY = "#555555"
LONGEST_LABEL = 44
LEGEND_LETTERS_AN_INCH = 12

Pen = dict[str, Any]


def prepared(ax: Axes | None, grid: str | None = "y") -> Axes:
    if ax is None:
        from matplotlib import pyplot  # chooses a backend, which a caller with axes has no need of

        ax = pyplot.figure(layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    if grid:
        ax.grid(axis=grid, color="#e6e6e6")
    return ax


def shortened(name: str) -> str:
    """Cuts from the middle, since versions of a species tend to differ at the end."""
    half = LONGEST_LABEL // 2
    return name if len(name) <= LONGEST_LABEL else name[:half] + "…" + name[-half:]


def pens(results: Results, names: Sequence[str]) -> dict[str, Pen]:
    """Each species' colour, and a broken line where that is too like one before it."""
    palette = colours(results)
    styles = line_styles([palette[name] for name in names])
    return {
        name: {"color": palette[name], "linestyle": style} for name, style in zip(names, styles)
    }


def legend(ax: Axes, *groups: Mapping[str, Pen]) -> None:
    """Puts a legend under the axes, where it hides nothing."""
    labels = [shortened(name) for group in groups for name in group]
    if not labels:
        return
    inches = ax.get_position().width * ax.figure.get_figwidth()
    room = inches * LEGEND_LETTERS_AN_INCH
    widths = [len(label) + 6 for label in labels]  # with its sample of line
    drop = ScaledTranslation(0, -0.45, ax.figure.dpi_scale_trans)
    # The labels are set afterwards, because legend() leaves out any that starts with "_".
    box = ax.legend(
        [Line2D([], [], **{"linewidth": 2, **pen}) for group in groups for pen in group.values()],
        ["label"] * len(labels),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + drop,
        ncols=len(labels) if sum(widths) <= room else max(1, int(room / max(widths))),
        frameon=False,
        fontsize="small",
    )
    for text, label in zip(box.get_texts(), labels):
        text.set(text=label, **LITERAL)


def count_along(*axes: Any) -> None:
    """Ticks at whole numbers, written out in full."""
    for axis in axes:
        axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))


def nothing_to_show(ax: Axes, reason: str) -> Axes:
    ax.text(0.5, 0.5, reason, ha="center", va="center", color=GREY, transform=ax.transAxes)
    ax.set(xticks=[], yticks=[])
    return ax
