"""What evolved within a round: the commonest genomes at its end, and their lineage."""

import difflib
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from .export import defused
from .file import ResultsError
from .results import FilePath, Results

NOBODY = -1


def _statements(source: str) -> list[str]:
    return [line.strip() + "\n" for line in source.splitlines() if line.strip()]


def genomes(results: Results, match: int | None = None) -> pd.DataFrame:
    """The designs that `contest.keep_genomes` kept, each with a `diff` against its founder."""
    table = results.read_list("genomes", match)
    founders = results.read_founders().set_index(["file", "variant", "species"])["source"]
    founders = founders[~founders.index.duplicated()].to_dict()
    diffs = []
    for row in table.itertuples():
        founder = _statements(founders.get((row.file, row.variant, row.species), ""))
        lines = difflib.unified_diff(founder, _statements(row.source), "founder", "evolved")
        diffs.append("".join(lines))
    return table.assign(diff=diffs)


@dataclass(frozen=True)
class Lineage:
    """The genotypes alive at the end of one round, and all their ancestors."""

    table: pd.DataFrame  # a row a genotype, by `id`; a parent comes before its children
    last_cycle: int

    def source(self, genotype: int) -> str:
        """Its species file."""
        line = []
        while genotype != NOBODY:
            line.append(self.table.loc[genotype])
            genotype = line[-1]["parent"]
        text = ""
        for row in reversed(line):
            end = len(text) - row["kept_end"]
            text = text[: row["kept_start"]] + row["text"] + text[end:]
        return text

    def children(self) -> dict[int, list[int]]:
        """Of each genotype. The founders are those of NOBODY."""
        found = defaultdict(list)
        for child, parent in self.table["parent"].items():
            found[parent].append(child)
        return found

    def alife_standard(self) -> pd.DataFrame:
        """As the ALife community's standard for phylogenies has it."""
        table = self.table.reset_index()
        ancestors = ["[none]" if each == NOBODY else f"[{each}]" for each in table["parent"]]
        table = table.assign(ancestor_list=ancestors, origin_time=table["first_cycle"])
        names = "id ancestor_list origin_time species mutation living descendants"
        return table[names.split()]

    def to_csv(self, path: FilePath) -> None:
        """Writes `alife_standard`, for programs that read it."""
        table = self.alife_standard()
        table["species"] = table["species"].map(defused)
        table.to_csv(path, index=False)

    def newick(self) -> str:
        """One tree, whose root joins the founders. Lengths are cycles between origins."""
        children, cycles = self.children(), self.table["first_cycle"].to_dict()
        cycles[NOBODY] = 0
        rows = dict(zip(self.table.index, zip(self.table["species"], self.table["parent"])))
        pieces = []
        # A line of descent may be far deeper than Python's stack.
        waiting: list[int | str] = [NOBODY]
        while waiting:
            item = waiting.pop()
            if isinstance(item, str):
                pieces.append(item)
                continue
            label = ";"
            if item != NOBODY:
                species, parent = rows[item]
                name = f"{species}-{item}"
                if re.search(r"[^A-Za-z0-9.-]", name):
                    name = "'" + name.replace("'", "''") + "'"
                label = f"{name}:{cycles[item] - cycles[parent]}"
            waiting.append(label)
            for place, child in enumerate(reversed(children[item])):
                waiting += ["," if place else ")", child]
            pieces.append("(" if children[item] else "")
        return "".join(pieces)

    def to_newick(self, path: FilePath) -> None:
        Path(path).write_text(self.newick() + "\n", encoding="utf-8")


def find_lineage(results: Results, match: int, round: int) -> Lineage | None:
    table = results.read_list("lineage", match)
    table = table[table["number"] == round]
    if table.empty:
        return None
    cycles = results.read_rounds(match, "cycles")["cycles"].iloc[round - 1]
    return Lineage(table.set_index("id"), int(cycles))


def lineage(results: Results, match: int = 0, round: int = 1) -> Lineage:
    """Raises ResultsError if that round has none."""
    tree = find_lineage(results, match, round)
    if tree is None:
        problem = f"round {round} of match {match} has no lineage"
        raise ResultsError(results.name, problem, "it needs contest.lineage = true, and survivors")
    return tree
