"""Tables that add up matches, replicates and variants."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .file import ResultsError, check_choice
from .ratings import RATING_COLUMNS, Design, fit_ratings, share_interval, stops_early
from .results import STANDING_COUNTS, Results
from .studies import finished_outcomes, mean_amounts

Measure = Literal["share", "rating", "population"]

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


def _matches(results: Results, variants: Sequence[int]) -> pd.DataFrame:
    return results.matches[results.matches["variant"].isin(variants)]


def _entries(results: Results, variants: Sequence[int]) -> pd.DataFrame:
    matches = _matches(results, variants).query("rounds > 0")["match"]
    return results.entries[results.entries["match"].isin(matches)]


def _design(results: Results, variants: Sequence[int]) -> Design:
    early = stops_early(results.variants.loc[list(variants)]).any()
    return Design(bool(early), bool(_matches(results, variants)["stage"].any()))


def _repeats(results: Results, variants: Sequence[int]) -> float:
    """How many decided rounds have the seed of a typical one, itself included.

    Those that share a seed may well go alike, so together they count as one (Kish's design effect).
    Only different variants can share seeds.
    """
    if len(variants) == 1:
        return 1
    rounds = results.rounds
    pooled = rounds["match"].isin(_matches(results, variants)["match"]) & rounds["winner"].notna()
    sizes = rounds.loc[pooled, "seed"].value_counts()
    return float((sizes**2).sum() / sizes.sum()) if len(sizes) else 1


def challengers(results: Results, variant: int) -> list[str]:
    """Those of a gauntlet, where they are the first side of each match. Other formats have none."""
    if results.variant(variant)["format"] != "gauntlet":
        return []
    entries = results.entries.sort_index()
    entries = entries[entries["match"].isin(_matches(results, [variant])["match"])]
    return list(entries.drop_duplicates("match")["species"].unique())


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
    if lines.index.is_unique and len(variants) == 1:
        return lines[RATING_COLUMNS]
    entries = _entries(results, variants)
    entries = entries.assign(wins=entries["wins"] / _repeats(results, variants))
    return fit_ratings(entries, lines.index.unique(), _design(results, variants))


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


def _contest_points(results: Results, variants: Sequence[int], measure: Measure) -> pd.DataFrame:
    table = totals(results, variants)
    if measure == "rating":
        ratings = _ratings(results, variants).reindex(table.index)
        return ratings.set_axis(["mean", "low", "high"], axis=1)
    won, lost = table["rounds_won"], table["rounds_lost"]
    repeats, stopped = _repeats(results, variants), _design(results, variants).stops_early
    ends = [share_interval(*score, stopped) for score in zip(won / repeats, lost / repeats)]
    return pd.DataFrame(ends, table.index, ["low", "high"]).assign(mean=won / (won + lost))


def _population_points(results: Results, variants: Sequence[int]) -> pd.DataFrame:
    outcomes = finished_outcomes(results)
    return mean_amounts(outcomes[outcomes["variant"].isin(variants)], ["species"], "population")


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
