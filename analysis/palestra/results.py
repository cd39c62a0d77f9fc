"""One or more results files as tidy tables."""

import glob
import operator
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, SupportsIndex

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .file import ResultsError, ResultsFile, check_choice, stretches
from .outcomes import read_outcomes
from .ratings import RATING_COLUMNS, rate_again
from .variants import Variants

FilePath = str | os.PathLike[str]
Numbers = SupportsIndex | Iterable[SupportsIndex]

# An open file takes a descriptor and megabytes, and h5py closes each in a time that grows with all.
MOST_FILES_OPEN = 16
STANDING_COUNTS = (
    "matches_won matches_drawn matches_lost rounds_won rounds_lost rounds_void "
    "won_by_extinction won_by_cap"
).split()


def _paths(group: str, names: str) -> list[str]:
    return [f"{group}/{name}" for name in names.split()]


_ROUND_PATHS = {
    path.partition("/")[2]: path
    for path in _paths("rounds", "match number winner ending cycles first_cycle agent_cycles")
    + _paths("rounds", "seed digest key carry_in carry_out")
    + _paths("timing", "seconds rank played_now")
}


@dataclass(frozen=True)
class Match:
    """A row of `Results.matches`, with the rounds that each contestant won."""

    match: int
    variant: int
    replicate: int
    stage: int
    meeting: int
    winner: str | None
    verdict: str
    rounds: int
    file: str
    match_in_file: int
    wins: dict[str, int]


