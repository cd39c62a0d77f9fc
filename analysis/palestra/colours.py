"""One colour a species. The replay viewer deals the same palette in the same way."""

import json
import math
from collections.abc import Sequence
from importlib import resources
from itertools import cycle

import pandas as pd
from matplotlib.colors import to_rgb

from .results import Results

# It starts with Okabe and Ito's colour-blind-safe set, and keeps green for plants. Every colour
# shows on a light and on a dark page.
PALETTE = json.loads(resources.files("palestra").joinpath("palette.json").read_bytes())
# Colours nearer than this in RGB are hard to tell apart in a thin line.
LEAST_COLOUR_DISTANCE = 0.3
LINE_STYLES = ("-", "--", "-.", ":")


def deal_colours(species: pd.DataFrame) -> dict[str, str]:
    """For rows of `Results.species`, in order of name. Past the palette's end the colours recur."""
    species = species.drop_duplicates("name")
    animals = zip(sorted(species.loc[~species["plant"], "name"]), cycle(PALETTE["animals"]))
    plants = zip(sorted(species.loc[species["plant"], "name"]), cycle(PALETTE["plants"]))
    return dict(animals) | dict(plants)


def colours(results: Results) -> dict[str, str]:
    """The colour of each species, in every plot, page and replay of these results."""
    return deal_colours(results.species)


def line_styles(line_colours: Sequence[str]) -> list[str]:
    """A style for each line of one plot: broken where its colour is too like one before it."""
    styles: list[str] = []
    for colour in line_colours:
        taken = {
            style
            for style, other in zip(styles, line_colours)
            if math.dist(to_rgb(colour), to_rgb(other)) < LEAST_COLOUR_DISTANCE
        }
        styles.append(next((each for each in LINE_STYLES if each not in taken), LINE_STYLES[-1]))
    return styles
