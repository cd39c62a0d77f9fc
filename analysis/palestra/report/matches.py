"""The section on single matches."""

import shlex
from collections.abc import Sequence
from functools import partial

from .. import plot
from ..results import Match, Results
from .markup import Html, chooser, figure, join, left_out, link, note, side_by_side, table, tag
from .sentences import counted, match_sentence, pairing, score

MOST_MATCHES_LISTED = 1000
PLOT_INCHES = (4.9, 2.8)
RULES = {
    "margin": "More than N/2 + √N wins in N decided rounds take the match, from N = {min_rounds}.",
    "sprt": "A lead of {sprt_lead:,} takes the match, for an error rate of {sprt_error:g} "
    "at a margin of {sprt_margin:g}.",
    "fixed": "Most wins in {min_rounds:,} rounds take the match.",
}


def leading_matches(results: Results, variants: Sequence[int]) -> list[int]:
    """Those variants' matches, with the ones between the best-placed species first."""
    matches = results.matches.loc[
        results.matches["variant"].isin(variants), ["match", "variant", "replicate", "rounds"]
    ]
    places = results.standings.groupby(["variant", "species"])["place"].mean()
    # Without shared places, the leaders' match of one variant counts the same as that of another.
    places = places.groupby("variant").rank(method="first").reset_index()
    sides = matches.merge(results.entries, on="match").merge(places, on=["variant", "species"])
    matches = matches.join(sides.groupby("match")["place"].agg(["max", "min"]), on="match")
    order = ["is_empty", "replicate", "max", "min", "match"]
    return list(matches.assign(is_empty=matches["rounds"] == 0).sort_values(order)["match"])


def _circumstances(results: Results, match: Match) -> str:
    rule = results.variant(match.variant)
    replicate = f"replicate {match.replicate}" if rule["replicates"] > 1 else ""
    return ", ".join(filter(None, [rule["label"], replicate]))


def _panel(results: Results, match: Match) -> tuple[str, Html]:
    rule = results.variant(match.variant)
    verdict = [tag("strong", match_sentence(results, match))]
    plots = {}
    faint = "Rounds are faint and their median bold; an ended round keeps its last value."
    if rule["mode"] == "contest":
        if void := match.rounds - sum(match.wins.values()):
            verdict.append(join(f" {counted(void, 'round')} had no winner."))
        cap = " So do {win_cap:,} wins." if rule["win_cap"] else ""
        plots["Wins"] = ((RULES[rule["rule"]] + cap).format(**rule), partial(plot.wins, results))
    energy = partial(plot.population, results, value="energy")
    if rule["world"] == "parchis":
        # Its population, the pieces out of the yard, says little about who is ahead.
        plots["Progress"] = (f"Energy is the squares that the pieces have gone. {faint}", energy)
    else:
        plots["Population"] = (faint, partial(plot.population, results))
        if rule["mode"] != "contest":
            plots["Energy"] = (faint, energy)
    figures = [
        figure(f"{name} {match.match}", name, caption, PLOT_INCHES, partial(draw, match.match))
        for name, (caption, draw) in plots.items()
    ]
    number = match.rounds if match.verdict == "survived" else 1
    command = (
        f"palestra replay {shlex.quote(match.file)} --match {match.match_in_file} --round {number} "
        "--html round.html"
    )
    watch = note("To watch a round: ", tag("code", command)) if match.rounds else ""
    where = _circumstances(results, match)
    title = f"{match.match}: {pairing(match)}" + (f" ({where})" if where else "")
    return title, join(tag("p", *verdict), side_by_side(*figures), watch)


def _row(results: Results, match: Match, is_drawn: bool) -> list[object]:
    mode = results.variant(match.variant)["mode"]
    return [
        link("match", match.match) if is_drawn else match.match,
        pairing(match),
        score(match) if mode == "contest" else "",
        "no contest" if (mode, match.verdict) == ("study", "undecided") else match.verdict,
        f"{match.rounds:,}",
        match.stage,
        _circumstances(results, match),
    ]


def _match_table(results: Results, drawn: Sequence[int], leading: Sequence[int]) -> Html:
    listed = list(dict.fromkeys([*drawn, *leading[:MOST_MATCHES_LISTED]]))
    rows = [_row(results, results.match(match), match in drawn) for match in listed]
    headings = ["Match", "Species", "Score", "Verdict", "Rounds", "Stage", ""]
    rest = left_out("match", len(results.matches), len(listed), len(drawn))
    return join(table(headings, rows, "><><>><"), rest)


def matches_section(results: Results, drawn: Sequence[int], leading: Sequence[int]) -> Html:
    panels = {match: _panel(results, results.match(match)) for match in drawn}
    is_alone = len(results.matches) == 1
    return join(chooser("match", panels), "" if is_alone else _match_table(results, drawn, leading))
