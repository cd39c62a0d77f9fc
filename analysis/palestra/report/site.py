"""A static site about the seasons of a league."""

import hashlib
import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from ..colours import deal_colours
from ..evolution import is_evolution
from ..file import ResultsError
from ..results import FilePath, Results
from .folder import site_draft
from .markup import Html, assets, document, join, link, note, sections, separated, tag
from .matches import match_panel, match_table, match_title
from .page import tournament_sections, usual_variants
from .record import footer
from .replays import MEGABYTE, RoundName, replay_path, write_replays
from .seasons import Season, champions_table, history_table, species_body
from .sentences import counted, headline
from .tournament import header
from .view import Links, View

REPLAY_BUDGET = 50  # megabytes
MATCHES_A_LIST = 5000
MOST_MATCHES_INLINE = 200  # a season with more lists them on pages of their own
LONGEST_STEM = 40


@cache
def species_path(name: str) -> str:
    """Safe in any address and on any file system, and the same whoever else has entered."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", letters))[:LONGEST_STEM].rstrip("-") or "species"
    return f"species/{stem}-{hashlib.sha256(name.encode()).hexdigest()[:10]}.html"


def _season_path(season: Season, page: str = "index") -> str:
    return f"season-{season.number}/{page}.html"


class _Site:
    def __init__(self, seasons: Sequence[Season], folder: Path, title: str | None) -> None:
        self._seasons, self._folder, self._title = seasons, folder, title
        self._contestants = {name for season in seasons for name in season.matches}
        self._has_history = len(seasons) > 1
        self._replays: set[RoundName] = set()

    def write(self, replay_budget: float, sources: bool) -> None:
        for name in ["species", *(f"season-{season.number}" for season in self._seasons)]:
            (self._folder / name).mkdir()
        for suffix in ("css", "js"):
            (self._folder / f"site.{suffix}").write_text(assets(suffix), encoding="utf-8")
        budget = replay_budget * MEGABYTE
        self._replays = write_replays(self._seasons, self._folder, budget, sources)
        self._write_front_page(replay_budget)
        for season in self._seasons:
            self._write_season(season)
            self._write_matches(season)
        links = {season.number: self._links(season, "../") for season in self._seasons}
        for name in self._contestants:
            body = species_body(name, self._seasons, links, self._hrefs("../"), sources)
            self._write(species_path(name), name, body)
        if self._has_history:
            self._write_history()

    def _links(self, season: Season, root: str) -> Links:
        def replay(match: int, number: int) -> str | None:
            name = season.number, match, number
            return root + replay_path(*name) if name in self._replays else None

        return Links(
            lambda match: root + _season_path(season, f"match-{match}"),
            lambda name: root + species_path(name) if name in self._contestants else None,
            replay,
        )

    def _hrefs(self, root: str) -> dict[int, str]:
        return {season.number: root + _season_path(season) for season in self._seasons}

    def _write(self, path: str, title: str, body: Html, season: Season | None = None) -> None:
        root = "../" * path.count("/")
        shown = season or self._seasons[-1]
        ways = {"index.html": self._title or "Front page"}
        if self._has_history:
            ways["history.html"] = "History"
        ways[_season_path(shown)] = shown.name
        ways[_season_path(shown, "matches-1")] = "All matches"
        menu = (link(root + href, text) for href, text in ways.items())
        whole = join(tag("nav", *menu, class_="site", aria_label="The site"), body, footer())
        titles = dict.fromkeys(filter(None, [title, self._title]))
        page = document(" · ".join(titles), whole, root)
        (self._folder / path).write_text(page, encoding="utf-8", errors="replace")

    def _season_sections(self, season: Season, root: str) -> dict[str, Html]:
        view, links = season.view, self._links(season, root)
        count = len(view.results.matches)
        if count == 1:
            matches = match_panel(view, links, view.results.match(0))
        elif count <= MOST_MATCHES_INLINE:
            matches = match_table(view, links, range(count))
        else:
            everything = link(root + _season_path(season, "matches-1"), f"All {count:,} matches")
            matches = tag("p", everything, ". Each species' page also lists its own.")
        return tournament_sections(view, links, usual_variants(view.results), matches)

    def _write_front_page(self, replay_budget: float) -> None:
        latest = self._seasons[-1]
        parts = self._season_sections(latest, "")
        title = self._title
        if self._has_history:
            title = f"{title}, {latest.name.lower()}" if title else latest.name
            champions = champions_table(self._seasons, self._links(latest, ""), self._hrefs(""))
            history = note(link("history.html", "Every species' places, season by season"))
            parts = {"Champions": join(champions, history), **parts}
        matches = sum(len(season.view.results.matches) for season in self._seasons)
        replays = note(
            f"{len(self._replays):,} of the site's {counted(matches, 'match', 'matches')} can be "
            f"watched, within a budget of {replay_budget:g} MB for replays."
        )
        body = join(header(latest.view, title), replays if self._replays else "", sections(parts))
        self._write("index.html", self._title or headline(latest.view.results), body)

    def _write_season(self, season: Season) -> None:
        title = season.name if self._has_history else self._title
        body = join(header(season.view, title), sections(self._season_sections(season, "../")))
        self._write(_season_path(season), season.name, body, season)

    def _write_matches(self, season: Season) -> None:
        view, links = season.view, self._links(season, "../")
        numbers = range(len(view.results.matches))
        of_season = f" of {season.name.lower()}" if self._has_history else ""
        firsts = range(0, max(len(numbers), 1), MATCHES_A_LIST)
        lists = {page: numbers[first:][:MATCHES_A_LIST] for page, first in enumerate(firsts, 1)}
        for page, listed in lists.items():
            ways = (
                link(None if other == page else f"matches-{other}.html", f"from {each.start:,}")
                for other, each in lists.items()
            )
            others = note("Matches ", separated(", ", ways), ".") if len(lists) > 1 else ""
            title = f"Matches{of_season}"
            body = join(tag("h1", title), others, match_table(view, links, listed))
            self._write(_season_path(season, f"matches-{page}"), title, body, season)
        for match in map(view.results.match, numbers):
            title = match_title(view, match)
            sides = separated(" · ", (view.name(name, links) for name in match.wins))
            body = join(tag("h1", title), tag("p", sides), match_panel(view, links, match))
            self._write(_season_path(season, f"match-{match.match}"), title, body, season)

    def _write_history(self) -> None:
        links = self._links(self._seasons[-1], "")
        parts = {
            "Champions": champions_table(self._seasons, links, self._hrefs("")),
            "Places": history_table(self._seasons, links),
        }
        self._write("history.html", "History", join(tag("h1", "History"), sections(parts)))


def write_site(
    seasons: Sequence[Results],
    folder: FilePath,
    *,
    title: str | None = None,
    sources: bool = False,
    replay_budget: float = REPLAY_BUDGET,
) -> None:
    """Writes a site about the seasons, oldest first, with replays of at most so many megabytes.

    It replaces an earlier site in the folder, and leaves any other file there alone.
    """
    if not seasons:
        raise ResultsError(folder, "a site needs a season", "give at least one")
    for search in filter(is_evolution, seasons):
        raise ResultsError(search.name, "a search is no season", "write its report, with no --site")
    if not 0 <= replay_budget < math.inf:
        problem = f"replays cannot take {replay_budget:g} MB"
        raise ResultsError(folder, problem, "give a number of megabytes, or 0 for no replays")
    with site_draft(folder) as draft:
        colours = deal_colours(pd.concat([results.species for results in seasons]))
        numbered = [Season(number, View(each, colours)) for number, each in enumerate(seasons, 1)]
        _Site(numbered, draft, title).write(replay_budget, sources)
