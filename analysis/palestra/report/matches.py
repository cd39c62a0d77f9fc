"""Single matches: the table of them, and what is told of each."""

import shlex
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..curves import dwarfs_the_animals, median_lines, round_lines, win_curves
from ..results import Match, Results
from ..vocabulary import Traced
from .charts import NEUTRAL, Axis, Chart, side_by_side
from .markup import Column, Html, join, link, note, table, tag
from .privacy import file_name
from .sentences import (
    counted,
    evidence_sentence,
    match_sentence,
    pairing,
    rule_sentence,
    score,
    verdict_words,
)
from .studies import record_figures
from .view import Links, View

MOST_ROUNDS_LISTED = 1000
MOST_ROUNDS_AVERAGED = 200
MOST_MARKED_ROUNDS = 30
MOST_POINTS = 150  # along a bold line
MOST_FAINT_POINTS = 2000  # in all the faint lines of a chart
MOST_FAINT_ROUNDS = 20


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


def match_title(view: View, match: Match) -> str:
    replicate = f"replicate {match.replicate}" if view.rule(match.variant)["replicates"] > 1 else ""
    where = ", ".join(filter(None, [view.labels[match.variant], replicate]))
    return f"Match {match.match}: {pairing(match)}" + (f" ({where})" if where else "")


def round_to_watch(match: Match, winners: pd.Series) -> int:
    """The attempt that survived, or the first round that the match's winner won, or the first."""
    if match.verdict == "survived":
        return match.rounds
    return int(np.argmax(winners.to_numpy() == match.winner)) + 1 if match.winner else 1


def replay_options(view: View, match: Match, number: int) -> list[str]:
    """Those of `palestra replay` that play a round in the pages' colours."""
    which = ["--match", str(match.match_in_file), "--round", str(number)]
    return which + view.colour_options(match.file, match.wins)


def _wins_chart(view: View, match: Match, winners: pd.Series) -> Html:
    rule = view.rule(match.variant)
    curves = win_curves(match, rule, winners, MOST_POINTS)
    colours = {name: view.colours[name] for name in curves.wins}
    boundary = "wins needed" + " " * ("wins needed" in colours)  # a species may be called that
    has_boundary = not np.isnan(curves.needed[:, 1]).all()
    chart = Chart(
        Axis("Round", 0, curves.needed[-1, 0]),
        Axis("Rounds won", 0, curves.top),
        colours | ({boundary: NEUTRAL} if has_boundary else {}),
    )
    if has_boundary:
        chart.draw(boundary, curves.needed, "thin")
    for name, line in curves.wins.items():
        chart.draw(name, line)
        if match.rounds <= MOST_MARKED_ROUNDS:
            chart.draw(name, line, "dots")
    return chart.figure("Wins", rule_sentence(rule))


