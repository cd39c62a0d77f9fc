"""Tables that add up matches, replicates and variants."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .file import ResultsError, check_choice
from .ratings import NORMAL_95, fit_ratings
from .results import STANDING_COUNTS, Results

Measure = Literal["share", "rating", "population"]

RATING_COLUMNS = ["rating", "rating_low", "rating_high"]
MOST_SPECIES_FITTED = 2000  # a fit takes time with the cube of this
MOST_ROUNDS_AVERAGED = 200
ROUNDS_A_READ = 20


def spread_out(count: int, most: int) -> NDArray[np.int64]:
    """At most `most` of the numbers from 0 to count - 1, evenly spaced, with both ends."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)


def sampled_traces(results: Results, match: int, most_rounds: int) -> Iterator[pd.DataFrame]:
    """The traces of evenly spaced rounds, a few at a time, as each may be very long."""
    numbers = (spread_out(results.match(match).rounds, most_rounds) + 1).tolist()
    for first in range(0, max(len(numbers), 1), ROUNDS_A_READ):
        yield results.traces(match, numbers[first:][:ROUNDS_A_READ])


def _lines(results: Results, variants: Sequence[int]) -> pd.DataFrame:
    return results.standings[results.standings["variant"].isin(variants)]


def _entries(results: Results, variants: Sequence[int]) -> pd.DataFrame:
    matches = results.matches.loc[results.matches["variant"].isin(variants), "match"]
    return results.entries[results.entries["match"].isin(matches)]


def placed_lines(standings: pd.DataFrame) -> pd.DataFrame:
    """Less the replicates in which no round has been won, where places are only the seeding."""
    return standings[standings.groupby(["variant", "replicate"])["rounds_won"].transform("any")]


def totals(results: Results, variants: Sequence[int]) -> pd.DataFrame:
    """For each species, best first: its mean place, its first places and the sums of its counts."""
    lines = _lines(results, variants)
    placed = placed_lines(lines)
    table = lines.groupby("species", sort=False)[STANDING_COUNTS].sum()
    table["place"] = (placed if len(placed) else lines).groupby("species")["place"].mean()
    firsts = placed.loc[placed["place"] == 1, "species"].value_counts()
    table["firsts"] = firsts.reindex(table.index, fill_value=0)
    return table.sort_values("place", kind="stable")


def _ratings(results: Results, variants: Sequence[int]) -> pd.DataFrame:
    # The mean of the replicates' ratings will not do: each is biased by its few rounds, and more
    # replicates would only narrow the interval around that bias.
    lines = _lines(results, variants).set_index("species")
    decided = (lines["rounds_won"] + lines["rounds_lost"]).groupby("species").sum()
    if lines.index.is_unique:
        ratings = lines[RATING_COLUMNS]
    elif len(decided) <= MOST_SPECIES_FITTED and decided.any():
        ratings = fit_ratings(_entries(results, variants), decided.index)
    else:
        ratings = lines.groupby("species")[["rating"]].mean().reindex(columns=RATING_COLUMNS)
    return ratings.reindex(decided.index[decided > 0])


def league_table(results: Results, variant: int = 0) -> pd.DataFrame:
    """A variant's standings with its replicates pooled, best first.

    `place` is a mean, `rating` is fitted to the rounds of all the replicates, `firsts` counts first
    places and the other counts are sums. A species with no decided round has no rating.
    """
    results.variant(variant)
    table = totals(results, [variant]).join(_ratings(results, [variant])).reset_index()
    return table[["species", "place", *RATING_COLUMNS, "firsts", *STANDING_COUNTS]]


def head_to_head(results: Results, variant: int = 0, top: int | None = None) -> pd.DataFrame:
    """Rounds won by the row's species in matches with the column's; NaN if they never met."""
    results.variant(variant)
    names = totals(results, [variant]).index[:top]
    entries = _entries(results, [variant])
    entries = entries.assign(side=names.get_indexer(entries["species"]))
    entries = entries.loc[entries["side"] >= 0, ["match", "side", "wins"]]
    pairs = entries.merge(entries[["match", "side"]], on="match", suffixes=("", "_met"))
    sums = pairs[pairs["side"] != pairs["side_met"]].groupby(["side", "side_met"])["wins"].sum()
    wins = np.full((len(names), len(names)), np.nan)
    wins[sums.index.get_level_values(0), sums.index.get_level_values(1)] = sums
    return pd.DataFrame(wins, index=names, columns=names.rename(None))


