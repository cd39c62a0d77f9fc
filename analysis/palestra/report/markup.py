"""Builds HTML in which every plain string is escaped."""

import html
import io
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

# Text stays text in the SVG, so it can be searched for and the browser finds any alphabet.
SVG_STYLE = {"svg.fonttype": "none", "font.size": 10.5, "axes.edgecolor": "#888888"}
RASTER_DPI = 110
SMALLEST_SCALE = 0.8


class Html(str):
    """Text that is markup already."""


def join(*parts: object) -> Html:
    return Html("".join(p if isinstance(p, Html) else html.escape(str(p), False) for p in parts))


def tag(name: str, /, *children: object, **attributes: object) -> Html:
    """tag("p", "a < b", class_="x", data_row=1) is <p class="x" data-row="1">a &lt; b</p>."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
    )
    end = "" if name in ("input", "meta", "link") else f"</{name}>"
    return Html(f"<{name}{pairs}>{join(*children)}{end}")


def note(*children: object) -> Html:
    return tag("p", *children, class_="note")


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], align: str) -> Html:
    """`align` has < or > for each column. A long table gets a box that filters its rows."""
    lines = [tag("tr", *(tag("td", cell) for cell in row)) for row in rows]
    head = tag("thead", tag("tr", *(tag("th", text) for text in headings)))
    right = " ".join(f"right-{column}" for column, side in enumerate(align, 1) if side == ">")
    box = tag("input", type="search", placeholder="Filter", aria_label="Filter the rows")
    return tag(
        "div",
        box if len(lines) > 15 else "",
        tag("div", tag("table", head, tag("tbody", *lines), class_=right), class_="scroll"),
        class_="table",
    )


def chooser(kind: str, panels: Mapping[int, tuple[str, Html]]) -> Html:
    """Shows one of some titled panels at a time. `link` makes a way to each."""
    options = [tag("option", title, value=f"{kind}-{key}") for key, (title, _) in panels.items()]
    controls = tag(
        "p",
        tag("button", "Previous", data_step=-1),
        tag("button", "Next", data_step=1),
        tag("select", *options, aria_label=f"The {kind} shown"),
        class_="controls",
    )
    bodies = [tag("div", body, id=f"{kind}-{key}") for key, (_, body) in panels.items()]
    return tag("div", controls if len(panels) > 1 else "", *bodies, id=kind, class_="chooser")


def link(kind: str, key: int) -> Html:
    return tag("a", key, href=f"#{kind}-{key}")


def left_out(kind: str, count: int, listed: int, drawn: int) -> Html:
    """Says how to see what a chooser has no panel for."""
    if drawn == count:
        return join()
    cut = f"The table has {listed:,} of {count:,}. " if listed < count else ""
    option = tag("code", f"palestra-report --{kind} {kind[0].upper()}")
    return note(f"{cut}The linked rows have plots in this page, and ", option, " plots any other.")


def _trimmed(svg: str) -> str:
    """Drops the prologue, ids that would recur in the page, and digits finer than a pixel."""
    svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg"):])
    return re.sub(
        r'<path [^>]*?\bd="[^"]*"',
        lambda path: re.sub(r"\s+", " ", re.sub(r"(\.\d\d)\d+", r"\1", path[0])),
        svg,
    )


def figure(
    key: str, title: str, caption: str, inches: tuple[float, float], draw: Callable[[Axes], Axes]
) -> Html:
    """A plot as inline SVG. `inches` is the size of its axes, and `key` is unique in the page."""
    # The salt keeps the ids of clip paths apart, for one inside a hidden panel clips everything.
    style = ["default", SVG_STYLE, {"svg.hashsalt": key}]
    with matplotlib.style.context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas = Figure(figsize=inches)
        draw(canvas.add_axes((0, 0, 1, 1)))
        # bbox_inches="tight" would draw everything twice.
        extent = canvas.get_tightbbox(FigureCanvasAgg(canvas).get_renderer()).padded(0.1)
        svg = io.StringIO()
        blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        canvas.savefig(svg, format="svg", dpi=RASTER_DPI, bbox_inches=extent, metadata=blank)
    words = tag("figcaption", tag("h3", title), note(caption))
    # A plot may shrink a little before it moves to the next row.
    room = f"flex-basis: {SMALLEST_SCALE * extent.width:.1f}in"
    return tag("figure", words, Html(_trimmed(svg.getvalue())), style=room)


def side_by_side(*figures: Html) -> Html:
    return tag("div", *figures, class_="figures")
