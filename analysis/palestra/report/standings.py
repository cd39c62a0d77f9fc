"""One variant's standings: the table, what breaks its ties, and who beat whom."""

import base64
import io
from collections import Counter, defaultdict
from itertools import islice

import numpy as np
import pandas as pd
from matplotlib.image import imsave

from ..export import CSV_ENCODING, csv_text
from ..plot.league import SHARE_SCALE
from ..results import Results
from ..summary import challengers, head_to_head
from .charts import figure, interval_bars
from .markup import Column, Html, join, link, note, table, tag
from .sentences import counted, elo, interval, rule_sentence
from .view import Links, View

MOST_SPECIES_CROSSED = 16
MOST_SPECIES_MAPPED = 1000  # the map grows with the square of this
MOST_TRIPLES_NAMED = 20
POINTS = "points (1 for a match won, ½ for a draw)"
DIFFERENCE = "round difference (rounds won less rounds lost)"
PLACES = {
    "contest": "Places go by rounds won.",
    "round-robin": f"Places go by {POINTS}. The tie-break is {DIFFERENCE}.",
    "gauntlet": f"Places go by {POINTS}. The tie-break is {DIFFERENCE}. Both are per match played. "
    "The challengers are listed first.",
    "swiss": f"Places go by {POINTS}, and a bye is worth 1. The tie-break is Buchholz (the sum of "
    f"the rivals' points), then {DIFFERENCE}.",
    "ladder": "Places are the rungs of the ladder.",
    "cup": "Places go by the stage reached.",
    "hill": "The last king comes first, and the other places go by matches won.",
    "rating": "Places go by rating. Each met rivals of its own level, so wins say little.",
}


def duels(results: Results, variant: int) -> pd.DataFrame:
    """A variant's matches of two, once from each side: `species` and `wins`, and those `_met`."""
    matches = results.matches.loc[results.matches["variant"] == variant]
    sides = results.entries.merge(matches[["match", "stage", "winner", "verdict"]], on="match")
    sides = sides[sides.groupby("match")["wins"].transform("size") == 2]
    pairs = sides.merge(sides[["match", "species", "wins"]], on="match", suffixes=("", "_met"))
    return pairs[pairs["species"] != pairs["species_met"]]


def merits(played: pd.DataFrame, names: pd.Series, format: str) -> pd.DataFrame:
    """What a league's places go by, for each of `names`, from the `duels` of one replicate."""

    def total(values: pd.Series) -> pd.Series:
        return values.groupby(played["species"]).sum().reindex(names, fill_value=0)

    unfinished = played["verdict"] == "unfinished"
    if format == "swiss":
        unfinished = played["stage"].isin(played.loc[unfinished, "stage"])
    played = played[~unfinished]
    count = total(pd.Series(1, played.index))
    points = total((played["winner"] == played["species"]) + played["winner"].isna() / 2)
    difference = total(played["wins"] - played["wins_met"])
    if format == "swiss":
        points += played["stage"].nunique() - count
        buchholz = total(played["species_met"].map(points))
        return pd.DataFrame(
            {"Points": points, "Buchholz": buchholz, "Round difference": difference}
        )
    table = pd.DataFrame({"Points": points, "Round difference": difference})
    # In a round robin that has not finished, places also go by the match.
    if format == "gauntlet" or count.nunique() > 1:
        return table.div(count.clip(lower=1), axis=0).add_suffix(" a match")
    return table


def triples(played: pd.DataFrame, most: int) -> tuple[int, list[tuple[str, str, str]]]:
    """How many sets of three there are in which each beat the next, and the first `most` of them.

    To beat a rival is to take more of their matches than it does, as for `palestra show`.
    """
    won = played[played["winner"] == played["species"]]
    taken = Counter(zip(won["species"], won["species_met"]))
    victims, victors = defaultdict(set), defaultdict(set)
    beatings = sorted(pair for pair, count in taken.items() if count > taken[pair[::-1]])
    for victor, victim in beatings:
        victims[victor].add(victim)
        victors[victim].add(victor)
    count = sum(len(victims[second] & victors[first]) for first, second in beatings) // 3
    found = (
        (first, second, third)
        for first, second in beatings
        if first < second
        for third in sorted(victims[second] & victors[first])
        if first < third
    )
    return count, list(islice(found, most))


def place_text(view: View, variant: int, place: float) -> str:
    return f"{place:.{2 if view.rule(variant)['replicates'] > 1 else 0}f}"


def tally_text(*counts: int) -> str:
    return "–".join(f"{count:,}" for count in counts)


def _merit_columns(
    rule: pd.Series, played: pd.DataFrame, names: pd.Series, rows: int
) -> list[Column]:
    if rule["replicates"] > 1 or rule["format"] not in ("round-robin", "gauntlet", "swiss"):
        return []
    columns = []
    for heading, values in merits(played, names, rule["format"]).iloc[:rows].items():
        sign = "+" if "difference" in heading else ""
        texts = (f"{round(value, 2):{sign},g}" if value else "0" for value in values)
        columns.append(Column(heading, [text.replace("-", "−") for text in texts]))
    return columns


def _way_columns(lines: pd.DataFrame, rows: int) -> list[Column]:
    """The shares of each species' wins by each ending, where they tell something."""
    ways = lines[["won_by_extinction", "won_by_cap"]]
    wins = lines["rounds_won"]
    if ways.to_numpy().sum() == wins.sum():
        ways = ways[["won_by_cap"]]  # the other is the rest
    return [
        Column(
            name.replace("_", " ").capitalize(),
            ["" if pd.isna(share) else f"{share:.0%}" for share in (won / wins).iloc[:rows]],
        )
        for name, won in ways.items()
        if 0 < won.sum() < wins.sum()
    ]


