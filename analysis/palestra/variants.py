"""Lines up the variants of several files, so that a job array reads like one run.

Files that differ only in their seed hold further replicates of the same variants. Settings in which
files differ become keys of a sweep.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from .file import ResultsFile
from .job import job_settings, split_job

RULE_COLUMNS = "mode rule min_rounds max_rounds win_cap sprt_margin sprt_error sprt_lead".split()
MOST_DIFFERING_KEYS = 4  # files that differ in more are different jobs rather than a sweep


@dataclass
class _Engine:
    """What a file says about the rules that its rounds were played under."""

    signature: str
    digests: dict[str, int]  # by the name of a sample round; files of format 1 have none

    @classmethod
    def of(cls, file: ResultsFile) -> "_Engine":
        table = file.optional_table("signature")
        return cls(file.attributes["engine_signature"], dict(zip(table["name"], table["digest"])))

    def agrees_with(self, other: "_Engine") -> bool:
        if not self.digests or not other.digests:
            return self.signature == other.signature
        shared = self.digests.keys() & other.digests.keys()
        return all(self.digests[name] == other.digests[name] for name in shared)


@dataclass
class _Variant:
    number: int
    point: dict[str, str]
    rule: dict[str, Any]
    file: ResultsFile
    replicates: int = 0
    seeds: set[int] = field(default_factory=set)
    # Two engines that agree with a third may still differ, so a file is compared with them all.
    engines: list[_Engine] = field(default_factory=list)

    def takes(self, seed: int, engine: _Engine) -> bool:
        # The same seed again is the same rounds again, which must not count as more evidence.
        return seed not in self.seeds and all(map(engine.agrees_with, self.engines))

    @property
    def label(self) -> str:
        return ", ".join(f"{key} = {value}" for key, value in self.point.items())


class Variants:
    def __init__(self, files: Sequence[ResultsFile]) -> None:
        self._variants: list[_Variant] = []
        self._alike: dict[object, list[_Variant]] = {}
        # For each variant of a file: its number here, and the number of its first replicate.
        self._places: dict[ResultsFile, list[tuple[int, int]]] = {}
        settings = [job_settings(file.attributes["job"]) for file in files]
        keys = dict.fromkeys(key for own in settings for key in own)
        differing = [key for key in keys if len({own.get(key) for own in settings}) > 1]
        if len(differing) > MOST_DIFFERING_KEYS:
            differing = [key for key in differing if key in ("world.type", "world.preset")]
        for file, own in zip(files, settings):
            self._add_file(file, own, differing)

    def _add_file(self, file: ResultsFile, settings: dict[str, str], keys: list[str]) -> None:
        rules = file.table([f"variants/{name}" for name in RULE_COLUMNS]).to_dict("records")
        points = [{key: settings[key] for key in keys if key in settings} for _ in rules]
        for row in file.optional_table("sweep").itertuples():
            points[row.variant][row.key] = row.value
        cast = split_job(file.attributes["job"])[1]
        seed, engine = file.attributes["seed"], _Engine.of(file)
        self._places[file] = []
        for point, rule in zip(points, rules):
            alike = self._alike.setdefault((cast, frozenset((settings | point).items())), [])
            variant = next((other for other in alike if other.takes(seed, engine)), None)
            if variant is None:
                variant = _Variant(len(self._variants), point, rule, file)
                alike.append(variant)
                self._variants.append(variant)
            self._places[file].append((variant.number, variant.replicates))
            variant.replicates += int(file.attributes["replicates"])
            variant.seeds.add(seed)
            if engine not in variant.engines:
                variant.engines.append(engine)

    def renumber(self, file: ResultsFile, table: pd.DataFrame) -> pd.DataFrame:
        """Turns a file's own `variant` and `replicate` into those of the whole."""
        numbers, first_replicates = np.array(self._places[file])[table["variant"].to_numpy()].T
        return table.assign(variant=numbers, replicate=table["replicate"] + first_replicates)

    def table(self) -> pd.DataFrame:
        uses = Counter(variant.label for variant in self._variants)
        return pd.DataFrame(
            {
                "variant": variant.number,
                "label": variant.label
                if uses[variant.label] == 1
                else ", ".join(filter(None, [variant.label, variant.file.path])),
                "world": variant.file.attributes["world"],
                "format": variant.file.attributes["format"],
                "replicates": variant.replicates,
                **variant.rule,
            }
            for variant in self._variants
        )

    def sweep(self) -> pd.DataFrame:
        rows = [(each.number, *item) for each in self._variants for item in each.point.items()]
        table = pd.DataFrame(rows, columns=["variant", "key", "value"]).astype({"variant": int})
        return table.assign(number=pd.to_numeric(table["value"], errors="coerce").astype(float))
