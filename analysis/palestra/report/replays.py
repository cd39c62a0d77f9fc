"""Has the program write a site's replays, as many as fit a budget."""

import os
import subprocess
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..program import find_program
from .matches import leading_matches, replay_options, round_to_watch
from .seasons import Season

MEGABYTE = 1_000_000
# Each replay gets an even share of the budget, within these sizes. A smaller one has fewer frames.
SMALLEST_SHARE, LARGEST_SHARE = 500_000, 5_000_000
MOST_FAILURES = 5  # in one season: the program evidently cannot play its rounds

RoundName = tuple[int, int, int]  # season, match and number


def replay_path(season: int, match: int, number: int) -> str:
    return f"season-{season}/replay-{match}-{number}.html"


@dataclass(frozen=True)
class _Request:
    round: RoundName
    arguments: list[str]
    page: Path


def _requests(season: Season, folder: Path) -> Iterator[_Request]:
    """One round of each match, those between the best species first."""
    results = season.view.results
    for match in map(results.match, leading_matches(results, range(len(results.variants)))):
        if match.rounds == 0 or match.verdict == "error":
            continue
        number = round_to_watch(match, results.read_rounds(match.match, ["winner"])["winner"])
        name = season.number, match.match, number
        arguments = [os.path.abspath(match.file), *replay_options(season.view, match, number)]
        yield _Request(name, arguments, folder / replay_path(*name))


def write_replays(
    seasons: Sequence[Season], folder: Path, budget: float, sources: bool
) -> set[RoundName]:
    """The rounds whose replays it wrote, from the latest season back, in `budget` bytes."""
    if budget == 0:
        return set()
    program = find_program() or ""
    if not program:
        warnings.warn("the site has no replays, as `palestra` is not on the PATH to play them")
        return set()
    matches = sum(len(season.view.results.matches) for season in seasons)
    share = min(max(budget / max(matches, 1), SMALLEST_SHARE), LARGEST_SHARE, budget)
    options = ["--size", str(max(1, int(share / 1000))), *["--sources"] * sources]

    def play(request: _Request) -> subprocess.CompletedProcess[str]:
        command = [program, "replay", *request.arguments, *options, "--html", str(request.page)]
        return subprocess.run(command, capture_output=True, text=True, errors="replace")

    written: set[RoundName] = set()
    workers = os.cpu_count() or 1
    with ThreadPoolExecutor(workers) as pool:
        for season in reversed(seasons):
            requests, failures = _requests(season, folder), 0
            # Pages are counted in the order of asking, so the site is the same on any machine.
            while budget >= 0 and failures < MOST_FAILURES:
                if not (batch := list(islice(requests, 2 * workers))):
                    break
                for request, done in zip(batch, list(pool.map(play, batch))):
                    if done.returncode != 0:
                        failures += 1
                        what = "season {}, match {}, round {}".format(*request.round)
                        warnings.warn(f"there is no replay of {what}: {done.stderr.strip()}")
                    elif (budget := budget - request.page.stat().st_size) >= 0:
                        written.add(request.round)
                    else:
                        request.page.unlink()
    return written