class Results:
    """What `palestra.open` returns. Each table is read when it is first asked for.

    Species go by name. A round goes by `match` (from 0) and `number` (from 1), as it does for
    `palestra replay`. With several files, match numbers run on from one to the next.
    """

    def __init__(self, paths: Sequence[str]) -> None:
        self._files = [ResultsFile(path, at < MOST_FILES_OPEN) for at, path in enumerate(paths)]
        self._first_matches = np.cumsum([0] + [file.match_count for file in self._files])
        self._variants = Variants(self._files)

    def close(self) -> None:
        for file in self._files:
            file.close()

    def __enter__(self) -> "Results":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        state = "" if self.complete else ", not complete"
        return f"<Results of {self.name}: {self._first_matches[-1]} matches{state}>"

    @property
    def name(self) -> str:
        more = len(self._files) - 1
        return self._files[0].path + (f" and {more} more" if more else "")

    @property
    def complete(self) -> bool:
        return all(file.attributes["complete"] for file in self._files)

    @cached_property
    def files(self) -> pd.DataFrame:
        """A row a file, with its attributes: the job and the versions that made it."""
        rows = [{"file": file.path, **file.attributes} for file in self._files]
        return pd.DataFrame(rows).astype({"complete": bool})

    @cached_property
    def species(self) -> pd.DataFrame:
        """A row a species. A name recurs only if files disagree on what it is."""
        paths = _paths("species", "name plant competes fingerprint source")
        table = self._gather(lambda file: file.table(paths))
        return table.drop_duplicates(["name", "fingerprint"], ignore_index=True)

    @cached_property
    def variants(self) -> pd.DataFrame:
        """A row a point of the sweep, or one row if there is none, with its match rule."""
        return self._variants.table()

    @cached_property
    def sweep(self) -> pd.DataFrame:
        """A row a variant and swept key."""
        return self._variants.sweep()

    @cached_property
    def matches(self) -> pd.DataFrame:
        def read(file: ResultsFile) -> pd.DataFrame:
            paths = _paths("matches", "variant replicate stage meeting winner verdict rounds")
            table = self._variants.renumber(file, file.table(paths))
            table.insert(0, "match", np.arange(len(table)))
            return table

        table = self._gather(read)
        firsts = np.repeat(self._first_matches[:-1], np.diff(self._first_matches))
        return table.assign(match_in_file=table["match"] - firsts)

    @cached_property
    def entries(self) -> pd.DataFrame:
        """A row a match and contestant."""
        return self._gather(lambda file: file.table(_paths("entries", "match species wins")))

    @cached_property
    def standings(self) -> pd.DataFrame:
        """A row a variant, replicate and contestant, in order of place."""
        names = "variant replicate place species rating rating_low rating_high "
        paths = _paths("standings", names + " ".join(STANDING_COUNTS))

        def read(file: ResultsFile) -> pd.DataFrame:
            table = file.table(paths)
            if not file.has_sound_ratings:
                table[RATING_COLUMNS] = rate_again(file)
            return self._variants.renumber(file, table)

        return self._gather(read)

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        """A row a round and species, with how it ended, its variant and the swept values."""
        return self._with_swept_values(self._gather(read_outcomes))

    @cached_property
    def statistics(self) -> pd.DataFrame:
        """A row a sample and species, with its variant, replicate and the swept values."""
        return self.read_list("statistics")

    @cached_property
    def statistics_legend(self) -> pd.DataFrame:
        """The name, unit and meaning of each of the world's own columns of `statistics`."""
        table = self._gather(lambda file: file.optional_table("statistics_legend"))
        return table.drop(columns="file").drop_duplicates("name", ignore_index=True)

    def has(self, table: str) -> bool:
        """Whether any of the files holds that table."""
        return any(file.has(table) for file in self._files)

    def read_founders(self) -> pd.DataFrame:
        """The first design of each variant and species, written as in `genomes`."""

        def read(file: ResultsFile) -> pd.DataFrame:
            table = file.optional_table("founders").assign(replicate=0)
            return self._variants.renumber(file, table) if len(table) else table

        return self._gather(read).drop(columns="replicate")

    def read_list(self, name: str, match: int | None = None) -> pd.DataFrame:
        """`statistics`, `genomes` or `lineage` as it is stored, for one match or for all."""
        check_choice(self.name, "list", name, ("statistics", "genomes", "lineage"))
        if match is None:
            table = self._gather(lambda file: file.with_round_numbers(file.optional_table(name)))
        else:
            index, row = self._locate(match)
            file = self._files[index]
            table = self._label(index, file.with_round_numbers(file.optional_table(name, row)))
        return self._with_swept_values(table)

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """A row a round, with its timing. `read_rounds` reads less."""
        return self.read_rounds()

    @cached_property
    def fouls(self) -> pd.DataFrame:
        return self._gather(lambda file: file.with_round_numbers(file.optional_table("fouls")))

    @cached_property
    def notes(self) -> pd.DataFrame:
        """Why rounds were void, or what went wrong in them."""
        return self._gather(lambda file: file.with_round_numbers(file.optional_table("notes")))

    @cached_property
    def vocabulary(self) -> pd.DataFrame:
        """A row a file and term, with its world's word for it. Files of release 0.1.0 have none."""
        return self._gather(lambda file: file.optional_table("vocabulary"))

    def match(self, match: int) -> Match:
        self._locate(match)
        row = {name: column.item(match) for name, column in self._match_columns.items()}
        if pd.isna(row["winner"]):
            row["winner"] = None
        matches, species, wins = self._entry_columns
        sides = slice(*matches.searchsorted([match, match + 1]))
        return Match(**row, wins=dict(zip(species[sides], wins[sides].tolist())))

    def matches_of(self, *names: str) -> pd.DataFrame:
        """The rows of `matches` in which all those species took part."""
        found = self.matches
        for name in names:
            if name not in self.species["name"].tolist():
                raise ResultsError(self.name, f"there is no species {name!r}", "see `species`")
            played = self.entries.loc[self.entries["species"] == name, "match"]
            found = found[found["match"].isin(played)]
        return found

    def variant(self, variant: int) -> pd.Series:
        """A row of `variants`."""
        self._check_number("variant", variant, len(self.variants))
        return self.variants.loc[variant]

    def read_rounds(
        self, match: int | None = None, columns: Iterable[str] | None = None
    ) -> pd.DataFrame:
        """`rounds` for one match only, or with some columns only."""
        if isinstance(columns, str):
            columns = [columns]
        names = list(_ROUND_PATHS if columns is None else columns)
        for name in names:
            check_choice(self.name, "column", name, _ROUND_PATHS)
        paths = [_ROUND_PATHS[name] for name in names]
        if match is None:
            return self._gather(lambda file: file.table(paths))
        index, row = self._locate(match)
        file = self._files[index]
        return self._label(index, file.table(paths, [slice(*file.first_rounds[[row, row + 1]])]))

    def traces(self, match: Numbers | None = 0, round: Numbers | None = None) -> pd.DataFrame:
        """Population and energy over time. Each argument is one number, some, or None for all."""
        matches = range(self._first_matches[-1]) if match is None else _numbers(match).tolist()
        numbers = None if round is None else _numbers(round)
        tables = [self._match_traces(each, numbers) for each in matches]
        return self._with_seasons(_end_to_end(tables or [self._match_traces(0, _numbers([]))]))

    def _match_traces(self, match: int, numbers: NDArray[Any] | None) -> pd.DataFrame:
        index, row = self._locate(match)
        file = self._files[index]
        first, end = file.first_rounds[[row, row + 1]]
        if numbers is None:
            numbers = np.arange(1, end - first + 1)
        for number in numbers[(numbers < 1) | (numbers > end - first)]:
            remedy = f"it has {end - first}, numbered from 1"
            raise ResultsError(self.name, f"there is no round {number} in match {match}", remedy)
        rounds = stretches(first + numbers - 1, np.ones_like(numbers))
        samples = stretches(
            file.column("rounds/trace_offset", rounds), file.column("rounds/trace_rows", rounds)
        )
        table = file.table(_paths("traces", "round cycle species population energy"), samples)
        return self._label(index, file.with_round_numbers(table))

    def _with_seasons(self, table: pd.DataFrame) -> pd.DataFrame:
        """Adds the variant and replicate of each row's match."""
        matches = table["match"].to_numpy()
        names = ("variant", "replicate")
        return table.assign(**{name: self._match_columns[name][matches] for name in names})

    def _with_swept_values(self, table: pd.DataFrame) -> pd.DataFrame:
        table = self._with_seasons(table)
        for key, rows in self.sweep.groupby("key", sort=False):
            values = [tomllib.loads(f"value = {text}")["value"] for text in rows["value"]]
            table[key] = table["variant"].map(pd.Series(values, index=rows["variant"]))
        return table

    # Picking a row from arrays is far quicker than from a DataFrame. The caller may have sorted
    # the tables, or added to them.
    @cached_property
    def _match_columns(self) -> dict[str, NDArray[Any]]:
        table = self.matches.sort_index()
        names = [field.name for field in fields(Match) if field.name != "wins"]
        return {name: table[name].to_numpy() for name in names}

    @cached_property
    def _entry_columns(self) -> list[NDArray[Any]]:
        table = self.entries.sort_index()
        return [table[name].to_numpy() for name in ("match", "species", "wins")]

    def _check_number(self, kind: str, number: int, count: int) -> None:
        if not 0 <= operator.index(number) < count:
            remedy = f"they are numbered from 0 to {count - 1}"
            raise ResultsError(self.name, f"there is no {kind} {number}", remedy)

    def _locate(self, match: int) -> tuple[int, int]:
        """Which file holds a match, and in which row."""
        self._check_number("match", match, self._first_matches[-1])
        index = int(np.searchsorted(self._first_matches, match, side="right")) - 1
        return index, match - self._first_matches[index]

    def _label(self, index: int, table: pd.DataFrame) -> pd.DataFrame:
        if "match" in table:
            table["match"] = table["match"] + self._first_matches[index]
        table["file"] = self._files[index].path
        return table

    def _gather(self, read: Callable[[ResultsFile], pd.DataFrame]) -> pd.DataFrame:
        return _end_to_end([self._label(at, read(file)) for at, file in enumerate(self._files)])


def _end_to_end(tables: list[pd.DataFrame]) -> pd.DataFrame:
    filled = [table for table in tables if len(table)] or tables[:1]
    return filled[0] if len(filled) == 1 else pd.concat(filled, ignore_index=True)


def _numbers(asked: Numbers) -> NDArray[Any]:
    some = asked if isinstance(asked, Iterable) else [asked]
    return np.asarray(np.unique(np.fromiter(map(operator.index, some), int)))


def counting_order(name: str) -> str:
    """A key that sorts season-2 before season-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _expand(path: FilePath) -> list[str]:
    name = os.path.expanduser(path)
    return [name] if os.path.exists(name) else sorted(glob.glob(name), key=counting_order) or [name]


def open(*paths: FilePath | Iterable[FilePath]) -> Results:
    """Opens results files, given as paths, patterns like "seed-*.h5" or lists of either.

    Raises ResultsError for one that is missing, not ours, cut short or from a newer release.
    """
    groups = [[each] if isinstance(each, (str, os.PathLike)) else each for each in paths]
    names = [name for group in groups for path in group for name in _expand(path)]
    if not names:
        raise ResultsError("palestra.open", "no file was given", "give at least one path")
    return Results(list(dict.fromkeys(names)))
