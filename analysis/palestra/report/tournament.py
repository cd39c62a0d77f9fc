"""The sections on the sweep and on each variant's standings and rounds."""

import base64
from collections.abc import Sequence
from functools import partial

from .. import plot
from ..colours import colours
from ..export import CSV_ENCODING, csv_text
from ..plot.league import MOST_CURVES, MOST_NAMED
from ..results import Results
from ..summary import league_table, totals
from .markup import Html, chooser, figure, join, left_out, link, note, side_by_side, table, tag
from .sentences import certainty_sentence, elo, interval, variant_sentence

MOST_KEYS_DRAWN = 6
MOST_VARIANTS_LISTED = 200
MOST_SPECIES_LISTED = 5000  # over all the variants
MOST_SPECIES_MAPPED = 1000  # the map grows with the square of this


def sweep_section(results: Results, drawn: Sequence[int]) -> Html:
    if len(results.variants) == 1:
        return join()
    values = results.sweep.groupby("key", sort=False)["value"].nunique()
    keys = values.index[values > 1].tolist()
    caption = "With 95% intervals."
    if len(keys) > 1:
        caption += " The other keys are pooled."
    if results.standings["species"].nunique() > MOST_CURVES:
        caption += f" The best {MOST_CURVES} species."
    curves = [
        figure(f"sweep {key}", key, caption, (5, 2.8), partial(plot.sweep, results, key))
        for key in keys[:MOST_KEYS_DRAWN]
    ]
    count = len(results.variants)
    rows = [
        (
            link("variant", variant) if variant in drawn else variant,
            results.variant(variant)["label"],
            variant_sentence(results, variant),
        )
        for variant in sorted({*range(min(count, MOST_VARIANTS_LISTED)), *drawn})
    ]
    return join(
        side_by_side(*curves),
        table(["Variant", "Settings", "Verdict"], rows, "><<"),
        left_out("variant", count, len(rows), len(drawn)),
    )


def _league_figures(results: Results, variant: int) -> Html:
    count = len(totals(results, [variant]))
    shown = min(count, MOST_NAMED)
    best = f" The best {shown} of {count:,}." if shown < count else ""
    side = min(5.5, 1.3 + 0.35 * shown)
    figures = [
        figure(
            f"ratings {variant}",
            "Ratings",
            "The field's mean is 0, and 400 points ahead is odds of 10 to 1 in a round." + best,
            (4.2, min(0.8 + 0.3 * shown, 1.5 + 0.17 * shown)),
            partial(plot.standings, results, variant),
        ),
        figure(
            f"pairs {variant}",
            "Head to head",
            "Rounds won and lost, row against column. White pairs have no result." + best,
            (side, side),
            partial(plot.head_to_head, results, variant, top=shown),
        ),
    ]
    if shown < count:
        figures.append(
            figure(
                f"field {variant}",
                f"Head to head among {min(count, MOST_SPECIES_MAPPED):,}",
                "A colour on the wrong side of the diagonal is an upset.",
                (side, side),
                partial(plot.head_to_head, results, variant, top=MOST_SPECIES_MAPPED),
            )
        )
    return side_by_side(*figures)


def _standings_table(results: Results, variant: int, most_rows: int) -> Html:
    lines = league_table(results, variant)
    palette = colours(results)
    is_pooled = results.variant(variant)["replicates"] > 1
    rows = [
        (
            f"{line.place:.{2 if is_pooled else 0}f}",
            join(tag("i", class_="swatch", style=f"color: {palette[line.species]}"), line.species),
            elo(line.rating),
            interval(line.rating_low, line.rating_high),
            f"{line.matches_won:,}–{line.matches_drawn:,}–{line.matches_lost:,}",
            f"{line.rounds_won:,}–{line.rounds_lost:,}",
            *(
                f"{count / line.rounds_won:.0%}" if line.rounds_won else ""
                for count in (line.won_by_extinction, line.won_by_cap)
            ),
        )
        for line in lines.iloc[:most_rows].itertuples()
    ]
    headings = ["Mean place" if is_pooled else "Place", "Species", "Rating", "95% interval"]
    headings += ["Matches\nW–D–L", "Rounds\nW–L", "Won by\nextinction", "Won by\ncap"]
    data = base64.b64encode(csv_text(lines).encode(CSV_ENCODING)).decode()
    save = tag("a", "Save as CSV", download="standings.csv", href="data:text/csv;base64," + data)
    cut = f"The best {len(rows):,} of {len(lines):,}. " if len(rows) < len(lines) else ""
    return join(table(headings, rows, "><>>>>>>"), note(cut, save))


def _round_figures(results: Results, variant: int) -> Html:
    plots = {
        "How rounds ended": partial(plot.endings, results, variant),
        "How long they lasted": partial(plot.durations, results, variant),
        "What they cost": partial(plot.durations, results, variant, unit="seconds"),
    }
    return side_by_side(
        *(figure(f"{name} {variant}", name, "", (2.7, 1.7), draw) for name, draw in plots.items())
    )


def standings_section(results: Results, variants: Sequence[int]) -> Html:
    panels = {}
    for variant in variants:
        rule = results.variant(variant)
        parts = []
        if len(results.variants) > 1:
            verdict = tag("strong", variant_sentence(results, variant))
            parts.append(tag("p", verdict, " ", certainty_sentence(results, variant)))
        if rule["mode"] == "contest":
            parts.append(_standings_table(results, variant, MOST_SPECIES_LISTED // len(variants)))
            parts.append(_league_figures(results, variant))
        parts.append(_round_figures(results, variant))
        panels[variant] = (f"{variant}: {rule['label']}", join(*parts))
    return chooser("variant", panels)