def _standings_table(
    view: View, links: Links, variant: int, played: pd.DataFrame, most: int
) -> Html:
    rule, everybody = view.rule(variant), view.league_table(variant)
    in_field = ~everybody["species"].isin(challengers(view.results, variant))
    everybody = everybody.iloc[np.argsort(in_field.to_numpy(), kind="stable")]
    lines = everybody.iloc[:most]
    is_pooled = rule["replicates"] > 1
    matches = lines[["matches_won", "matches_drawn", "matches_lost"]].to_numpy()
    rounds = lines[["rounds_won", "rounds_lost"]].to_numpy()
    ratings = lines[["rating_low", "rating", "rating_high"]].to_numpy(float)
    columns = [
        Column(
            "Mean place" if is_pooled else "Place",
            [place_text(view, variant, place) for place in lines["place"]],
            "place",
        ),
        Column("Species", [view.name(name, links) for name in lines["species"]], "name"),
        *_merit_columns(rule, played, everybody["species"], most),
    ]
    if is_pooled:
        columns.append(Column("Times first", lines["firsts"].tolist()))
    if matches.sum(axis=1).max(initial=0) > 1 and rule["format"] != "rating":
        columns.append(Column("Matches W–D–L", [tally_text(*row) for row in matches]))
    columns.append(Column("Rounds W–L", [tally_text(*row) for row in rounds]))
    columns += _way_columns(everybody, most)
    is_rated = not np.isnan(ratings).all()
    if is_rated:
        intervals = [interval(low, high) for low, _, high in ratings]
        bars = interval_bars(ratings, [view.colours[name] for name in lines["species"]])
        columns += [
            Column("Rating", [elo(rating) for rating in ratings[:, 1]]),
            Column("95% interval", intervals, is_optional=not any(intervals)),
            Column("", bars, "picture"),
        ]
    data = base64.b64encode(csv_text(everybody).encode(CSV_ENCODING)).decode()
    save = tag("a", "Save as CSV", download="standings.csv", href="data:text/csv;base64," + data)
    remarks = [
        f"The best {len(lines):,} of {len(everybody):,}." if len(lines) < len(everybody) else "",
        rule_sentence(rule),
        PLACES.get(rule["format"], ""),
        "Those still level share a place." if lines["place"].duplicated().any() else "",
        f"The table adds up {rule['replicates']:,} replicates." if is_pooled else "",
        "The field's mean rating is 0, and 400 ahead is odds of 10 to 1 in a round." * is_rated,
    ]
    return join(table("standings", columns), note(" ".join(filter(None, remarks)), " ", save))


def _cross_table(view: View, links: Links, everybody: list[str], played: pd.DataFrame) -> Html:
    names = everybody[:MOST_SPECIES_CROSSED]
    among = played[played["species"].isin(names) & played["species_met"].isin(names)]
    pairs = among.groupby(["species", "species_met"]).agg(
        {"wins": "sum", "wins_met": "sum", "match": "first"}
    )
    cells = {}
    for pair, won, lost, match in pairs[pairs["wins"] + pairs["wins_met"] > 0].itertuples():
        outcome = "won" if won > lost else "lost" if won < lost else "level"
        cells[pair] = tag("span", link(links.match(match), tally_text(won, lost)), class_=outcome)
    if not cells:
        return join()
    columns = [
        Column("", range(1, len(names) + 1), "place"),
        Column("Species", [view.name(name, links) for name in names], "name"),
        *(
            Column(number, [cells.get((name, rival), "") for name in names], "score", title=rival)
            for number, rival in enumerate(names, 1)
        ),
    ]
    best = f" The best {len(names)} of {len(everybody):,}." if names != everybody else ""
    caption = "Rounds won and lost against each rival." + best
    return figure("Head to head", caption, table("cross", columns, has_filter=False))


def _map_of_the_field(results: Results, variant: int) -> Html:
    won = head_to_head(results, variant, MOST_SPECIES_MAPPED).to_numpy()
    with np.errstate(invalid="ignore"):
        pixels = SHARE_SCALE(won / (won + won.T), bytes=True)
    picture = io.BytesIO()
    imsave(picture, pixels, format="png", metadata={"Software": None})
    title = f"Head to head among {len(won):,}"
    caption = (
        "Rows and columns are in order of place. Purple is where the row won most rounds and brown "
        "where it lost most, so a colour on the wrong side of the diagonal is an upset."
    )
    source = "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode()
    return figure(title, caption, tag("img", src=source, alt=title, class_="map"))


def _triples(view: View, links: Links, played: pd.DataFrame) -> Html:
    count, some = triples(played, MOST_TRIPLES_NAMED)
    items = (
        tag("li", a, " beats ", b, ", which beats ", c, ", which beats ", a)
        for a, b, c in ([view.name(name, links) for name in triple] for triple in some)
    )
    caption = f"{counted(count, 'rock-paper-scissors triple')}, in which each beat the next"
    caption += f". These are the first {len(some)}." if len(some) < count else "."
    return figure("Rock, paper, scissors", caption, tag("ul", *items) if some else "")


def standings_panel(view: View, links: Links, variant: int, most_rows: int) -> Html:
    played = duels(view.results, variant)
    names = view.league_table(variant)["species"].tolist()
    parts = [_standings_table(view, links, variant, played, most_rows)]
    if len(names) > 2 and len(played):
        parts += [_cross_table(view, links, names, played), _triples(view, links, played)]
        # A map shows nothing where few of the pairs have met.
        if len(names) > MOST_SPECIES_CROSSED and len(played) > len(names) ** 2 / 10:
            parts.append(_map_of_the_field(view.results, variant))
    return join(*parts)
