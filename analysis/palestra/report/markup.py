"""Builds HTML in which every plain string is escaped."""

import base64
import html
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources

FEWEST_ROWS_FILTERED = 11
MOST_PLAIN_LETTERS = 1_000_000  # of a chooser's panels; those after are deflated
PANELS_A_PACK = 50


class Html(str):
    """Text that is markup already."""


def join(*parts: object) -> Html:
    return Html("".join(p if isinstance(p, Html) else html.escape(str(p), False) for p in parts))


def separated(separator: str, parts: Iterable[object]) -> Html:
    return Html(join(separator).join(join(part) for part in parts))


def tag(name: str, /, *children: object, **attributes: object) -> Html:
    """tag("p", "a < b", class_="x", data_row=1) is <p class="x" data-row="1">a &lt; b</p>.

    An attribute that is None is left out.
    """
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    end = "" if name in ("img", "meta", "link") else f"</{name}>"
    return Html(f"<{name}{pairs}>{join(*children)}{end}")


def note(*children: object) -> Html:
    return tag("p", *children, class_="note")


def link(href: str | None, *children: object) -> Html:
    """Only the children, if there is nowhere to go."""
    return tag("a", *children, href=href) if href else join(*children)


def swatch(colour: str) -> Html:
    return tag("i", class_="swatch", style=f"color:{colour}")


def folded(summary: object, *children: object) -> Html:
    return tag("details", tag("summary", summary), *children)


@dataclass(frozen=True)
class Column:
    heading: object
    cells: Sequence[object]
    # A class of report.css. Where a narrow screen stacks a row, its "place" and "name" come first.
    kind: str = "number"
    is_optional: bool = False  # left out if it says the same in every row
    title: str | None = None  # a fuller heading


def table(name: str, columns: Iterable[Column], *, has_filter: bool | None = None) -> Html:
    """A table that report.js sorts and filters. In the page's address it goes by `name`."""
    shown = [each for each in columns if not each.is_optional or len(set(each.cells)) > 1]
    head = (tag("th", each.heading, class_=each.kind, title=each.title) for each in shown)
    cells = [[tag("td", cell, class_=each.kind) for cell in each.cells] for each in shown]
    rows = [tag("tr", *row) for row in zip(*cells)]
    if has_filter is None:
        has_filter = len(rows) >= FEWEST_ROWS_FILTERED
    body = tag("table", tag("thead", tag("tr", *head)), tag("tbody", *rows))
    return tag("div", body, class_="table", data_name=name, data_filter="" if has_filter else None)


def chooser(kind: str, panels: Mapping[int, tuple[str, Html]], *, is_named: bool) -> Html:
    """Shows one panel at a time, if `is_named` under its title. #KIND-KEY leads to each."""
    options, letters = [], 0
    plain: list[Html] = []
    packs: list[dict[str, Html]] = []
    for key, (title, body) in panels.items():
        name = f"{kind}-{key}"
        heading = tag("h3", title, class_="chosen") if is_named else ""
        panel = tag("div", heading, body, id=name, class_="panel", hidden="" if plain else None)
        is_packed = letters > MOST_PLAIN_LETTERS
        if not is_packed:
            plain.append(panel)
            letters += len(panel)
        elif packs and len(packs[-1]) < PANELS_A_PACK:
            packs[-1][name] = panel
        else:
            packs.append({name: panel})
        pack = len(packs) - 1 if is_packed else None
        options.append(tag("option", title, value=name, data_pack=pack))
    controls = tag(
        "p",
        tag("button", "Previous", data_step=-1),
        tag("button", "Next", data_step=1),
        tag("select", *options, aria_label=f"The {kind} shown", autocomplete="off"),
        class_="controls",
    )
    packed = (base64.b64encode(zlib.compress(json.dumps(pack).encode())) for pack in packs)
    return tag(
        "div",
        controls if len(panels) > 1 else "",
        *plain,
        *(tag("script", data.decode(), type="text/plain") for data in packed),
        id=kind,
        class_="chooser",
    )


def sections(parts: Mapping[str, Html]) -> Html:
    """Those that are not empty, each under its heading, after a line of links to them."""
    anchors = {name: name.lower().replace(" ", "-") for name, part in parts.items() if part}
    links = (link(f"#{anchor}", name) for name, anchor in anchors.items())
    return join(
        tag("nav", *links, aria_label="On this page") if len(anchors) > 2 else "",
        *(tag("section", tag("h2", name), parts[name], id=each) for name, each in anchors.items()),
    )


GENERATOR = tag("meta", name="generator", content="palestra-report")


def assets(suffix: str) -> Html:
    """The pages' style for "css", and their script for "js". The replay viewer shares the first."""
    files = (resources.files(__package__) / f"{name}.{suffix}" for name in ("shared", "report"))
    return Html("\n".join(file.read_text(encoding="utf-8") for file in files))


def document(title: str, body: Html, site_root: str | None = None) -> str:
    """A whole page, which holds its style and script unless it has a site to load them from."""
    if site_root is None:
        style, script = tag("style", assets("css")), tag("script", assets("js"))
    else:
        style = tag("link", rel="stylesheet", href=f"{site_root}site.css")
        script = tag("script", src=f"{site_root}site.js")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        GENERATOR,
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("link", rel="icon", href="data:,"),
        style,
    )
    return f"<!doctype html>\n{tag('html', head, tag('body', body, script), lang='en')}\n"
