"""Tables and plots from the results of Palestra's tournaments.

    results = palestra.open("out.h5")
    results.standings
    palestra.plot.population(results, match=0)
"""

from . import plot, report
from .colours import colours
from .export import to_csv
from .file import ResultsError
from .results import Match, Results, open
from .studies import study_table
from .summary import head_to_head, league_table, sweep_curves
from .version import VERSION as __version__

__all__ = [
    "Match",
    "Results",
    "ResultsError",
    "__version__",
    "colours",
    "head_to_head",
    "league_table",
    "open",
    "plot",
    "report",
    "study_table",
    "sweep_curves",
    "to_csv",
]
