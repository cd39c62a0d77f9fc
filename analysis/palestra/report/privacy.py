"""What a page may say of a job and its files: no species' source, and no path.

Every text of a results file that could hold either passes through here on its way to a page.
"""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

import pandas as pd

from ..results import Results

# The folders of an absolute path, wherever it stands in a message.
FOLDERS = re.compile(r"""(?<![^\s"'`(=:])(?:~|\.\.?)?/(?:[^/\n"'`:]+/)+""")
# The details of these only number the genes or rules that were moved.
OPERATORS_BY_PLACE = {"graft", "replace", "cross", "delete", "prune"}


def change_text(operator: str, detail: str, sources: bool) -> str:
    """A change that `evolve` made, with a detail that quotes the species only for `sources`."""
    return f"{operator}: {detail}" if sources or operator in OPERATORS_BY_PLACE else operator


def without_folders(message: str) -> str:
    return FOLDERS.sub("", message)


def file_name(path: str) -> str:
    return PurePath(path).name


def file_labels(results: Results) -> dict[str, str]:
    """A name for each file's path, numbered where files of different folders share one."""
    paths = results.files["file"].tolist()
    uses = Counter(map(file_name, paths))
    return {
        path: file_name(path) + (f" (file {number})" if uses[file_name(path)] > 1 else "")
        for number, path in enumerate(paths, 1)
    }


def _is_source(key: str, value: Any) -> bool:
    return key.rpartition(".")[2] == "source" or isinstance(value, str) and "\n" in value


def _value_text(key: str, value: Any) -> str:
    """As TOML."""
    if isinstance(value, dict):
        return "{" + ", ".join(_assignments(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(_value_text(key, item) for item in value) + "]"
    if _is_source(key, value):
        value = "…"
    elif isinstance(value, str) and key.endswith("file"):
        value = file_name(value)
    return json.dumps(value, ensure_ascii=False)


def _assignments(table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        name = prefix + (key if re.fullmatch(r"[\w-]+", key, re.ASCII) else json.dumps(key))
        if isinstance(value, dict):
            yield from _assignments(value, f"{name}.")
        elif not _is_source(key, value):
            yield f"{name} = {_value_text(key, value)}"


def public_job(job: str) -> str:
    """The `job` attribute of a file, less its species' texts."""
    lines = []
    for name, value in tomllib.loads(job).items():
        if isinstance(value, dict):
            lines += ["", f"[{name}]", *_assignments(value)]
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            lines += [line for each in value for line in ("", f"[[{name}]]", *_assignments(each))]
        else:
            lines[:0] = _assignments({name: value})
    return "\n".join(lines)


def public_values(sweep: pd.DataFrame) -> dict[tuple[str, str], str]:
    """A text for each key and value of `Results.sweep`, numbered where two would read alike."""
    texts = {}
    for key, values in sweep.groupby("key", sort=False)["value"]:
        shown = {value: _value_text(key, tomllib.loads(f"v = {value}")["v"]) for value in values}
        uses = Counter(shown.values())
        for number, (value, text) in enumerate(shown.items(), 1):
            texts[key, value] = text + (f" ({number})" if uses[text] > 1 else "")
    return texts


def variant_labels(results: Results) -> list[str]:
    """Like the `label` of `Results.variants`."""
    values, files = public_values(results.sweep), file_labels(results)
    settings: list[list[str]] = [[] for _ in range(len(results.variants))]
    for row in results.sweep.itertuples():
        settings[row.variant].append(f"{row.key} = {values[row.key, row.value]}")
    uses = Counter(tuple(parts) for parts in settings)
    paths = results.matches.groupby("variant")["file"].first()
    for variant, path in paths.items():
        if uses[tuple(settings[variant])] > 1:
            settings[variant].append(files[path])
    return [", ".join(parts) for parts in settings]
