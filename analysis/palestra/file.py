"""The package's one door to HDF5: checks one results file and reads rows of its tables."""

import os
import warnings
import weakref
import zlib
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO

import h5py
import numpy as np
import pandas as pd
from numpy.typing import NDArray

FORMAT_VERSION = 1
ATTRIBUTES = "world format seed replicates complete palestra_version engine_signature job".split()
FLAGS = {"plant", "competes", "played_now"}
# These exist only when they have rows, so the types of their columns are given here.
OPTIONAL_TABLES: dict[str, dict[str, type]] = {
    "sweep": {"variant": int, "key": object, "value": object, "number": float},
    "fouls": {"round": int, "species": object, "cycle": int, "act": object},
    "notes": {"round": int, "text": object},
    "vocabulary": {"term": object, "word": object},
    "statistics": {"round": int, "cycle": int, "species": object},
    "statistics_legend": {"name": object, "unit": object, "meaning": object},
    "genomes": {"round": int, "species": object, "count": int, "source": object},
    "founders": {"variant": int, "species": object, "source": object},
    "lineage": {
        **{"round": int, "species": object, "id": int, "parent": int, "first_cycle": int},
        **{"mutation": object, "living": int, "descendants": int},
        **{"kept_start": int, "kept_end": int, "text": object},
    },
    "signature": {"name": object, "digest": int},
}
ALL_ROWS = (slice(None),)
SEAL_MARK = b"PalestraSeal"
SEAL_BYTES, SEAL_BLOCK = len(SEAL_MARK) + 4, 1 << 16


class ResultsError(ValueError):
    """A file that cannot be read, or a request for something that it does not hold."""

    def __init__(self, where: object, problem: str, remedy: str) -> None:
        super().__init__(where, problem, remedy)

    def __str__(self) -> str:
        return "{}: {}; {}".format(*self.args)


def check_choice(where: object, kind: str, choice: object, choices: Collection[str]) -> None:
    if choice not in choices:
        remedy = "choose from " + ", ".join(choices)
        raise ResultsError(where, f"there is no {kind} {choice!r}", remedy)


def _text(value: Any) -> Any:
    """Stray bytes in a species' text must not stop a table from being printed or saved."""
    if isinstance(value, str):
        value = value.encode(errors="surrogateescape")
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def _words(column: NDArray[Any]) -> NDArray[Any]:
    """Decodes each different word once: a million rows hold only a few."""
    words = np.empty(len(column), object)
    left = np.ones(len(column), bool)
    while left.any():
        same = column == column[left.argmax()]
        words[same] = _text(column[left.argmax()])
        left &= ~same
    return words


def _has_broken_seal(stream: BinaryIO, size: int) -> bool:
    """HDF5 believes what it reads, so this comes first. docs/results.md describes the seal."""
    end = max(size - SEAL_BYTES, 0)
    stream.seek(end)
    seal = stream.read()
    stream.seek(0)
    if not seal.startswith(SEAL_MARK):
        start = stream.read(48)
        own_end = int.from_bytes(start[40:] if start[8:9] == b"\0" else start[28:36], "little")
        return start.startswith(b"\x89HDF") and 0 < size - own_end <= SEAL_BYTES
    checksum = 0
    for offset in range(0, end, SEAL_BLOCK):
        checksum = zlib.crc32(stream.read(min(SEAL_BLOCK, end - offset)), checksum)
    return seal != SEAL_MARK + checksum.to_bytes(4, "little")


