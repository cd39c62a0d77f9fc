"""Puts the report together."""

from collections.abc import Sequence
from importlib import resources

from ..results import Results
from ..summary import spread_out
from .markup import Html, join, note, tag
from .matches import leading_matches, matches_section
from .record import fouls_section, job_section, notes_section
from .sentences import certainty_sentence, counted, headline
from .tournament import standings_section, sweep_section

GENERATOR = tag("meta", name="generator", content="palestra-report")
MOST_MATCHES_DRAWN = 15  # all those among six species
MOST_VARIANTS_DRAWN = 8


def _asset(name: str) -> Html:
    return Html(resources.files(__package__).joinpath(name).read_text(encoding="utf-8"))


def _header(results: Results, title: str) -> Html:
    matches, variants = results.matches, results.variants
    kinds = variants["format"].where(variants["mode"] == "contest", variants["mode"])
    facts = [
        results.name,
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
        tag("h1", title),
        tag("p", certainty_sentence(results, 0)) if len(variants) == 1 else "",
        note(" · ".join(facts)),
        *(tag("p", alert, class_="alert") for alert in alerts),
    )


def page(results: Results, matches: Sequence[int] = (), variants: Sequence[int] = ()) -> str:
    asked = [results.match(match).variant for match in matches]
    spread = spread_out(len(results.variants), MOST_VARIANTS_DRAWN).tolist()
    variants = [int(results.variant(each)["variant"]) for each in variants or asked or spread]
    variants = list(dict.fromkeys(variants))
    leading = leading_matches(results, variants)
    matches = list(dict.fromkeys(matches)) or leading[:MOST_MATCHES_DRAWN]
    standings = standings_section(results, variants)
    single_matches = matches_section(results, matches, leading)
    if (results.variants["mode"] == "contest").any():
        outcome = {"Standings": standings, "Matches": single_matches}
    else:
        outcome = {"Populations": single_matches, "Rounds": standings}
    sections = {
        "Variants": sweep_section(results, variants),
        **outcome,
        "Fouls": fouls_section(results),
        "Void rounds and errors": notes_section(results),
        "The job": job_section(results),
    }
    title = headline(results)
    head = join(
        tag("meta", charset="utf-8"),
        GENERATOR,
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("link", rel="icon", href="data:,"),
        tag("style", _asset("report.css")),
    )
    body = join(
        _header(results, title),
        *(tag("section", tag("h2", name), part) for name, part in sections.items() if part),
        tag("script", _asset("report.js")),
    )
    return f"<!doctype html>\n{tag('html', tag('head', head), tag('body', body), lang='en')}\n"
