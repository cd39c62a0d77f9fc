"""The `palestra-report` command."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from ..file import ResultsError
from ..results import FilePath, Results
from ..results import open as open_results
from ..version import VERSION
from .page import GENERATOR, MOST_MATCHES_DRAWN, MOST_VARIANTS_DRAWN, page

BAD_INPUT, INTERRUPTED = 2, 130


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(256)
    return not start or GENERATOR.encode() in start


def write_report(
    results: Results, path: FilePath, matches: Sequence[int] = (), variants: Sequence[int] = ()
) -> None:
    """Writes the page, with plots of those matches and variants or else of the leading ones.

    It replaces an earlier report, and no other kind of file.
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
            file.write(page(results, matches, variants))
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="palestra-report",
        description="Writes one HTML page, which works offline, about a tournament's results.",
        epilog="Exit status: 0 done, 2 bad input, 1 anything else.",
    )
    parser.add_argument("results", nargs="+", metavar="OUT.h5", help="several are read as one run")
    parser.add_argument(
        "-o", "--output", metavar="REPORT.html", help="by default the first input's name with .html"
    )
    for name, default in (
        ("match", f"{MOST_MATCHES_DRAWN} among the best species"),
        ("variant", f"{MOST_VARIANTS_DRAWN}, evenly spaced"),
    ):
        parser.add_argument(
            f"--{name}",
            type=int,
            action="append",
            default=[],
            metavar=name[0].upper(),
            help=f"a {name} to plot, from 0; may be repeated; by default {default}",
        )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    return parser


def _tell(kind: str, message: object) -> None:
    print(f"palestra-report: {kind}: {message}", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _tell("warning", message)
            with open_results(options.results) as results:
                output = options.output or Path(results.files["file"][0]).with_suffix(".html")
                write_report(results, output, options.match, options.variant)
    except (ResultsError, OSError) as error:
        _tell("error", error)
        return BAD_INPUT if isinstance(error, ResultsError) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    print(f"The report is in {output}")
    return 0