def wins_needed(rule: pd.Series, decided: NDArray[Any]) -> NDArray[np.float64]:
    """The fewest wins that take a match after so many decided rounds; NaN where none would."""
    if rule["rule"] == "margin":
        needed = np.floor(decided / 2 + np.sqrt(decided)) + 1
    elif rule["rule"] == "sprt":
        needed = np.ceil((decided + rule["sprt_lead"]) / 2)
    else:
        needed = np.full(len(decided), np.nan)
    needed[decided < rule["min_rounds"]] = np.nan
    return np.asarray(np.fmin(needed, rule["win_cap"] or np.nan))


def _curve_points(middle: pd.Series, low: pd.Series, high: pd.Series) -> pd.DataFrame:
    return pd.DataFrame({"mean": middle, "low": low, "high": high})


def _contest_points(results: Results, variants: Sequence[int], measure: Measure) -> pd.DataFrame:
    table = totals(results, variants)
    if measure == "rating":
        table = table.join(_ratings(results, variants))
        return _curve_points(table["rating"], table["rating_low"], table["rating_high"])
    won, played = table["rounds_won"], table["rounds_won"] + table["rounds_lost"]
    # Wilson's interval, which stays honest at a clean sheet.
    square = NORMAL_95**2
    centre = (won + square / 2) / (played + square)
    reach = NORMAL_95 * np.sqrt(won * (played - won) / played + square / 4) / (played + square)
    return _curve_points(won / played, centre - reach, centre + reach)


def _population_points(results: Results, variants: Sequence[int]) -> pd.DataFrame:
    matches = results.matches.loc[results.matches["variant"].isin(variants), "match"]
    matches = matches.iloc[spread_out(len(matches), MOST_ROUNDS_AVERAGED)]
    ends = pd.concat(
        traces.drop_duplicates(["number", "species"], keep="last")
        for match in matches
        for traces in sampled_traces(results, match, MOST_ROUNDS_AVERAGED // len(matches))
    )
    populations = ends.groupby("species")["population"]
    middle, reach = populations.mean(), NORMAL_95 * populations.sem()
    return _curve_points(middle, (middle - reach).clip(lower=0), middle + reach)


def usual_measure(results: Results) -> Measure:
    """What a sweep of this kind of tournament is usually about."""
    if (results.variants["mode"] != "contest").any():
        return "population"
    all_meet = (results.variants["format"] == "contest").all()
    return "share" if all_meet or results.standings["species"].nunique() == 2 else "rating"


def sweep_curves(
    results: Results, key: str | None = None, measure: Measure | None = None
) -> pd.DataFrame:
    """A row for each value of a swept key (by default the first) and species, other keys pooled.

    `mean`, with its 95% interval from `low` to `high`, is the share of decided rounds won, the
    rating, or the population at the end of a round.
    """
    keys = results.sweep["key"].unique().tolist()
    if not keys:
        raise ResultsError(results.name, "there is no sweep", "give the job a [sweep] table")
    key = key or keys[0]
    if key not in keys:
        raise ResultsError(results.name, f"{key} is not swept", "choose from " + ", ".join(keys))
    measure = measure or usual_measure(results)
    check_choice(results.name, "measure", measure, get_args(Measure))
    curves = []
    for value, rows in results.sweep[results.sweep["key"] == key].groupby("value", sort=False):
        variants = rows["variant"].tolist()
        points = (
            _population_points(results, variants)
            if measure == "population"
            else _contest_points(results, variants, measure)
        )
        curves.append(points.reset_index().assign(value=value, number=rows["number"].iloc[0]))
    columns = ["value", "number", "species", "mean", "low", "high"]
    return pd.concat(curves, ignore_index=True)[columns].assign(key=key)
