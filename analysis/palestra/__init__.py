"""Tables and plots from the results of Palestra's tournaments.

    results = palestra.run("job.toml", "out.h5")  # or palestra.open("out.h5")
    results.standings
    palestra.plot.population(results, match=0)
"""

from . import plot, report
from .colours import colours
from .evolution import Evolution, evolution
from .export import to_csv
from .file import ResultsError
from .heredity import Lineage, genomes, lineage
from .results import Match, Results, open
from .running import Estimate, JobError, RunError, estimate, run
from .studies import study_table
from .summary import head_to_head, league_table, sweep_curves
from .version import VERSION as __version__

__all__ = [
    "Estimate",
    "Evolution",
    "JobError",
    "Lineage",
    "Match",
    "Results",
    "ResultsError",
    "RunError",
    "__version__",
    "colours",
    "estimate",
    "evolution",
    "genomes",
    "head_to_head",
    "league_table",
    "lineage",
    "open",
    "plot",
    "report",
    "run",
    "study_table",
    "sweep_curves",
    "to_csv",
]
