"""Results as pages show them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial

import pandas as pd

from ..colours import deal_colours
from ..curves import round_variants
from ..results import Results
from ..studies import study_table
from ..summary import league_table
from ..vocabulary import vocabulary
from .markup import Html, join, link, swatch
from .privacy import variant_labels


@dataclass(frozen=True)
class Links:
    """The addresses, as seen from one page, of the things that have one."""

    match: Callable[[int], str | None] = lambda match: None
    species: Callable[[str], str | None] = lambda name: None
    replay: Callable[[int, int], str | None] = lambda match, number: None


class View:
    """What the parts of the pages about some results have in common, worked out once."""

    def __init__(self, results: Results, colours: Mapping[str, str]) -> None:
        self.results = results
        self.colours = colours
        self.labels = variant_labels(results)
        self.plants = set(results.species.loc[results.species["plant"], "name"])
        self.rule = cache(results.variant)
        self.words = cache(partial(vocabulary, results))
        self.league_table = cache(partial(league_table, results))
        self._recoloured = cache(self._find_recoloured)

    @cached_property
    def study_table(self) -> pd.DataFrame:
        return study_table(self.results)

    def name(self, species: str, links: Links) -> Html:
        return join(swatch(self.colours[species]), link(links.species(species), species))

    def variant_title(self, variant: int) -> str:
        return ": ".join(filter(None, [f"Variant {variant}", self.labels[variant]]))

    def rounds(self, variant: int) -> pd.DataFrame:
        """The ending, cycles and seconds of a variant's rounds."""
        return self._rounds.iloc[self._rounds_by_variant.get(variant, [])]

    def colour_options(self, path: str, contestants: Mapping[str, int]) -> list[str]:
        """Options for `palestra replay`, which knows only the species of its own file."""
        return [
            f"--colour={name}={self.colours[name]}"
            for name, competes in self._recoloured(path).items()
            if name in contestants or not competes
        ]

    def _find_recoloured(self, path: str) -> dict[str, bool]:
        """Those that the file alone would give another colour, and whether each competes."""
        species = self.results.species
        if len(self.results.files) > 1:
            with Results([path]) as alone:
                species = alone.species
        own = deal_colours(species)
        pairs = zip(species["name"], species["competes"])
        return {name: competes for name, competes in pairs if own[name] != self.colours[name]}

    @cached_property
    def _rounds(self) -> pd.DataFrame:
        return self.results.read_rounds(columns=["ending", "cycles", "seconds"])

    @cached_property
    def _rounds_by_variant(self) -> dict[int, list[int]]:
        return dict(self._rounds.groupby(round_variants(self.results)).indices)
