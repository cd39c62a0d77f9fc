"""The report on a run of `palestra evolve`."""

import numpy as np
import pandas as pd

from ..colours import colours
from ..evolution import Evolution, evolution
from ..results import Results
from .charts import NEUTRAL, Axis, Chart
from .markup import Column, Html, document, folded, join, note, sections, table, tag
from .privacy import change_text
from .record import footer, job_section
from .sentences import counted

MOST_CHANGES = 500
GROUPS = {False: "field", True: "holdout"}


def _verdicts(search: Evolution) -> list[str]:
    if search.proof_totals.empty:
        return [f"The search from {search.start} is not complete, so nothing is proved yet."]
    return [
        f"Against the {GROUPS[row.holdout]}, the best is {'' if row.better else 'no '}better than "
        f"{search.start}: it wins {row.best:.0%} where {search.start} wins {row.start:.0%}."
        for row in search.proof_totals.itertuples()
    ]


def _proof_section(search: Evolution) -> Html:
    if search.proof.empty:
        return join()
    totals = search.proof_totals.assign(rival="All together")
    rows = pd.concat([search.proof, totals]).sort_values("holdout", kind="stable")
    columns = [
        Column("Rival", rows["rival"].tolist(), "name"),
        Column("In", [GROUPS[each] for each in rows["holdout"]], "text", is_optional=True),
    ]
    for side in ("start", "best"):
        ends = zip(rows[f"{side}_low"], rows[f"{side}_high"])
        columns += [
            Column(side.capitalize(), [f"{share:.0%}" for share in rows[side]]),
            Column("95% interval", [f"{low:.0%} to {high:.0%}" for low, high in ends]),
        ]
    return join(
        note(
            f"The share won of {counted(search.proof['rounds'].iloc[0], 'round')} against each "
            "rival, on seeds that the search never used. The intervals of all together are for "
            "rivals like these. Luck alone is called a gain in at most one search in 40."
        ),
        table("proof", columns),
    )


def _progress_section(search: Evolution, colour: str) -> Html:
    generations = search.generations
    if generations.empty:
        return note("No generation has finished.")
    lines = {"Rounds won": "won", "Score": "score"}
    chart = Chart(
        Axis("Rounds spent", 0, generations["spent"].max()),
        Axis("The best so far", 0, 1, is_whole=False, form=".0%"),
        dict(zip(lines, [colour, NEUTRAL])),
    )
    for name, column in lines.items():
        points = generations[["spent", column]].to_numpy(float)
        chart.draw(name, points)
        chart.draw(name, points[~generations["best"].duplicated().to_numpy()], "dots")
    caption = "A dot marks a new best. These rounds chose it, so they flatter it."
    return chart.figure("In each generation's last race", caption)


def _changes_section(search: Evolution, sources: bool) -> Html:
    if search.changes.empty:
        return note(f"No child has beaten {search.start}.")
    rows = search.changes[-MOST_CHANGES:]
    gains = [
        "" if np.isnan(gain) else f"{gain + 0.0:+.2f}".replace("-", "−")
        for gain in rows["gain"].round(2)
    ]
    changes = [change_text(row.operator, row.detail, sources) for row in rows.itertuples()]
    columns = [
        Column("Generation", rows["generation"].tolist(), "place"),
        Column("Change", changes, "name"),
        Column("Donor", rows["donor"].tolist(), "text"),
        Column("Gain in score", gains),
    ]
    cut = f" These are the last {MOST_CHANGES}." if len(search.changes) > MOST_CHANGES else ""
    return join(
        note(
            f"The steps from {search.start} to {search.best}. A gain is over the best before it, "
            f"on the same seeds; the score runs from 0 to 1.{cut}"
        ),
        table("changes", columns),
    )


def _operators_section(search: Evolution) -> Html:
    children = search.candidates[1:]
    if children.empty:
        return join()
    kept = children["species"].isin(search.changes["species"])
    counts = kept.groupby([children["operator"], children["donor"]]).agg(["size", "sum"])
    rows = counts.reset_index().sort_values(["sum", "size"], ascending=False)[:MOST_CHANGES]
    columns = [
        Column("Operator", rows["operator"].tolist(), "name"),
        Column("Donor", rows["donor"].tolist(), "text"),
        Column("Tried", [f"{count:,}" for count in rows["size"]]),
        Column("Kept", [f"{count:,}" for count in rows["sum"]]),
    ]
    return table("operators", columns)


def evolution_page(results: Results, title: str | None, sources: bool) -> str:
    search = evolution(results)
    first, *others = _verdicts(search)
    facts = [
        results.files["world"].iloc[0],
        "evolve",
        counted(len(search.candidates) - 1, "candidate"),
        counted(results.matches["rounds"].sum(), "round"),
    ]
    header = tag(
        "header",
        tag("h1", title or first),
        *(tag("p", verdict, class_="verdict") for verdict in ([first] if title else []) + others),
        note(" · ".join(facts)),
    )
    job = job_section(results)
    if sources:
        text = results.species.set_index("name")["source"][search.best]
        job = join(job, folded(f"The text of {search.best}", tag("pre", text)))
    parts = {
        "Proof": _proof_section(search),
        "Progress": _progress_section(search, colours(results)[search.start]),
        "What made the gains": _changes_section(search, sources),
        "What was tried": _operators_section(search),
        "The job": job,
    }
    return document(title or first, join(header, sections(parts), footer()))
