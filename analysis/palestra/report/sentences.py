"""Verdicts in words."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..ratings import stops_early, tells_apart
from ..results import Match, Results
from ..studies import finished_outcomes
from ..summary import challengers, league_table, placed_lines, totals, wins_needed

MOST_NAMES = 3
MOST_SCORES = 6
RULES = {
    "margin": "More than N/2 + √N wins in N decided rounds take the match, from N = {min_rounds}.",
    "sprt": "A lead of {sprt_lead:,} takes the match, for an error rate of {sprt_error:g} "
    "at a margin of {sprt_margin:g}.",
    "fixed": "Most wins in {min_rounds:,} rounds take the match.",
}


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMES:
        return f"{len(names)} species"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def elo(rating: float) -> str:
    return "" if pd.isna(rating) else f"{round(rating):+}".replace("-", "−")


def interval(low: float, high: float) -> str:
    return "" if pd.isna(low) else f"{elo(low)} to {elo(high)}"


def ranked(match: Match) -> list[str]:
    return sorted(match.wins, key=lambda name: -match.wins[name])


def score(match: Match) -> str:
    wins = [f"{match.wins[name]:,}" for name in ranked(match)]
    return "–".join(wins if len(wins) <= MOST_SCORES else [*wins[:MOST_NAMES], "…"])


def pairing(match: Match) -> str:
    names = ranked(match)
    return " v ".join(names) if len(names) == 2 else listed(names or ["no contestant"])


def _is_first_to(rule: pd.Series) -> bool:
    """Whether win_cap takes every match before the rule proper can."""
    cap, rounds = rule["win_cap"], rule["min_rounds"]
    if not cap or rule["rule"] == "fixed":
        return bool(0 < 2 * cap <= rounds + 1)
    return bool(wins_needed(rule, np.array([rounds]))[0] == cap)


def rule_sentence(rule: pd.Series) -> str:
    """What takes a match, for a row of `Results.variants`."""
    if rule["mode"] != "contest" or rule["format"] == "rating":  # whose matches are single rounds
        return ""
    if _is_first_to(rule):
        return f"The first to {counted(rule['win_cap'], 'win')} takes the match."
    cap = f" So does being the first to {rule['win_cap']:,}." if rule["win_cap"] else ""
    return RULES[rule["rule"]].format(**rule) + cap


def verdict_words(rule: pd.Series, verdict: str) -> str:
    """A value of `Results.matches["verdict"]` in words."""
    if verdict == "win_cap":
        return f"first to {rule['win_cap']:,}"
    if verdict == "undecided" and rule["mode"] == "study":
        return "no contest"
    return {"margin": "margin rule", "sprt": "sprt rule", "fixed": "most wins"}.get(
        verdict, verdict
    )


def match_sentence(results: Results, match: Match) -> str:
    rule = results.variant(match.variant)
    if match.verdict == "error":
        return f"Round {match.rounds:,} ended in an error, so there is no verdict."
    so_far = " so far" if match.verdict == "unfinished" else ""
    if rule["mode"] == "study":
        return f"No contest: {counted(match.rounds, 'round')} run and traced{so_far}."
    if match.verdict == "survived":
        return f"Attempt {match.rounds:,} survived."
    if rule["mode"] == "survival":
        return f"No survival in {counted(match.rounds, 'attempt')}{so_far}."
    names = ranked(match)
    how = f"under the {rule['rule']} rule"
    if match.verdict == "win_cap" or _is_first_to(rule):
        how = f"in a match of first to {rule['win_cap']:,}"
    if match.winner is None:
        best = [name for name in names if match.wins[name] == match.wins[names[0]]]
        state = "are level at" if len(best) > 1 else "leads"
        if len(best) == 1 and len(names) == 2:
            state += f" {names[1]}"
        standing = f"{listed(best)} {state} {score(match)}.".replace("–….", "–…")
        return f"{match.verdict.capitalize()} {how}: {standing}"
    if len(names) == 2:
        return f"{match.winner} beats {names[1]} {score(match)} {how}."
    won = f"{match.wins[match.winner]:,} of {counted(match.rounds, 'round')}"
    return f"{match.winner} beats {listed(names[1:])} {how}, winning {won}."


def evidence_sentence(rule: pd.Series, match: Match) -> str:
    """Whether a match's rounds bear out its winner, since a rule names one even between equals."""
    if rule["mode"] != "contest" or match.winner is None:
        return ""
    if tells_apart(match.wins.values(), bool(stops_early(rule))):
        return f"The rounds show that {match.winner} is really better."
    return "The rounds do not tell the winner from the next: that score may be chance."


def leaders_of(table: pd.DataFrame) -> list[str]:
    """Empty until a round has been won."""
    return list(table.index[(table["place"] == table["place"].min()) & table["rounds_won"].any()])


def _so_far(matches: pd.DataFrame) -> str:
    return " so far" if (matches["verdict"] == "unfinished").any() else ""


