"""The tables of a run of `palestra evolve`."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .file import ResultsError, ResultsFile
from .results import Results

SHARES = "start start_low start_high best best_low best_high"
COLUMNS = {
    "candidates": "species generation parent mate operator donor detail parts "
    "rounds wins score fouled",
    "generations": "spent best score won gain",
    "proof": f"rival holdout rounds start_wins best_wins {SHARES}",
    "proof_totals": f"holdout rivals p_value better {SHARES}",
}


@dataclass(frozen=True)
class Evolution:
    """Candidates go by name, which is also their name in `Results.species` and its matches."""

    start: str
    best: str
    candidates: pd.DataFrame  # a row a candidate, the start first
    generations: pd.DataFrame  # a row a generation; the pruning is the last
    changes: pd.DataFrame  # a row for each step from the start to the best
    proof: pd.DataFrame  # a row a rival; empty until the run is complete
    proof_totals: pd.DataFrame  # a row for the field, and one for the holdout


def is_evolution(results: Results) -> bool:
    return bool((results.files["format"] == "evolve").any())


def _table(file: ResultsFile, group: str) -> pd.DataFrame:
    names = COLUMNS[group].split()
    if not file.has(group):
        return pd.DataFrame({name: np.empty(0, int) for name in names})
    table = file.table([f"{group}/{name}" for name in names])
    return table.astype({name: bool for name in ("fouled", "holdout", "better") if name in names})


def _changes(candidates: pd.DataFrame, generations: pd.DataFrame, best: str) -> pd.DataFrame:
    by_name = candidates.set_index("species")
    line = [best]
    while pd.notna(parent := by_name["parent"][line[-1]]) and parent not in line:
        line.append(parent)
    # A wide search also breeds from winners that were never the best, and these have no gain.
    crowned = generations.drop_duplicates("best").set_index("best")[["spent", "won", "gain"]]
    steps = by_name.loc[line[-2::-1], ["generation", "operator", "donor", "detail"]]
    return steps.join(crowned).rename_axis("species").reset_index()


def evolution(results: Results) -> Evolution:
    """Raises ResultsError unless the results are one file, of `palestra evolve`."""
    if not is_evolution(results):
        raise ResultsError(results.name, "nothing was bred here", "give a file of palestra evolve")
    if len(results.files) > 1:
        raise ResultsError(results.name, "searches cannot be pooled", "open one file at a time")
    (file,) = results._files
    candidates, generations, proof, totals = (_table(file, group) for group in COLUMNS)
    # Row -1, which is nobody, finds the None.
    names = np.append(candidates["species"].to_numpy(object), np.array([None]))
    for relative in ("parent", "mate"):
        candidates[relative] = names[candidates[relative]]
    generations = generations.assign(best=names[generations["best"]])
    generations.insert(0, "generation", np.arange(len(generations)) + 1)
    proof = proof.assign(rival=file.column("species/name")[proof["rival"]])
    best = generations["best"].iloc[-1] if len(generations) else names[0]
    changes = _changes(candidates, generations, best)
    return Evolution(names[0], best, candidates, generations, changes, proof, totals)
