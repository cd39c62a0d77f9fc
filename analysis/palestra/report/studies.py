"""The figures of a study: who survived, replicates over each other, statistics, and lineage."""

import numpy as np
import pandas as pd

from ..heredity import NOBODY, Lineage, find_lineage
from ..results import Match
from ..summary import spread_out
from .charts import Axis, Chart, figure, side_by_side
from .markup import Column, Html, join, table
from .sentences import counted
from .view import Links, View

MOST_ROUNDS_DRAWN = 30
MOST_POINTS = 200
MOST_BRANCHES = 20
MOST_STEPS_LISTED = 30


def _overlay(view: View, rows: pd.DataFrame, value: str, title: str, caption: str) -> Html:
    """A line for each round and species of a table that has a row a sample."""
    words = view.words(int(rows["variant"].iloc[0]))
    names = sorted(set(rows["species"]), key=lambda name: (name in view.plants, name))
    top = rows[value].max()
    chart = Chart(
        Axis(words.cycle.capitalize(), 0, max(rows["cycle"].max(), 1)),
        Axis(title, 0, top or 1, is_whole=top > 5),
        {name: view.colours[name] for name in names},
    )
    for (name, _, _), own in rows.groupby(["species", "match", "number"]):
        points = own[["cycle", value]].to_numpy(float)
        chart.draw(name, points[spread_out(len(points), MOST_POINTS)], "thin")
    return chart.figure(title, caption)


def _amount_columns(heading: str, rows: pd.DataFrame, amount: str) -> list[Column]:
    def text(value: float) -> str:
        return f"{value:,.{1 if value < 100 else 0}f}"

    ends = zip(rows[f"{amount}_low"], rows[f"{amount}_high"])
    intervals = ["" if np.isnan(low) else f"{text(low)} to {text(high)}" for low, high in ends]
    return [
        Column(heading, [text(mean) for mean in rows[amount]]),
        Column("95% interval", intervals, is_optional=not any(intervals)),
    ]


def survivors_figure(view: View, links: Links, variant: int) -> Html:
    """What became of each species in a variant with no contest."""
    if view.rule(variant)["mode"] != "study":
        return join()
    rows, words = view.study_table[view.study_table["variant"] == variant], view.words(variant)
    if rows.empty:
        return join()
    absent = rows[rows["species"].isin(view.plants) & (rows["survived"] < rows["rounds"])]
    survivals = [
        "" if row.Index in absent.index else f"{row.survived:,} of {row.rounds:,}"
        for row in rows.itertuples()
    ]
    deaths = [
        " to ".join(f"{cycle:,.0f}" for cycle in np.unique(ends) if not np.isnan(cycle))
        for ends in rows[["died_out_first", "died_out_last"]].to_numpy(float)
    ]
    columns = [
        Column("Species", [view.name(name, links) for name in rows["species"]], "name"),
        Column("Survived", survivals),
        Column(f"Died out by {words.cycle}", deaths, is_optional=not any(deaths)),
        *_amount_columns(f"Final {words.population}", rows, "population"),
        *(_amount_columns(f"Final {words.energy}", rows, "energy") if words.energy else []),
    ]
    caption = "Final figures are means over the rounds." + "".join(
        f" {row.species} was absent at the end of {row.rounds - row.survived:,} of"
        f" {counted(row.rounds, 'round')}, but a plant can be sown again."
        for row in absent.itertuples()
    )
    return figure("Who survived", caption, table("survivors", columns))


def replicates_figure(view: View, variant: int) -> Html:
    results = view.results
    matches = results.matches.query("variant == @variant and rounds > 0")["match"].to_numpy()
    if len(matches) < 2:
        return join()
    drawn = matches[spread_out(len(matches), MOST_ROUNDS_DRAWN)]
    caption = f"The first round of each of {len(drawn)} replicates."
    title = view.words(variant).population.capitalize()
    return side_by_side(_overlay(view, results.traces(drawn, 1), "population", title, caption))


def _statistics_figures(view: View, match: Match) -> list[Html]:
    legend = view.results.statistics_legend
    if legend.empty:
        return []
    rows = view.results.read_list("statistics", match.match)
    rows = rows[rows["number"].isin(spread_out(match.rounds, MOST_ROUNDS_DRAWN) + 1)]
    animals = rows[~rows["species"].isin(view.plants)]
    rows = animals if len(animals) else rows
    if rows.empty:
        return []
    titles = legend["name"].str.replace("_", " ").str.capitalize().str.replace("Dna", "DNA")
    return [
        _overlay(view, rows, name, title, meaning[0].upper() + meaning[1:] + ".")
        for name, title, meaning in zip(legend["name"], titles, legend["meaning"])
        if rows[name].any()
    ]


def _tree_figure(view: View, tree: Lineage, variant: int) -> Html:
    """Each of the commonest living genotypes has a height, and an ancestor that of its heir."""
    rows, children = tree.table, tree.children()
    parents, cycles, species = (rows[key].to_dict() for key in ("parent", "first_cycle", "species"))
    tips = set(rows["living"].nlargest(MOST_BRANCHES).loc[lambda living: living > 0].index)
    order, waiting = [], [NOBODY]
    while waiting:
        order.append(waiting.pop())
        waiting += sorted(children[order[-1]], key=rows["descendants"].get)
    drawn = [each for each in order if each in tips]
    chart = Chart(
        Axis(view.words(variant).cycle.capitalize(), 0, max(tree.last_cycle, 1)),
        Axis("Living genotypes", 0, len(drawn) + 1),
        {name: view.colours[name] for name in sorted({species[each] for each in drawn})},
    )
    heights: dict[int, int] = {}
    for height, tip in enumerate(drawn, 1):
        first = tip
        while parents[first] != NOBODY and parents[first] not in heights:
            heights[first], first = height, parents[first]
        heights[first] = height
        start = (cycles[first], heights.get(parents[first], height))
        points = [start, (cycles[first], height), (tree.last_cycle, height)]
        chart.draw(species[tip], np.array(points, float), "thin")
    caption = f"Where the {len(drawn)} commonest genotypes of the first round branched off."
    return chart.figure("Lineage", caption)


def _descent_figure(view: View, tree: Lineage) -> Html:
    """It leaves the changes themselves out, since they would quote a species' DNA."""
    rows = tree.table
    animals = rows[~rows["species"].isin(view.plants)]
    line = [(animals if len(animals) else rows)["living"].idxmax()]
    while (parent := rows.at[line[-1], "parent"]) != NOBODY:
        line.append(parent)
    steps = rows.loc[line[:MOST_STEPS_LISTED][::-1]]
    columns = [
        Column("Genotype", steps.index.tolist(), "place"),
        Column("Made", steps["mutation"].str.partition(":")[0].tolist(), "name"),
        Column("In cycle", [f"{cycle:,}" for cycle in steps["first_cycle"]]),
        Column("Living descendants", [f"{count:,}" for count in steps["descendants"]]),
    ]
    which = "The" if len(steps) == len(line) else f"The last {len(steps)} of {len(line):,}"
    caption = f"{which} steps to the commonest genotype."
    return figure("Line of descent", caption, table("descent", columns, has_filter=False))


def record_figures(view: View, match: Match) -> Html:
    """Of whatever the job recorded beside its traces."""
    figures = _statistics_figures(view, match)
    if view.results.has("lineage") and (tree := find_lineage(view.results, match.match, 1)):
        figures += [_tree_figure(view, tree, match.variant), _descent_figure(view, tree)]
    return side_by_side(*figures)
