"""What a site tells across its seasons: the champions, the history and each species' record."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import Any

from .markup import Column, Html, folded, join, link, note, sections, separated, swatch, table, tag
from .matches import circumstance_columns
from .page import usual_variants
from .sentences import counted, elo, headline, interval, leaders_of, listed
from .standings import place_text, tally_text
from .view import Links, View

MOST_CHAMPIONS_NAMED = 5


@dataclass(frozen=True)
class Season:
    number: int  # from 1
    view: View

    @property
    def name(self) -> str:
        return f"Season {self.number}"

    @cached_property
    def champions(self) -> list[str]:
        """Those in first place. A season that is unfinished, a sweep or no contest has none."""
        results = self.view.results
        if not results.complete or results.variants["mode"].tolist() != ["contest"]:
            return []
        return leaders_of(self.view.league_table(0).set_index("species"))

    @cached_property
    def lines(self) -> dict[str, dict[int, Any]]:
        """For each contestant, its line of the standings in each variant."""
        lines: dict[str, dict[int, Any]] = {}
        for variant in usual_variants(self.view.results):
            if self.view.rule(variant)["mode"] == "contest":
                for line in self.view.league_table(variant).itertuples():
                    lines.setdefault(line.species, {})[variant] = line
        return lines

    @cached_property
    def matches(self) -> dict[str, list[int]]:
        """Those of each contestant."""
        return dict(self.view.results.entries.groupby("species")["match"].agg(list))

    @cached_property
    def sources(self) -> dict[str, str]:
        species = self.view.results.species
        return dict(zip(species["name"], species["source"]))

    @cached_property
    def fingerprints(self) -> dict[str, int]:
        species = self.view.results.species
        return dict(zip(species["name"], species["fingerprint"]))

    def place(self, name: str) -> str:
        """Its mean over the variants, if there are several."""
        places = [line.place for line in self.lines.get(name, {}).values()]
        if len(places) > 1:
            return f"{sum(places) / len(places):.2f}"
        return place_text(self.view, 0, places[0]) if places else ""


def _edits(name: str, seasons: Sequence[Season]) -> set[int]:
    """The numbers of the seasons in which a species was not what it had been when last entered."""
    entered = sorted((each for each in seasons if name in each.matches), key=attrgetter("number"))
    return {
        now.number
        for last, now in pairwise(entered)
        if last.fingerprints[name] != now.fingerprints[name]
    }


def champions_table(seasons: Sequence[Season], links: Links, hrefs: Mapping[int, str]) -> Html:
    """`hrefs` has the address of each season, by its number."""

    def champions(season: Season) -> object:
        if not season.champions:
            return f"None. {headline(season.view.results)}"
        if len(season.champions) > MOST_CHAMPIONS_NAMED:
            return listed(season.champions)
        return separated(", ", (season.view.name(name, links) for name in season.champions))

    latest_first = seasons[::-1]
    columns = [
        Column("Season", [link(hrefs[each.number], each.name) for each in latest_first], "place"),
        Column("Champion", [champions(each) for each in latest_first], "name"),
        Column("Entrants", [f"{len(each.matches):,}" for each in latest_first]),
    ]
    return table("champions", columns)


def history_table(seasons: Sequence[Season], links: Links) -> Html:
    """Each species' place season by season, in the order of the last season that it entered."""
    homes: dict[str, Season] = {}
    for season in reversed(seasons):
        for name in season.lines:
            homes.setdefault(name, season)
    titles = Counter(name for season in seasons for name in season.champions)
    edits = {name: _edits(name, seasons) for name in homes}

    def place(name: str, season: Season) -> str:
        return season.place(name) + (" (edited)" if season.number in edits[name] else "")

    columns = [
        Column("Species", [home.view.name(name, links) for name, home in homes.items()], "name"),
        Column("Titles", [titles[name] for name in homes]),
        *(Column(season.name, [place(name, season) for name in homes]) for season in seasons),
    ]
    return join(note("The place of each species in each season."), table("history", columns))


def _record_table(name: str, seasons: Sequence[Season], hrefs: Mapping[int, str]) -> Html:
    rows = [(each, *item) for each in seasons for item in each.lines.get(name, {}).items()]
    if not rows:
        return join()
    lines = [line for _, _, line in rows]
    places = [
        f"{place_text(season.view, variant, line.place)} of {len(season.lines):,}"
        for season, variant, line in rows
    ]
    matches = [
        tally_text(each.matches_won, each.matches_drawn, each.matches_lost) for each in lines
    ]
    edits = _edits(name, seasons)
    entries = ["edited" if season.number in edits else "" for season, *_ in rows]
    columns = [
        Column("Season", [link(hrefs[each.number], each.name) for each, *_ in rows], "name", True),
        Column("Variant", [each.view.labels[variant] for each, variant, _ in rows], "text", True),
        Column("Entry", entries, "text", not any(entries)),
        Column("Place", places),
        Column("Matches W–D–L", matches),
        Column("Rounds W–L", [tally_text(each.rounds_won, each.rounds_lost) for each in lines]),
        Column("Rating", [elo(each.rating) for each in lines]),
        Column("95% interval", [interval(each.rating_low, each.rating_high) for each in lines]),
    ]
    return table("record", columns)


def _own_matches(name: str, season: Season, links: Links) -> Html:
    view = season.view
    matches = [view.results.match(number) for number in season.matches[name]]
    rivals, scores, outcomes = [], [], []
    for match in matches:
        others = [other for other in match.wins if other != name]
        rivals.append(view.name(others[0], links) if len(others) == 1 else listed(others or [""]))
        is_contest = view.rule(match.variant)["mode"] == "contest"
        score = tally_text(match.wins[name], sum(match.wins[other] for other in others))
        scores.append(link(links.match(match.match), score) if is_contest else "")
        undecided = "unfinished" if match.verdict == "unfinished" else "drawn" * is_contest
        outcomes.append("won" if match.winner == name else "lost" if match.winner else undecided)
    columns = [
        Column("Match", [link(links.match(each.match), each.match) for each in matches], "place"),
        Column("Against", rivals, "name", not any(rivals)),
        Column("Outcome", outcomes, "text", not any(outcomes)),
        Column("Score", scores, is_optional=not any(scores)),
        *(each for each in circumstance_columns(view, matches) if each.heading != "Rounds"),
    ]
    return table(f"season-{season.number}", columns)


def species_body(
    name: str,
    seasons: Sequence[Season],
    links: Mapping[int, Links],
    hrefs: Mapping[int, str],
    sources: bool,
) -> Html:
    """A contestant's page. `links` and `hrefs` are those of each season, by its number."""
    entered = [season for season in reversed(seasons) if name in season.matches]
    won = [season.name.lower() for season in reversed(entered) if name in season.champions]
    honours = (
        f"{counted(len(won), 'title')}: {', '.join(won)}." if len(seasons) > 1 else "Champion."
    )
    parts = {"Record": _record_table(name, entered, hrefs)}
    for season in entered:
        heading = f"Matches of {season.name.lower()}" if len(seasons) > 1 else "Matches"
        parts[heading] = _own_matches(name, season, links[season.number])
    if sources:
        texts = (folded(each.name, tag("pre", each.sources[name])) for each in entered)
        parts["Source"] = join(*texts) if len(seasons) > 1 else tag("pre", entered[0].sources[name])
    heading = tag("h1", swatch(entered[0].view.colours[name]), name)
    return join(tag("header", heading, tag("p", honours) if won else ""), sections(parts))