def _extinctions(results: Results, variant: int) -> str:
    """Who died out in every round of a study, after a space."""
    if results.variant(variant)["mode"] != "study":
        return ""
    outcomes = finished_outcomes(results)
    own = outcomes[outcomes["variant"] == variant]
    died = own["died_out"].notna().groupby(own["species"]).all()
    if not died.any():
        return ""
    gone = "Everything" if died.all() else listed(died.index[died].tolist())
    return f" {gone} died out."


def variant_sentence(results: Results, variant: int) -> str:
    matches = results.matches[results.matches["variant"] == variant]
    if len(matches) == 1:
        verdict = match_sentence(results, results.match(matches["match"].iloc[0]))
    else:
        verdict = f"{_variant_outcome(results, variant, matches)}{_so_far(matches)}."
    return verdict + _extinctions(results, variant)


def _variant_outcome(results: Results, variant: int, matches: pd.DataFrame) -> str:
    rule = results.variant(variant)
    replicates = counted(rule["replicates"], "replicate")
    if rule["mode"] == "study":
        return f"No contest: {counted(matches['rounds'].sum(), 'round')} traced in {replicates}"
    if rule["mode"] == "survival":
        return f"An attempt survived in {(matches['verdict'] == 'survived').sum()} of {replicates}"
    table = totals(results, [variant])
    leaders = leaders_of(table)
    if not leaders:
        return "No round has had a winner"
    if len(matches) == rule["replicates"] and len(table) == 2 or rule["format"] == "contest":
        takers = matches["winner"].value_counts()
        if takers.empty:
            return f"None of the {replicates} has a winner"
        most = takers.index[takers == takers.max()].tolist()
        verb = "wins" if len(most) == 1 else "each win"
        return f"{listed(sorted(most))} {verb} {takers.max():,} of {replicates}"
    if names := challengers(results, variant):
        best = table[table.index.isin(names)].iloc[0]
        played = counted(int(best.filter(like="matches_").sum()), "match", "matches")
        others = f", the best of {len(names):,} challengers" if len(names) > 1 else ""
        return f"{best.name} wins {best['matches_won']:,.0f} of {played} against the field{others}"
    league = f"the {rule['format']} of {len(table):,} species"
    if len(leaders) == len(table):
        return f"All are level in {league}"
    if len(leaders) > 1:
        return f"{listed(leaders)} share first place in {league}"
    if rule["replicates"] > 1:
        firsts = table["firsts"].iloc[0]
        return f"{leaders[0]} leads {league}, placed first in {firsts} of {replicates}"
    has_won = not _so_far(matches) and rule["format"] != "rating"
    return f"{leaders[0]} {'wins' if has_won else 'leads'} {league}"


def certainty_sentence(results: Results, variant: int) -> str:
    """How far the ratings bear out the first place."""
    table = league_table(results, variant)
    # A gauntlet's field has no first place: its members have not met each other.
    if len(table) > 2 and challengers(results, variant):
        return ""
    if len(leaders_of(table)) != 1 or pd.isna(table["rating_low"].iloc[0]):
        return ""
    first, rest = table.iloc[0], table.iloc[1:]
    above = rest.loc[rest["rating_low"] > first["rating_high"], "species"].tolist()
    # One with no rating yet is a rival too.
    rivals = rest.loc[~(rest["rating_high"] < first["rating_low"]), "species"].tolist()
    start = (
        f"{first['species']} is rated {elo(first['rating'])}, with a 95% interval of "
        f"{interval(first['rating_low'], first['rating_high'])}"
    )
    if above:
        return f"{start}. The ratings, which go by rounds, put {listed(above)} clear above it."
    if not rivals:
        return f"{start}, which is clear of every other."
    return f"{start}. It would take more rounds to set that clear of {listed(rivals)}."


def headline(results: Results) -> str:
    if len(results.variants) == 1:
        return variant_sentence(results, 0)
    return f"{_sweep_outcome(results)}{_so_far(results.matches)}."


def _sweep_outcome(results: Results) -> str:
    variants = results.variants
    in_all = counted(len(variants), "variant")
    if (variants["mode"] != "contest").all():
        return f"No contest: {counted(results.matches['rounds'].sum(), 'round')} in {in_all}"
    lines = placed_lines(results.standings)
    places = lines.groupby(["variant", "species"])["place"].mean()
    best = places[places == places.groupby("variant").transform("min")].reset_index()
    firsts = best.drop_duplicates("variant", keep=False)["species"].value_counts()
    if firsts.empty:
        return f"No species comes first alone in any of the {in_all}"
    if len(firsts) == 1 and firsts.iloc[0] == len(variants):
        return f"{firsts.index[0]} comes first in each of the {in_all}"
    others = "".join(f", {name} in {count}" for name, count in firsts.iloc[1:MOST_NAMES].items())
    alone = " alone" if best["variant"].duplicated().any() else ""
    return f"{firsts.index[0]} comes first{alone} in {firsts.iloc[0]} of {in_all}{others}"
