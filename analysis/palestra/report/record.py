"""The sections on fouls, mishaps, and the job and versions behind the results."""

import pandas as pd

from ..job import without_sources
from ..results import Results
from ..version import VERSION
from .markup import Html, join, note, table, tag
from .sentences import counted

MOST_ROWS = 500
MOST_JOBS = 10
MOST_JOB_LETTERS = 100_000
MOST_SOURCE_LETTERS = 400_000  # shared out among the species


def _incidents(incidents: pd.DataFrame, headings: dict[str, str]) -> Html:
    """A row for each kind of incident: how many rounds had it, and one to replay."""
    if incidents.empty:
        return join()
    groups = incidents.groupby(list(headings), sort=False)
    kinds = groups[["match", "number"]].first().assign(times=groups.size()).reset_index()
    rows = [
        (*words, f"{times:,}", f"match {match}, round {number}")
        for *words, match, number, times in kinds.nlargest(MOST_ROWS, "times").values
    ]
    rest = note(f"The commonest {MOST_ROWS} of {len(kinds):,}.") if len(kinds) > MOST_ROWS else ""
    align = "<" * len(headings) + "><"
    return join(table([*headings.values(), "Rounds", "First in"], rows, align), rest)


def fouls_section(results: Results) -> Html:
    return _incidents(results.fouls, {"species": "Species", "act": "Foul"})


def notes_section(results: Results) -> Html:
    return _incidents(results.notes, {"text": "Reason"})


def _folded(summary: str, text: str, most_letters: int) -> Html:
    cut = len(text) - most_letters
    rest = note(f"The results file has the other {counted(cut, 'character')}.") if cut > 0 else ""
    return tag("details", tag("summary", summary), tag("pre", text[:most_letters]), rest)


def job_section(results: Results) -> Html:
    files = results.files
    columns = ["file", "palestra_version", "engine_signature", "seed"]
    rows = [
        (*facts, "yes" if complete else "no")
        for *facts, complete in files[[*columns, "complete"]].values
    ]
    # Files that differ only in the first line, the seed, have one job.
    jobs = files[~files["job"].map(lambda job: job.partition("\n")[2]).duplicated()][:MOST_JOBS]
    species = results.species[:MOST_ROWS]
    sources = [
        _folded(name, source, MOST_SOURCE_LETTERS // len(species))
        for name, source in zip(species["name"], species["source"])
    ]
    which = "each" if len(species) == len(results.species) else f"the first {MOST_ROWS}"
    return join(
        table(["File", "Palestra", "Engine signature", "Seed", "Complete"], rows, "<<<><"),
        *(
            _folded(f"The settings of {file}", without_sources(job), MOST_JOB_LETTERS)
            for file, job in zip(jobs["file"], jobs["job"])
        ),
        tag("details", tag("summary", f"The text of {which} species"), *sources),
        note(f"Written by palestra-report {VERSION}."),
    )
