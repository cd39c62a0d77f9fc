"""Puts the report together: one page that holds everything."""

from collections.abc import Sequence

from ..colours import colours
from ..evolution import is_evolution
from ..results import Results
from ..summary import spread_out
from .evolution import evolution_page
from .markup import Html, chooser, document, join, sections, tag
from .matches import leading_matches, match_panel, match_table, match_title
from .record import footer, incident_sections, job_section, sources_part
from .sentences import headline
from .tournament import MOST_VARIANTS, header, left_out, sweep_section, variants_section
from .view import Links, View

MOST_MATCHES = 5000  # a round robin of 100, or a swiss of 900


def usual_variants(results: Results) -> list[int]:
    return [int(variant) for variant in spread_out(len(results.variants), MOST_VARIANTS)]


def tournament_sections(
    view: View, links: Links, variants: Sequence[int], matches: Html
) -> dict[str, Html]:
    """What a report and a season of a site have in common, around their part on matches."""
    results = view.results
    standings = variants_section(view, links, variants)
    if (results.variants["mode"] == "contest").any():
        outcome = {"Standings": standings, "Matches": matches}
    else:
        outcome = {"Populations": matches, "Rounds": standings}
    return {
        "Variants": sweep_section(view, links, variants),
        **outcome,
        **incident_sections(results, links),
        "The job": job_section(results),
    }


def _matches_section(view: View, links: Links, opened: list[int], leading: list[int]) -> Html:
    count = len(view.results.matches)
    panels = {
        match.match: (match_title(view, match), match_panel(view, links, match))
        for match in map(view.results.match, opened)
    }
    listed = list(dict.fromkeys(opened + leading))
    return join(
        chooser("match", panels, is_named=count > 1),
        join(tag("h3", "All matches"), match_table(view, links, listed)) if count > 1 else "",
        left_out("match", count, len(listed), len(opened)),
    )


def page(
    results: Results,
    matches: Sequence[int] = (),
    variants: Sequence[int] = (),
    title: str | None = None,
    sources: bool = False,
) -> str:
    if is_evolution(results):
        return evolution_page(results, title, sources)
    asked = variants or [results.match(match).variant for match in matches]
    chosen = list(dict.fromkeys(int(results.variant(each)["variant"]) for each in asked))
    leading = leading_matches(results, chosen or range(len(results.variants)))[:MOST_MATCHES]
    opened = list(dict.fromkeys(matches)) or leading
    view = View(results, colours(results))
    links = Links(match={match: f"#match-{match}" for match in opened}.get)
    single_matches = _matches_section(view, links, opened, leading)
    parts = tournament_sections(view, links, chosen or usual_variants(results), single_matches)
    if sources:
        parts["The job"] = join(parts["The job"], sources_part(results))
    return document(
        title or headline(results), join(header(view, title), sections(parts), footer())
    )
