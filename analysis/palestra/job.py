"""Reads the `job` attribute, which is TOML with every text written on one line."""

import tomllib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

# How the program writes the characters of a text that TOML does not take as they are.
_ESCAPES = {code: f"\\u{code:04X}" for code in [*range(32), 127]}
_ESCAPES |= {ord("\n"): "\\n", ord('"'): '\\"', ord("\\"): "\\\\"}


class _Numeral(str):
    """A real number, kept as the job spells it."""


def _spelt(value: object) -> str:
    """A value as the program writes it, in a job and in the values of a sweep."""
    if isinstance(value, list):
        return "[" + ", ".join(map(_spelt, value)) + "]"
    if isinstance(value, (int, _Numeral)):
        return str(value).lower()
    return '"' + str(value).translate(_ESCAPES) + '"'


def _flattened(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flattened(f"{name}.{key}", item)
    else:
        yield name, _spelt(value)


@lru_cache(maxsize=16)
def _settings(tables: str) -> dict[str, str]:
    parsed = tomllib.loads(tables, parse_float=_Numeral)
    parsed.pop("sweep", None)
    parsed.get("tournament", {}).pop("replicates", None)
    return dict(item for name, table in parsed.items() for item in _flattened(name, table))


def split_job(job: str) -> tuple[str, str]:
    """The tables of settings, and then the changes and species, which may be many megabytes."""
    head, mark, rest = job.partition("\n[[")
    return head, mark + rest


def job_settings(job: str) -> dict[str, str]:
    """TOML values under keys like `world.width`, less those that only say how often to play."""
    # Without the seed, which comes before the tables, all the files of a job array parse as one.
    _, mark, tables = split_job(job)[0].partition("\n[")
    return dict(_settings(mark + tables))
