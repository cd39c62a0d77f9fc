"""The command `palestra-report`, which `palestra report` also runs."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ..file import ResultsError
from ..results import FilePath, Results, counting_order
from ..results import open as open_results
from ..version import VERSION
from .markup import GENERATOR
from .page import page
from .site import REPLAY_BUDGET, write_site

BAD_INPUT, INTERRUPTED = 2, 130


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(256)
    return not start or GENERATOR.encode() in start


def write_report(
    results: Results,
    path: FilePath,
    matches: Sequence[int] = (),
    variants: Sequence[int] = (),
    *,
    title: str | None = None,
    sources: bool = False,
) -> None:
    """Writes the page, in which those matches and variants can be opened, or else all of them.

    It holds the species' texts only with `sources`. It replaces an earlier report, and no other
    kind of file.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not _is_replaceable(target):
        raise ResultsError(path, "this exists and is not a report", "choose another name")
    unfinished = target.with_name(f".palestra-report-{os.getpid()}.tmp")
    try:
        file = unfinished.open("x", encoding="utf-8", errors="replace")
    except OSError as error:
        problem = f"this cannot be written ({error.strerror})"
        raise ResultsError(path, problem, "choose a folder that exists and is yours") from None
    try:
        with file:
            file.write(page(results, matches, variants, title, sources))
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="palestra-report",
        description="Writes one HTML page, or a site, about tournaments. Both work offline.",
        epilog="Exit status: 0 done, 2 bad input, 1 anything else.",
    )
    add = parser.add_argument
    add("results", nargs="+", metavar="OUT.h5", help="several are one run, or a site's seasons")
    add("-o", "--output", metavar="FILE", help="by default the first input's name with .html")
    add("--title", metavar="TEXT", help="the name of the page or site")
    add("--sources", action="store_true", help="publish the species' texts too")
    for name in ("match", "variant"):
        words = f"open only this {name} in the page, from 0; may be repeated"
        add(f"--{name}", type=int, action="append", default=[], metavar=name[0].upper(), help=words)
    add("--site", metavar="FOLDER", help="write a site there, with each file as a season")
    add("--pool", action="store_true", help="make one season of all the files, as for a job array")
    words = f"the most that a site's replays may take; {REPLAY_BUDGET} by default, and 0 for none"
    add("--replay-budget", type=float, metavar="MB", help=words)
    add("--version", action="version", version=f"%(prog)s {VERSION}")
    return parser


def _check_options(options: argparse.Namespace) -> None:
    if options.site is None:
        strays = {"--pool": options.pool, "--replay-budget": options.replay_budget is not None}
        problem, remedy = "this is for a site", "add --site FOLDER, or leave it out"
    else:
        strays = {"-o": options.output, "--match": options.match, "--variant": options.variant}
        problem, remedy = "this is for a single page", "leave out either it or --site"
    for name in filter(strays.get, strays):
        raise ResultsError(name, problem, remedy)
    if options.site == "":
        raise ResultsError("--site", "the folder's name is empty", "name a new or empty folder")


def _in_order_of_seasons(paths: list[str]) -> list[str]:
    """As given, but for a shell's pattern, which puts season-10 before season-2."""
    return sorted(paths, key=counting_order) if paths == sorted(paths) else paths


def _write(options: argparse.Namespace) -> str:
    """Says where."""
    _check_options(options)
    shown = {"title": options.title, "sources": options.sources}
    with open_results(options.results) as results, ExitStack() as files:
        paths = results.files["file"].tolist()
        if options.site is None:
            output = options.output or Path(paths[0]).with_suffix(".html")
            write_report(results, output, options.match, options.variant, **shown)
            return f"The report is in {output}"
        seasons = [results]
        if len(paths) > 1 and not options.pool:
            seasons = [files.enter_context(Results([each])) for each in _in_order_of_seasons(paths)]
        budget = REPLAY_BUDGET if options.replay_budget is None else options.replay_budget
        write_site(seasons, options.site, replay_budget=budget, **shown)
    return f"The site starts at {Path(options.site, 'index.html')}"


def _tell(kind: str, message: object) -> None:
    print(f"palestra-report: {kind}: {message}", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_intermixed_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _tell("warning", message)
            print(_write(options))
    except (ResultsError, OSError) as error:
        _tell("error", error)
        return BAD_INPUT if isinstance(error, ResultsError) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
