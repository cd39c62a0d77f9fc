"""CSV in which names stay text."""

import csv
from pathlib import Path

import pandas as pd

from .results import FilePath

# Without the byte order mark, Excel reads UTF-8 as the local code page.
CSV_ENCODING = "utf-8-sig"


def defused(value: object) -> object:
    is_formula = isinstance(value, str) and value.lstrip(" ").startswith(tuple("=+-@\t\r"))
    return f"'{value}" if is_formula else value


def csv_text(table: pd.DataFrame | pd.Series) -> str:
    table = pd.DataFrame(table)
    if any(table.index.names):
        table = table.reset_index(allow_duplicates=True)
    safe = table.rename(columns=defused).apply(
        lambda column: column if pd.api.types.is_numeric_dtype(column) else column.map(defused)
    )
    return str(safe.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"))


def to_csv(table: pd.DataFrame | pd.Series, path: FilePath) -> None:
    """Saves a table, and its index if that has a name, for a spreadsheet.

    Text that would be taken for a formula gets an apostrophe in front, as from `palestra show`.
    """
    Path(path).write_bytes(csv_text(table).encode(CSV_ENCODING))