def _trace_chart(view: View, match: Match, value: Traced, was_cut_short: bool) -> Html:
    words = view.words(match.variant)
    lines = round_lines(view.results, match, value, MOST_ROUNDS_AVERAGED, MOST_POINTS)
    if not lines:
        return join()
    medians = median_lines(lines, MOST_POINTS)
    faint = {name: own[:: -(-len(own) // MOST_FAINT_ROUNDS)] for name, own in lines.items()}
    drawn = [line for own in faint.values() for line in own]
    end, peak = np.concatenate([*drawn, *medians.values()]).max(axis=0)
    label = words.word_for(value).capitalize()
    is_logarithmic = dwarfs_the_animals(peak, medians, view.plants)
    names = sorted(lines, key=lambda name: (name in view.plants, name))
    chart = Chart(
        Axis(words.cycle.capitalize(), 0, max(end, 1)),
        Axis(label, 0, max(peak, 1), is_logarithmic),
        {name: view.colours[name] for name in names},
    )
    points = max(10, MOST_FAINT_POINTS // len(drawn))
    for name in names if match.rounds > 1 else []:
        for line in faint[name]:
            chart.draw(name, np.vstack([line[:: -(-len(line) // points)], line[-1:]]), "faint")
    for name in reversed(names):
        chart.draw(name, medians[name])
    caption = []
    if match.rounds > 1:
        some = "Some rounds" if match.rounds > MOST_FAINT_ROUNDS else "Rounds"
        median = f"of {MOST_ROUNDS_AVERAGED}" if match.rounds > MOST_ROUNDS_AVERAGED else "of all"
        caption.append(f"{some} are faint, and the median {median} is bold.")
        caption.append("An ended round keeps its last value.")
    if was_cut_short:
        caption.append("A species that a cap or a foul removed is shown as it stood before.")
    return chart.figure(label, " ".join(caption))


def _charts(view: View, match: Match, rounds: pd.DataFrame) -> Html:
    words = view.words(match.variant)
    was_cut_short = not {"cap", "disqualification"}.isdisjoint(rounds["ending"])
    if view.rule(match.variant)["mode"] == "contest":
        wins = _wins_chart(view, match, rounds["winner"])
        return side_by_side(wins, _trace_chart(view, match, words.scored, was_cut_short))
    values: list[Traced] = ["population", "energy"] if words.energy else ["population"]
    return side_by_side(*(_trace_chart(view, match, value, False) for value in values))


def _rounds_table(view: View, links: Links, match: Match, rounds: pd.DataFrame) -> Html:
    rule, words = view.rule(match.variant), view.words(match.variant)
    winners, cycles, endings = (
        rounds[name].tolist()[:MOST_ROUNDS_LISTED] for name in ("winner", "cycles", "ending")
    )
    numbers = range(1, len(cycles) + 1)
    names = {name: view.name(name, links) for name in match.wins}
    replays = [links.replay(match.match, number) for number in numbers]
    columns = [Column("Attempt" if rule["mode"] == "survival" else "Round", numbers, "place")]
    if rule["mode"] == "contest":
        columns.append(Column("Winner", [names.get(each, "nobody") for each in winners], "name"))
    columns += [
        Column(f"{words.cycle.capitalize()}s", [f"{count:,}" for count in cycles]),
        Column("Ending", [words.ending(ending) for ending in endings], "text"),
        Column("Replay", [link(href, "watch") if href else "" for href in replays], "text", True),
    ]
    rest = note(f"The first {len(cycles):,} of {match.rounds:,}.")
    return join(
        tag("h3", "Rounds"), table("rounds", columns), rest if len(cycles) < match.rounds else ""
    )


def _how_to_watch(view: View, links: Links, match: Match, number: int) -> Html:
    name = file_name(match.file)
    file = f"./{name}" if name.startswith("-") else name
    words = ["palestra", "replay", file, *replay_options(view, match, number)]
    command = tag("code", shlex.join([*words, "--html", "round.html"]))
    href = links.replay(match.match, number)
    return join(
        tag("p", tag("a", f"Watch round {number}", href=href, class_="button")) if href else "",
        note("To watch any round, run this beside the results file: ", command),
    )


def match_panel(view: View, links: Links, match: Match) -> Html:
    verdict = [tag("strong", match_sentence(view.results, match))]
    void = match.rounds - sum(match.wins.values())
    if void and view.rule(match.variant)["mode"] == "contest":
        verdict.append(join(f" {counted(void, 'round')} had no winner."))
    if evidence := evidence_sentence(view.rule(match.variant), match):
        verdict.append(join(" ", evidence))
    if match.rounds == 0:
        return join(tag("p", *verdict), note("No round has finished."))
    rounds = view.results.read_rounds(match.match, ["winner", "cycles", "ending"])
    return join(
        tag("p", *verdict),
        _how_to_watch(view, links, match, round_to_watch(match, rounds["winner"])),
        _charts(view, match, rounds),
        record_figures(view, match),
        _rounds_table(view, links, match, rounds),
    )


def circumstance_columns(view: View, matches: Sequence[Match]) -> list[Column]:
    """How and where some matches were played, as far as they differ in that."""
    verdicts = [verdict_words(view.rule(each.variant), each.verdict) for each in matches]
    return [
        Column("Verdict", verdicts, "text", True),
        Column("Rounds", [f"{each.rounds:,}" for each in matches], is_optional=True),
        Column("Stage", [each.stage for each in matches], is_optional=True),
        Column("Variant", [view.labels[each.variant] for each in matches], "text", True),
        Column("Replicate", [each.replicate for each in matches], is_optional=True),
    ]


def match_table(view: View, links: Links, numbers: Sequence[int]) -> Html:
    matches = [view.results.match(number) for number in numbers]
    scores = [
        score(each) if view.rule(each.variant)["mode"] == "contest" else "" for each in matches
    ]
    columns = [
        Column("Match", [each.match for each in matches], "place"),
        Column(
            "Species", [link(links.match(each.match), pairing(each)) for each in matches], "name"
        ),
        Column("Score", scores, is_optional=not any(scores)),
        *circumstance_columns(view, matches),
    ]
    return table("matches", columns, has_filter=len(matches) > 2)
