"""What each world calls the things that every world has."""

from dataclasses import dataclass, fields
from typing import Literal

from .results import Results

Traced = Literal["population", "energy"]


@dataclass(frozen=True)
class Vocabulary:
    cycle: str = "cycle"
    population: str = "population"
    energy: str = "energy"  # empty where it only repeats the population
    goal: str = "goal"
    score: str = "population"  # the word for whichever of the two says who is ahead

    @property
    def scored(self) -> Traced:
        return "energy" if self.score == self.energy else "population"

    def word_for(self, value: Traced) -> str:
        return self.energy if value == "energy" and self.energy else self.population

    def ending(self, ending: str) -> str:
        """A value of `Results.rounds["ending"]` in words."""
        return {"goal": self.goal, "cap": "lead at a cap"}.get(ending, ending)


# Files of release 0.1.0 hold no words.
FIRST_RELEASE = {
    "life": Vocabulary("generation", "live cells", "", score="live cells"),
    "parchis": Vocabulary("turn", "pieces out", "progress", "getting all four home", "progress"),
}


def vocabulary(results: Results, variant: int = 0) -> Vocabulary:
    world = results.variant(variant)["world"]
    files = results.files.loc[results.files["world"] == world, "file"]
    rows = results.vocabulary[results.vocabulary["file"].isin(files)]
    if rows.empty:
        return FIRST_RELEASE.get(world, Vocabulary())
    known = {field.name for field in fields(Vocabulary)}
    return Vocabulary(**{row.term: row.word for row in rows.itertuples() if row.term in known})
