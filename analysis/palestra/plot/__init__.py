"""Plots of results. Each draws on `ax`, or else in a new figure, and returns the axes."""

from .league import head_to_head, standings, sweep
from .match import population, wins
from .rounds import durations, endings

__all__ = ["durations", "endings", "head_to_head", "population", "standings", "sweep", "wins"]
