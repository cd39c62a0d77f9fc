"""Starts the program on a job, and follows it by its JSON progress."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .program import find_program
from .results import FilePath, Results, open

Job = FilePath | Mapping[str, Any]
Event = dict[str, Any]

STOPPED, BAD_INPUT = 75, 2
BAR_WIDTH = 30


class RunError(RuntimeError):
    """The program failed, or could not be started. The text is its own message."""


class JobError(RunError, ValueError):
    """The job or an option was refused, before any work."""


class Range(NamedTuple):
    low: float
    likely: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """What `palestra run --estimate` prints."""

    rounds: Range
    core_hours: Range
    longest_round_seconds: Range
    memory_bytes: Range
    file_bytes: Range
    ranks: int
    seconds_on_ranks: Range
    sbatch: str
    cautions: list[str]


def _toml(value: Any) -> str:
    """A value on one line. JSON spells texts, numbers and flags as TOML does."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(_lines(value)) + "}"
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def _lines(table: Mapping[str, Any]) -> list[str]:
    return [f"{_toml(str(key))} = {_toml(value)}" for key, value in table.items()]


@contextmanager
def _job_file(job: Job) -> Iterator[str]:
    """The paths in a dict start from the working folder, so its file is written there."""
    if not isinstance(job, Mapping):
        yield os.path.abspath(os.path.expanduser(job))
        return
    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8", dir=".", prefix=".palestra-job-", suffix=".toml"
    ) as file:
        file.write("\n".join(_lines(job)) + "\n")
        file.flush()
        yield file.name


def _command(job: str, settings: Mapping[str, Any] | None, ranks: int | None) -> list[str]:
    program = find_program()
    if program is None:
        raise RunError("there is no `palestra` on the PATH; install it, or set PALESTRA_PROGRAM")
    words = [program, "run", job, "--progress", "json"]
    for key, value in (settings or {}).items():
        words += ["--set", f"{key}={_toml(value)}"]
    if ranks is None:
        return words
    if shutil.which("mpirun") is None:
        raise RunError("there is no `mpirun` on the PATH; install Open MPI, or leave ranks out")
    return ["mpirun", "-np", str(ranks), *words]


def _message(event: Event) -> str:
    place = ":".join(str(event[part]) for part in ("file", "line") if event[part])
    return "; ".join(filter(None, [f"{place}: " * bool(place) + event["message"], event["remedy"]]))


def _draw(event: Event) -> None:
    """A carriage return redraws the line in a terminal and in a notebook alike."""
    bar = "#" * round(BAR_WIDTH * event["fraction"])
    line = f"[{bar:.<{BAR_WIDTH}}] {event['fraction']:4.0%}  {event['rounds_played']:,} rounds"
    if event["seconds_left"] is not None:
        line += f", about {event['seconds_left']:,.0f} s left"
    print(f"\r{line:<78}", end="", file=sys.stderr, flush=True)


class _Listener:
    """Takes in what the program writes to standard error."""

    def __init__(self, progress: bool) -> None:
        self.progress = progress
        self.last: dict[str, Event] = {}
        self.errors: list[str] = []
        self.notices: list[str] = []
        self.strays: list[str] = []  # a launcher's words, or the system's

    def hear(self, line: str) -> None:
        if not line.startswith('{"event":'):
            self.strays.append(line.rstrip())
            return
        event = json.loads(line)
        self.last[event["event"]] = event
        if event["event"] == "progress" and self.progress:
            _draw(event)
        elif "message" in event:
            (self.errors if event["event"] == "error" else self.notices).append(_message(event))


def _follow(words: Sequence[str], progress: bool | None) -> dict[str, Event]:
    """Returns the last event of each kind. The first interrupt is a clean stop, the next is not."""
    is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    listener = _Listener(is_watched if progress is None else progress)
    # In a session of its own it does not get the terminal's Ctrl-C, on which mpirun would kill it.
    with subprocess.Popen(
        words,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as process:
        assert process.stderr is not None
        try:
            try:
                for line in process.stderr:
                    listener.hear(line)
            except KeyboardInterrupt:
                process.send_signal(signal.SIGUSR1)
                for line in process.stderr:
                    listener.hear(line)
                raise
        except BaseException:
            process.terminate()
            raise
        finally:
            if listener.progress and "progress" in listener.last:
                print("\r" + " " * 78 + "\r", end="", file=sys.stderr, flush=True)
    for notice in listener.notices:
        warnings.warn(notice, stacklevel=3)
    status = listener.last.get("outcome", {}).get("status", process.returncode)
    if status not in (0, STOPPED):
        message = "\n".join(listener.errors or listener.strays) or f"it ended with status {status}"
        raise (JobError if status == BAD_INPUT else RunError)(message)
    return listener.last


def _options(output: FilePath | None, options: Mapping[str, Any]) -> list[str]:
    words = [] if output is None else [f"--output={os.path.expanduser(output)}"]
    for name, value in options.items():
        option = "--" + name.replace("_", "-")
        for each in value if isinstance(value, (list, tuple)) else [value]:
            if each is not None and each is not False:
                words.append(option if each is True else f"{option}={each}")
    return words


def run(
    job: Job,
    output: FilePath,
    set: Mapping[str, Any] | None = None,
    ranks: int | None = None,
    *,
    progress: bool | None = None,
    **options: Any,
) -> Results:
    """Plays a job file, or a dict of the same shape, and opens the results.

    `set` is as --set, and other keywords are as the program's options: `threads=4, fresh=True`.
    With `ranks` it runs under mpirun. Bad input raises JobError. An interrupt stops the run
    cleanly and is then raised; the same call goes on from there.
    """
    with _job_file(job) as path:
        events = _follow(_command(path, set, ranks) + _options(output, options), progress)
    if "output" not in events.get("outcome", {}):
        raise RunError("the run stopped before play began, and wrote nothing")
    return open(Path(output))


def estimate(
    job: Job, output: FilePath | None = None, set: Mapping[str, Any] | None = None, **options: Any
) -> Estimate:
    """What the job would cost, less what `output` holds already. It takes up to half a minute."""
    with _job_file(job) as path:
        words = [*_command(path, set, None), "--estimate", *_options(output, options)]
        event = _follow(words, False).get("estimate")
    if event is None:
        raise RunError("the pilot was stopped")
    del event["event"]
    return Estimate(**{k: Range(**v) if isinstance(v, dict) else v for k, v in event.items()})
