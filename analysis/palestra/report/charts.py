"""Charts that take the width and the colour scheme of the reader's screen.

Only the lines are SVG, and they stretch. Every word and number is HTML, and so keeps its size.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from ..colours import line_styles
from ..curves import Line
from .markup import Html, join, note, tag

GRAIN = 500  # points are whole numbers of this many to the chart's width and height
MOST_TICKS = 5
LEAST_TICK_GAP = 0.18  # of the axis
NEUTRAL = "var(--muted)"
DASHES = {"-": "", "--": "8 6", "-.": "10 5 1 5", ":": "1 5"}


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    is_logarithmic: bool = False
    is_whole: bool = True  # its ticks are whole numbers
    form: str = ",.10g"
    marks: Sequence[float] = ()  # rising values to tick, if there is room, in place of round ones

    def share(self, values: ArrayLike) -> NDArray[Any]:
        """How far along it the values lie, from 0 to 1."""
        points = np.append([self.low, self.high], values).astype(float)
        if self.is_logarithmic:
            # Where the axis has to reach 0, it is straight near 0 and logarithmic beyond.
            points = np.log(points) if self.low > 0 else np.arcsinh(points)
        return np.asarray((points[2:] - points[0]) / (points[1] - points[0] or 1))

    def ticks(self) -> dict[str, float]:
        """Round numbers as text, and how far along they lie."""
        if self.marks and np.diff(self.share(self.marks)).min(initial=1) > LEAST_TICK_GAP:
            values = np.array(self.marks)
        elif self.is_logarithmic:
            powers = 10.0 ** np.arange(-12 if self.low > 0 else 1, 19)
            values = self._within(np.append(0, np.outer(powers, [1, 3])))
            if len(values) > MOST_TICKS:
                values = self._within(np.append(0, powers))
                values = values[:: -(-len(values) // MOST_TICKS)]
        else:
            locator = MaxNLocator(MOST_TICKS, integer=self.is_whole, steps=[1, 2, 5, 10])
            values = self._within(locator.tick_values(self.low, self.high))
        texts = (format(value + 0.0, self.form).replace("-", "−") for value in values)
        return dict(zip(texts, self.share(values)))

    def _within(self, values: NDArray[Any]) -> NDArray[Any]:
        lowest, highest = self.low - 1e-9 * abs(self.low), self.high + 1e-9 * abs(self.high)
        return np.asarray(values[(values >= lowest) & (values <= highest)])


class Chart:
    def __init__(self, x: Axis, y: Axis, colours: Mapping[str, str]) -> None:
        """`colours` is the legend: the names of the lines, in order."""
        self._x, self._y = x, y
        styles = line_styles([colour for colour in colours.values() if colour != NEUTRAL])
        self._pens = {
            name: f"color:{colour}"
            + (f";stroke-dasharray:{DASHES[style]}" if DASHES[style] else "")
            for (name, colour), style in zip(colours.items(), styles + ["-"] * len(colours))
        }
        self._paths: list[Html] = []

    def draw(self, name: str | None, points: Line, kind: str = "line") -> None:
        """`kind` is a class of report.css: line, thin, faint, dots, band or bars."""
        points = points[~np.isnan(points).any(axis=1)]
        places = np.column_stack([self._x.share(points[:, 0]), 1 - self._y.share(points[:, 1])])
        pairs = [f"{x} {y}" for x, y in (GRAIN * places).round().astype(int).tolist()]
        if pairs:
            steps = "h0M".join(pairs) if kind == "dots" else " ".join(pairs)
            style = None if name is None else self._pens[name]
            self._paths.append(tag("path", d=f"M{steps}h0", class_=kind, style=style))

    def figure(self, title: str, caption: str = "") -> Html:
        across, up = self._x.ticks(), self._y.ticks()
        rules = "".join(f"M0 {GRAIN * (1 - share):.0f}H{GRAIN}" for share in up.values())
        picture = tag(
            "svg",
            tag("path", d=rules, class_="rules"),
            *self._paths,
            viewBox=f"0 0 {GRAIN} {GRAIN}",
            preserveAspectRatio="none",
            role="img",
            aria_label=f"{self._y.label} against {self._x.label}",
        )
        plot = tag(
            "div",
            picture,
            *(tag("b", text, class_="y", style=f"bottom:{at:.1%}") for text, at in up.items()),
            *(tag("b", text, class_="x", style=f"left:{at:.1%}") for text, at in across.items()),
            class_="plot",
            style=f"margin-left:{max(map(len, up), default=0) + 1.5}ch",
        )
        keys = (
            tag("li", tag("svg", tag("path", d="M2 6H34", class_="line", style=pen)), name)
            for name, pen in self._pens.items()
        )
        return figure(
            title,
            caption,
            tag("p", _axis_title(self._y), class_="y-title"),
            plot,
            tag("p", _axis_title(self._x), class_="x-title"),
            tag("ul", *keys, class_="legend") if self._pens else "",
        )


def _axis_title(axis: Axis) -> str:
    return axis.label + (" (log scale)" if axis.is_logarithmic else "")


def figure(title: str, caption: str, *children: object) -> Html:
    words = tag("figcaption", tag("h3", title), note(caption) if caption else "")
    return tag("figure", words, *children)


def side_by_side(*figures: Html) -> Html:
    return tag("div", *figures, class_="figures") if any(figures) else join()


def interval_bars(rows: NDArray[Any], colours: Sequence[str]) -> list[Html]:
    """Pictures for a table's cells, on one scale, of rows of (low, middle, high)."""
    if np.isnan(rows).all():
        return [join()] * len(rows)
    shares = Axis("", np.nanmin(rows), np.nanmax(rows)).share(rows.ravel()).reshape(rows.shape)
    bars = []
    for (low, middle, high), colour in zip(shares, colours):
        ends = "" if np.isnan(low) else f";--low:{low:.1%};--high:{high:.1%}"
        style = f"color:{colour};--middle:{middle:.1%}{ends}"
        bars.append(join() if np.isnan(middle) else tag("i", class_="interval", style=style))
    return bars
