"""Means over rounds, and the summary of a run with no contest."""

import numpy as np
import pandas as pd

from .ratings import FIXED_DEVIATIONS
from .results import Results

# Student's t for 1 to 8 degrees of freedom, and beyond those Fisher's series in 1 / degrees.
FIRST_DEVIATIONS = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004]
SERIES = [1.589534, 2.555850, 2.822499, 2.372271, FIXED_DEVIATIONS]


def student_deviations(degrees: int) -> float:
    """The standard errors that a 95% interval reaches to each side."""
    if degrees <= len(FIRST_DEVIATIONS):
        return FIRST_DEVIATIONS[degrees - 1] if degrees > 0 else np.nan
    return float(np.polyval(SERIES, 1 / degrees))


def mean_amounts(outcomes: pd.DataFrame, by: list[str], amount: str) -> pd.DataFrame:
    """`mean`, `low` and `high` of a column of `Results.outcomes`, for each group of its rows.

    Rounds that share a seed are not independent, so each seed counts once, with their mean.
    Amounts that are all equal give no interval.
    """
    amounts = outcomes.groupby([*by, "seed"], sort=False)[amount].mean().groupby(by)
    middle, reach = amounts.mean(), amounts.sem() * (amounts.size() - 1).map(student_deviations)
    reach = reach.where(amounts.min() < amounts.max())
    ends = {"low": (middle - reach).clip(lower=0), "high": middle + reach}
    return pd.DataFrame({"mean": middle, **ends})


def finished_outcomes(results: Results) -> pd.DataFrame:
    """Less the rounds that ended in an error, and those of a study that were cut short."""
    outcomes = results.outcomes
    in_study = outcomes["variant"].map(results.variants["mode"]) == "study"
    ending = outcomes["ending"]
    return outcomes[(ending == "completed") | (~in_study & (ending != "error"))]


def study_table(results: Results) -> pd.DataFrame:
    """A row a variant with no contest and species, as from `palestra show --csv --table study`."""
    outcomes = finished_outcomes(results)
    outcomes = outcomes[outcomes["variant"].map(results.variants["mode"]) == "study"]
    by = ["variant", "species"]
    table = outcomes.groupby(by).agg(
        rounds=("survived", "size"),
        survived=("survived", "sum"),
        died_out_first=("died_out", "min"),
        died_out_median=("died_out", "median"),
        died_out_last=("died_out", "max"),
    )
    for amount in ("population", "energy"):
        names = [amount, f"{amount}_low", f"{amount}_high"]
        table[names] = mean_amounts(outcomes, by, amount).reindex(table.index).to_numpy()
    table = table.reset_index()
    return table.assign(settings=table["variant"].map(results.variants["label"]))
