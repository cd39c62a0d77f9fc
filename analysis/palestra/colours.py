"""One colour a species, from the palettes of the replay viewer."""

from itertools import cycle

from .results import Results

# Okabe and Ito's colour-blind-safe set, then Paul Tol's; green is kept for plants.
ANIMAL_COLOURS = (
    "#0072b2 #d55e00 #cc79a7 #e69f00 #56b4e9 #000000 #882255 #332288 #999933 #aa4499 "
    "#44aa99 #ddcc77 #661100 #6699cc #ee3377 #555555 #ee8866 #004488 #997700 #bbbbbb"
).split()
PLANT_COLOURS = "#7cc6a4 #009e73 #117733 #bbcc33".split()


def colours(results: Results) -> dict[str, str]:
    """The colour of each species. They go by name, or in a field too large for that, by place."""
    species = results.species.drop_duplicates("name")
    plants = sorted(species.loc[species["plant"], "name"])
    animals = sorted(species.loc[~species["plant"], "name"])
    if len(animals) > len(ANIMAL_COLOURS):
        places = results.standings.groupby("species")["place"].mean().to_dict()
        animals.sort(key=lambda name: float(places.get(name, 0)))
    return dict(zip(animals, cycle(ANIMAL_COLOURS))) | dict(zip(plants, cycle(PLANT_COLOURS)))
