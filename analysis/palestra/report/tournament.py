"""The heading of a tournament, and the sections on its sweep and on each variant."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..curves import is_swept_by_factors, length_histogram
from ..plot.league import MEASURE_LABELS, MOST_CURVES, MOST_MARKED_VALUES
from ..summary import sweep_curves, usual_measure
from .charts import Axis, Chart, figure, interval_bars, side_by_side
from .markup import Column, Html, chooser, join, link, note, table, tag
from .privacy import file_name, public_values
from .sentences import certainty_sentence, counted, headline, variant_sentence
from .standings import standings_panel
from .studies import replicates_figure, survivors_figure
from .view import Links, View

MOST_KEYS_DRAWN = 6
MOST_VARIANTS = 200
MOST_SPECIES_LISTED = 5000  # over all the variants


def header(view: View, title: str | None) -> Html:
    """The verdict, under the title if there is one."""
    results = view.results
    matches, variants, paths = results.matches, results.variants, results.files["file"]
    kinds = variants["format"].where(variants["mode"] == "contest", variants["mode"])
    facts = [
        file_name(paths[0]) + (f" and {len(paths) - 1} more, as one run" if len(paths) > 1 else ""),
        *variants["world"].unique(),
        *kinds.unique(),
        counted(len(matches), "match", "matches"),
        counted(matches["rounds"].sum(), "round"),
    ]
    alerts = []
    if not results.complete:
        alerts.append("The tournament is not complete. The same run again will finish it.")
    if errors := (matches["verdict"] == "error").sum():
        alerts.append(f"{counted(errors, 'match', 'matches')} ended in an error.")
    return tag(
        "header",
        tag("h1", title or headline(results)),
        tag("p", headline(results), class_="verdict") if title else "",
        tag("p", certainty_sentence(results, 0)) if len(variants) == 1 else "",
        note(" · ".join(facts)),
        *(tag("p", alert, class_="alert") for alert in alerts),
    )


def _sweep_chart(view: View, curves: pd.DataFrame, height: Axis) -> Chart:
    numbers = curves["number"]
    along = Axis(
        curves["key"].iloc[0],
        numbers.min(),
        numbers.max(),
        is_swept_by_factors(numbers),
        is_whole=(numbers % 1 == 0).all(),
        marks=sorted(set(numbers)),
    )
    chart = Chart(along, height, {name: view.colours[name] for name in curves["species"]})
    for name, curve in curves.sort_values("number").groupby("species"):
        low, middle, high = (curve[["number", end]].to_numpy() for end in ("low", "mean", "high"))
        chart.draw(name, np.vstack([low, high[::-1]]), "band")
        chart.draw(name, middle)
        if len(curve) <= MOST_MARKED_VALUES:
            chart.draw(name, middle, "dots")
    return chart


def _sweep_figure(view: View, links: Links, key: str, remark: str) -> Html:
    measure = usual_measure(view.results)
    curves = sweep_curves(view.results, key, measure).dropna(subset=["mean"])
    if curves.empty:
        return figure(key, "Nothing to measure yet.")
    means = curves.groupby("species")["mean"].mean()
    curves = curves[curves["species"].isin(means.nlargest(MOST_CURVES).index)]
    caption = "With 95% intervals." + remark
    if len(means) > MOST_CURVES:
        caption += f" The best {MOST_CURVES} species."
    label, form = MEASURE_LABELS[measure], ".0%" if measure == "share" else ",.0f"
    if measure == "population":
        label = f"Mean {view.words(0).population} at the end"
    ends = curves[["low", "mean", "high"]].to_numpy(float)
    if curves["number"].notna().all():
        least, most = (0, 1) if measure == "share" else (min(0, np.nanmin(ends)), np.nanmax(ends))
        height = Axis(label, least, max(most, 1), is_whole=measure != "share", form=form)
        return _sweep_chart(view, curves, height).figure(key, caption)
    # Nothing lies between two texts, so there is no curve to draw.
    values = public_values(view.results.sweep)
    columns = [
        Column("Value", [values[key, value] for value in curves["value"]], "name"),
        Column("Species", [view.name(name, links) for name in curves["species"]], "text"),
        Column(label, [format(mean, form).replace("-", "−") for mean in ends[:, 1]]),
        Column("", interval_bars(ends, [view.colours[n] for n in curves["species"]]), "picture"),
    ]
    return figure(key, caption, table(key, columns))


def left_out(kind: str, count: int, listed: int, opened: int) -> Html:
    """Says how to see what a chooser has no panel for."""
    if opened == count:
        return join()
    cut = f"The table has {listed:,} of {count:,}. " if listed < count else ""
    option = tag("code", f"palestra report --{kind} {kind[0].upper()}")
    return note(f"{cut}The linked rows open in this page, and ", option, " opens any other.")


def sweep_section(view: View, links: Links, opened: Sequence[int]) -> Html:
    results = view.results
    count = len(results.variants)
    if count == 1:
        return join()
    values = results.sweep.groupby("key", sort=False)["value"].nunique()
    keys = values.index[values > 1].tolist()
    remark = " The other keys are pooled." if len(keys) > 1 else ""
    listed = sorted({*range(min(count, MOST_VARIANTS)), *opened})
    labels = [
        link(f"#variant-{each}" if each in opened else None, view.labels[each]) for each in listed
    ]
    columns = [
        Column("Variant", listed, "place"),
        Column("Settings", labels, "name"),
        Column("Verdict", [variant_sentence(results, each) for each in listed], "text"),
    ]
    return join(
        side_by_side(*(_sweep_figure(view, links, key, remark) for key in keys[:MOST_KEYS_DRAWN])),
        table("variants", columns),
        left_out("variant", count, len(listed), len(opened)),
    )


def _lengths_chart(title: str, lengths: pd.Series, cycle: str | None) -> Html:
    bars = length_histogram(lengths.to_numpy(), cycle)
    along = Axis(bars.label, bars.edges[0], bars.edges[-1], bars.is_logarithmic, bool(cycle))
    chart = Chart(along, Axis("Rounds", 0, bars.counts.max()), {})
    outline = np.column_stack([bars.edges.repeat(2), np.pad(bars.counts.repeat(2), 1)])
    chart.draw(None, outline, "bars")
    return chart.figure(title)


def _round_figures(view: View, variant: int) -> Html:
    rounds, words = view.rounds(variant), view.words(variant)
    if rounds.empty:
        return note("No round has finished.")
    counts = rounds["ending"].value_counts()
    columns = [
        Column("Ending", [words.ending(ending) for ending in counts.index], "name"),
        Column("Rounds", [f"{count:,}" for count in counts]),
        Column("Share", [f"{count / len(rounds):.0%}" for count in counts]),
    ]
    return side_by_side(
        figure("How rounds ended", "", table("endings", columns)),
        _lengths_chart("How long they lasted", rounds["cycles"], words.cycle),
        _lengths_chart("What they cost", rounds["seconds"], None),
    )


def variants_section(view: View, links: Links, variants: Sequence[int]) -> Html:
    """The standings and the rounds of each of those variants."""
    results = view.results
    panels = {}
    for variant in variants:
        parts = []
        if len(results.variants) > 1:
            verdict = tag("strong", variant_sentence(results, variant))
            parts.append(tag("p", verdict, " ", certainty_sentence(results, variant)))
        if view.rule(variant)["mode"] == "contest":
            parts.append(
                standings_panel(view, links, variant, MOST_SPECIES_LISTED // len(variants))
            )
        else:
            parts += [survivors_figure(view, links, variant), replicates_figure(view, variant)]
        panels[variant] = view.variant_title(variant), join(*parts, _round_figures(view, variant))
    return chooser("variant", panels, is_named=len(results.variants) > 1)
