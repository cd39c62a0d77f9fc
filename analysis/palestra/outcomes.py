"""How each species ended each round, from the traces."""

import numpy as np
import pandas as pd

from .file import ResultsFile

ROWS_A_READ = 1_000_000  # traces may be far larger than memory


def _of_rounds(file: ResultsFile, samples: slice) -> pd.DataFrame:
    names = ["round", "species", "cycle", "population", "energy"]
    traces = file.table([f"traces/{name}" for name in names], [samples])
    keys = ["round", "species"]
    last_alive = traces["cycle"].where(traces["population"] > 0, -1)
    last_alive = last_alive.groupby([traces[key] for key in keys]).transform("max")
    deaths = traces.loc[traces["cycle"] > last_alive, [*keys, "cycle"]].drop_duplicates(keys)
    ends = traces.drop_duplicates(keys, keep="last").rename(columns={"cycle": "cycles"})
    ends = ends.merge(deaths.rename(columns={"cycle": "died_out"}), "left", on=keys)
    survived = (ends["population"] > 0) | (not file.has_populations)
    plants = file.column("species/name")[file.column("species/plant").astype(bool)]
    died_out = ends["died_out"].astype(float).mask(survived | ends["species"].isin(plants))
    return ends.assign(survived=survived, died_out=died_out)


def read_outcomes(file: ResultsFile) -> pd.DataFrame:
    """A row a round and species. `died_out` is the first sampled cycle after its end, or NaN.

    A plant can be sown again, so it never dies out, though it may be absent at the end.
    """
    offsets = file.column("rounds/trace_offset")
    starts = offsets[np.unique(offsets // ROWS_A_READ, return_index=True)[1]].tolist() or [0]
    blocks = [_of_rounds(file, slice(*span)) for span in zip(starts, [*starts[1:], None])]
    table = pd.concat(blocks, ignore_index=True)
    for name in ("ending", "seed"):
        table[name] = file.column(f"rounds/{name}")[table["round"].to_numpy()]
    return file.with_round_numbers(table)