class ResultsFile:
    """A file whose tables agree with each other even if a resumed run replaces it.

    One that stays open goes on being read as it was. Any other is opened for each read, and refused
    if it has changed.
    """

    def __init__(self, path: str, stays_open: bool) -> None:
        self.path = path
        self._location = os.path.join(os.getcwd(), path)
        self._stays_open = stays_open
        self._stamp: tuple[int, int] | None = None
        self._file: Any = None
        self._columns: dict[str, h5py.Dataset] = {}
        self._handles = ExitStack()
        self.close = weakref.finalize(self, self._handles.close)
        try:
            with self._guarded():
                self._read_header()
        except ResultsError:
            self.close()
            raise
        if os.path.exists(path + ".journal"):
            warnings.warn(f"{path}: a later run has a journal beside it, which is not read")

    def _foreign(self) -> ResultsError:
        remedy = "results come from `palestra run` or `palestra fight`"
        return ResultsError(self.path, "this is not a Palestra results file", remedy)

    def _open(self) -> None:
        self._check_exists()
        if not os.path.isfile(self._location):
            raise self._foreign()
        try:
            stream = self._handles.enter_context(open(self._location, "rb"))
        except OSError as error:
            raise ResultsError(self.path, "this file cannot be read", str(error.strerror)) from None
        status = os.fstat(stream.fileno())
        stamp = (status.st_size, status.st_mtime_ns)
        if self._stamp not in (None, stamp):
            raise ResultsError(self.path, "this file has changed", "open it again")
        if self._stamp is None and _has_broken_seal(stream, status.st_size):
            raise ValueError("its checksum does not agree")
        self._stamp = stamp
        stream.seek(0)
        if stream.read(4) != b"\x89HDF":
            raise self._foreign()
        # Given a stream, HDF5 takes no lock, which some cluster file systems would refuse.
        self._file = self._handles.enter_context(h5py.File(stream, "r"))

    def _put_away(self) -> None:
        self._columns.clear()
        self._file = None
        self._handles.close()

    def _read_header(self) -> None:
        stored = self._file.attrs
        if "format_version" not in stored or "palestra_version" not in stored:
            raise self._foreign()
        if stored["format_version"] > FORMAT_VERSION:
            raise ResultsError(
                self.path,
                f"this file has the newer format_version {stored['format_version']}, "
                f"and this release reads up to {FORMAT_VERSION}",
                "open it with a newer Palestra",
            )
        self.attributes = {name: _text(stored[name]) for name in ATTRIBUTES}
        # The first release's intervals do not hold after a clean sweep or an early stop.
        self.has_sound_ratings = "ratings_version" in stored
        # Of the worlds whose files may not say, only parchís has none.
        usual = self.attributes["world"] != "parchis"
        self.has_populations = bool(stored.get("populations", usual))
        # Row -1, which is nobody, finds the None.
        self._names = np.append(self.column("species/name"), np.array([None]))
        # Rounds are stored match by match. The last item is the number of rounds.
        self.first_rounds = np.append(0, self.column("matches/rounds").cumsum())
        if self.first_rounds[-1] != len(self._file["rounds/match"]):
            raise ValueError("its matches and rounds disagree")

    def _check_exists(self) -> None:
        if os.path.exists(self._location):
            return
        if os.path.exists(self._location + ".journal"):
            raise ResultsError(
                self.path,
                "only its journal exists so far, as the run is still going or was killed",
                "`palestra show` reads that, and the same run again writes the file",
            )
        raise ResultsError(self.path, "there is no such file", "check the path")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        if not self.close.alive:
            raise ResultsError(self.path, "this file has been closed", "open it again")
        was_open = self._file is not None
        try:
            if not was_open:
                self._open()
            yield
        except ResultsError:
            raise
        except (OSError, LookupError, ValueError, TypeError, RuntimeError, OverflowError) as error:
            raise ResultsError(
                self.path,
                f"this file is cut short or damaged ({error})",
                "copy it again, or play its job again",
            ) from error
        finally:
            if not (was_open or self._stays_open):
                self._put_away()

    @property
    def match_count(self) -> int:
        return len(self.first_rounds) - 1

    def column(self, path: str, rows: Sequence[slice] = ALL_ROWS) -> NDArray[Any]:
        """Some stretches of a column end to end, with text decoded and species named."""
        with self._guarded():
            if path not in self._columns:
                self._columns[path] = self._file[path]  # kept for the chunks that it caches
            pieces = [self._columns[path][stretch] for stretch in rows or [slice(0, 0)]]
            values: NDArray[Any] = pieces[0] if len(pieces) == 1 else np.concatenate(pieces)
            name = path.rpartition("/")[2]
            if name in ("species", "winner"):
                return self._names.take(values)
            if values.dtype.kind == "S":
                return _words(values)
            if values.dtype.kind == "O":
                return np.array([_text(value) for value in values], object)
            return values.astype(bool) if name in FLAGS else values

    def table(self, paths: Sequence[str], rows: Sequence[slice] = ALL_ROWS) -> pd.DataFrame:
        with self._guarded():
            columns = {path.rpartition("/")[2]: self.column(path, rows) for path in paths}
            return pd.DataFrame(columns, copy=False)

    def has(self, group: str) -> bool:
        with self._guarded():
            return group in self._file

    def optional_table(self, group: str, match: int | None = None) -> pd.DataFrame:
        """All of it, or the rows of one match from a table that is in order of round."""
        kinds = OPTIONAL_TABLES[group]
        if not self.has(group):
            return pd.DataFrame({name: np.empty(0, kind) for name, kind in kinds.items()})
        names = list(kinds)
        if group == "statistics":
            names += self.column("statistics_legend/name").tolist()
        rows: Sequence[slice] = ALL_ROWS
        if match is not None:
            with self._guarded():
                rounds = self._file[f"{group}/round"]
                rows = [slice(*(bisect_left(rounds, at) for at in self.first_rounds[match:][:2]))]
        return self.table([f"{group}/{name}" for name in names], rows)

    def with_round_numbers(self, table: pd.DataFrame) -> pd.DataFrame:
        """Replaces `round`, a row of /rounds, by its match and its number in the match."""
        rows = table.pop("round").to_numpy()
        matches = np.searchsorted(self.first_rounds, rows, side="right") - 1
        table.insert(0, "match", matches)
        table.insert(1, "number", rows - self.first_rounds[matches] + 1)
        return table


def stretches(starts: NDArray[Any], lengths: NDArray[Any]) -> list[slice]:
    """Slices for those rows, with neighbours joined so that they take one read."""
    if len(starts) == 0:
        return []
    ends = starts + lengths
    gaps = starts[1:] != ends[:-1]
    firsts, lasts = starts[np.append(True, gaps)], ends[np.append(gaps, True)]
    return [slice(first, last) for first, last in zip(firsts.tolist(), lasts.tolist())]
