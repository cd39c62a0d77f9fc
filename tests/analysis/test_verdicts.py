"""The rules as the manual states them, applied to the stored rounds with none of our own code."""

import math
import tomllib
from collections import Counter

import pandas as pd

import palestra


def sprt_is_over(wins, losses, contest):
    better, error = 0.5 + contest["sprt_margin"], contest["sprt_error"]
    log_ratio = (wins - losses) * math.log(better / (1 - better))
    return log_ratio >= math.log((1 - error) / error)


def judge(rounds, mode, contest):
    """The verdict, the winner, and the number of the round that settled them."""
    rule = {"contest": contest["rule"], "study": "fixed", "survival": None}[mode]
    least = contest["min_rounds"]
    most = least if rule == "fixed" else contest["max_rounds"] or least + 100
    wins = Counter()
    for number, (winner, ending) in enumerate(rounds, 1):
        if ending == "error":
            return "error", None, number
        if mode == "survival" and ending == "completed":
            return "survived", None, number
        if not pd.isna(winner):
            wins[winner] += 1
            if wins[winner] == contest["win_cap"]:
                return "win_cap", winner, number
        decided = wins.total()
        (leader, best), (_, second) = [*wins.most_common(2), (None, 0), (None, 0)][:2]
        if decided >= least:
            if rule == "margin" and best > decided / 2 + math.sqrt(decided):
                return "margin", leader, number
            if rule == "sprt" and sprt_is_over(best, second, contest):
                return "sprt", leader, number
        if number == most:
            is_won = rule == "fixed" and best > second
            return ("fixed", leader, number) if is_won else ("undecided", None, number)
    return "unfinished", None, len(rounds)


def test_every_verdict_follows_from_the_stored_rounds(any_file):
    results = palestra.open(any_file)
    contest = tomllib.loads(results.files["job"][0].partition("[[")[0])["contest"]
    rounds = {match: [] for match in results.matches["match"]}
    for match, winner, ending in results.rounds[["match", "winner", "ending"]].values:
        rounds[match].append((winner, ending))
    assert rounds
    for row in results.matches.itertuples():
        winner = None if pd.isna(row.winner) else row.winner
        mode = results.variants["mode"][row.variant]
        assert judge(rounds[row.match], mode, contest) == (row.verdict, winner, row.rounds)
    for match, species, wins in results.entries[["match", "species", "wins"]].values:
        assert wins == sum(winner == species for winner, _ in rounds[match])


def test_the_files_judged_have_every_kind_of_verdict(played):
    names = ["round-robin", "sprt", "fixed", "win_cap", "survival", "errors", "partial"]
    assert set(palestra.open(map(played, names)).matches["verdict"]) == set(
        "margin sprt fixed win_cap survived undecided error unfinished".split()
    )


def test_a_gauntlets_report_leads_with_its_challenger(played, report, browser):
    line = palestra.league_table(palestra.open(played("gauntlet"))).set_index("species").loc["s3"]
    browser.visit(report("gauntlet"))
    won = f"s3 wins {line['matches_won']:.0f} of 4 matches against the field."
    assert browser.texts("h1") == [won] and browser.texts("td.name")[0] == "s3"
