"""The sections on fouls, mishaps, and the job and versions behind the results."""

import pandas as pd

from ..results import Results
from ..version import VERSION
from .markup import Column, Html, folded, join, link, note, table, tag
from .privacy import file_labels, public_job, without_folders
from .sentences import counted
from .view import Links

MOST_ROWS = 500
MOST_JOBS = 10
MOST_JOB_LETTERS = 100_000
MOST_SOURCE_LETTERS = 400_000  # shared out among the species


def _incidents(name: str, incidents: pd.DataFrame, headings: dict[str, str], links: Links) -> Html:
    """A row for each kind of incident: how many rounds had it, and one to replay."""
    if incidents.empty:
        return join()
    groups = incidents.groupby(list(headings), sort=False)
    kinds = groups[["match", "number"]].first().assign(times=groups.size()).reset_index()
    rows = kinds.nlargest(MOST_ROWS, "times")
    firsts = [
        link(links.match(match), f"match {match}, round {number}")
        for match, number in zip(rows["match"], rows["number"])
    ]
    columns = [
        *(Column(heading, rows[key].tolist(), "name") for key, heading in headings.items()),
        Column("Rounds", [f"{times:,}" for times in rows["times"]]),
        Column("First in", firsts, "text"),
    ]
    rest = note(f"The commonest {MOST_ROWS} of {len(kinds):,}.") if len(kinds) > MOST_ROWS else ""
    return join(table(name, columns), rest)


def incident_sections(results: Results, links: Links) -> dict[str, Html]:
    notes = results.notes.assign(text=results.notes["text"].map(without_folders))
    return {
        "Fouls": _incidents("fouls", results.fouls, {"species": "Species", "act": "Foul"}, links),
        "Void rounds and errors": _incidents("notes", notes, {"text": "Reason"}, links),
    }


def _folded_text(summary: str, text: str, most_letters: int) -> Html:
    cut = len(text) - most_letters
    rest = note(f"The results file has the other {counted(cut, 'character')}.") if cut > 0 else ""
    return folded(summary, tag("pre", text[:most_letters]), rest)


def sources_part(results: Results) -> Html:
    species = results.species[:MOST_ROWS]
    sources = (
        _folded_text(name, source, MOST_SOURCE_LETTERS // len(species))
        for name, source in zip(species["name"], species["source"])
    )
    which = "each" if len(species) == len(results.species) else f"the first {MOST_ROWS}"
    return folded(f"The text of {which} species", *sources)


def job_section(results: Results) -> Html:
    files, labels = results.files, file_labels(results)
    columns = [
        Column("File", list(labels.values()), "name"),
        Column("Palestra", files["palestra_version"].tolist(), "text"),
        Column("Engine signature", files["engine_signature"].tolist(), "text"),
        Column("Seed", files["seed"].tolist()),
        Column("Complete", ["yes" if each else "no" for each in files["complete"]], "text", True),
    ]
    # Files that differ only in the first line, the seed, have one job.
    jobs = files[~files["job"].map(lambda job: job.partition("\n")[2]).duplicated()][:MOST_JOBS]
    settings = (
        _folded_text(f"The settings of {labels[path]}", public_job(job), MOST_JOB_LETTERS)
        for path, job in zip(jobs["file"], jobs["job"])
    )
    return join(table("files", columns), *settings)


def footer() -> Html:
    return tag("footer", note(f"Written by Palestra {VERSION}."))
