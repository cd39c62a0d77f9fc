"""Ratings and their intervals, by the program's own method: docs/ratings.md describes it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .file import ResultsFile

Reals = NDArray[np.float64]
Rows = NDArray[np.intp]

RATING_COLUMNS = ["rating", "rating_low", "rating_high"]
ELO_PER_UNIT = 400 / np.log(10)  # strengths are in natural logs
PRIOR_WEIGHT = (ELO_PER_UNIT / 800) ** 2
# Standard deviations in a 95% interval, when the number of rounds is fixed and when it is not.
FIXED_DEVIATIONS, STOPPED_DEVIATIONS = 1.959963984540054, 2.4
INWARD_DEVIATIONS = 3.0  # towards the mean, where results decide who meets
MOST_EXACT_PLAYERS, VARIANCE_SAMPLES = 1000, 100
MOST_STEPS = 200


class Design(NamedTuple):
    """What depended on the results, beside the results themselves."""

    stops_early: bool  # how many rounds a match had
    has_stages: bool = False  # who met whom


def stops_early(rules: Any) -> Any:
    """For a row of `Results.variants`, or for each row of the table."""
    return (rules["rule"] != "fixed") | (rules["win_cap"] > 0)


class _Meetings:
    """A row for each match and side, and an edge for each two rows of a match."""

    def __init__(self, matches: Rows, players: Rows, wins: Reals) -> None:
        self.matches, self.players, self.wins = matches, players, wins
        self.count = int(players.max()) + 1
        self.rounds = np.asarray(np.bincount(matches, wins)[matches], float)
        gaps = range(1, np.bincount(matches).max())
        ones = [np.flatnonzero(matches[gap:] == matches[:-gap]) for gap in gaps]
        self.one = np.concatenate(ones)
        self.other = np.concatenate([rows + gap for rows, gap in zip(ones, gaps)])

    def by_player(self, values: Reals) -> Reals:
        return np.asarray(np.bincount(self.players, values, self.count), float)


class _Posterior:
    """The slope and curvature of the log-posterior at some strengths."""

    def __init__(self, met: _Meetings, strengths: Reals) -> None:
        self.count = met.count
        self.shares = np.exp(strengths)[met.players]
        self.shares /= np.bincount(met.matches, self.shares)[met.matches]
        expected = met.rounds * self.shares
        self.slope = met.by_player(met.wins - expected) - PRIOR_WEIGHT * strengths
        self.diagonal = met.by_player(expected * (1 - self.shares)) + PRIOR_WEIGHT
        self._a, self._b = met.players[met.one], met.players[met.other]
        self._weights = expected[met.one] * self.shares[met.other]

    def _outflow(self, flows: Reals) -> Reals:
        out, back = (np.bincount(ends, flows, self.count) for ends in (self._a, self._b))
        return np.asarray(out - back, float)

    def _dense(self) -> Reals:
        cells = np.bincount(self._a * self.count + self._b, self._weights, self.count**2)
        links = cells.reshape(self.count, -1)
        return np.asarray(np.diag(self.diagonal) - links - links.T, float)

    def solve(self, rest: Reals, tolerance: float) -> Reals:
        """Divides by the curvature; in a large field by conjugate gradients."""
        if self.count <= MOST_EXACT_PLAYERS:
            return np.asarray(np.linalg.solve(self._dense(), rest), float)
        x, direction = np.zeros(self.count), rest / self.diagonal
        size = first_size = (rest * direction).sum()
        for _ in range(100 + 2 * self.count):
            if size <= tolerance**2 * first_size:
                break
            flows = self._weights * (direction[self._a] - direction[self._b])
            image = self._outflow(flows) + PRIOR_WEIGHT * direction
            length = size / (direction * image).sum()
            x, rest = x + length * direction, rest - length * image
            size, last_size = (rest * rest / self.diagonal).sum(), size
            direction = rest / self.diagonal + size / last_size * direction
        return x

    def field_variances(self) -> Reals:
        """The part of each rating's variance that is doubt about the other players."""
        lever = 1 - 1 / self.count
        own = self.diagonal - PRIOR_WEIGHT / self.count
        if self.count <= MOST_EXACT_PLAYERS:
            whole = np.linalg.inv(self._dense()).diagonal() - 1 / (self.count * PRIOR_WEIGHT)
            return np.asarray((whole - lever**2 / own).clip(0))
        # Noise whose covariance is the curvature, divided by it, is a draw from the posterior.
        random, squares = np.random.default_rng(1), np.zeros(self.count)
        for _ in range(VARIANCE_SAMPLES):
            noise = self._outflow(np.sqrt(self._weights) * random.choice([-1, 1], len(self._a)))
            noise += np.sqrt(PRIOR_WEIGHT) * random.choice([-1, 1], self.count)
            noise -= noise.mean()
            draw = self.solve(noise, 1e-3)
            squares += (draw - draw.mean() - lever * noise / own) ** 2
        return squares / VARIANCE_SAMPLES


def _newton(start: Reals, step_from: Callable[[Reals], Reals]) -> Reals:
    for _ in range(MOST_STEPS):
        step = step_from(start)
        if np.abs(step).max() < 1e-6:
            break
        start = start + step
    return start


def _own_reach(met: _Meetings, strengths: Reals, shares: Reals, side: int, z: Reals) -> Reals:
    """How far each rating moves alone, up or down, before the log-posterior falls by z^2 / 2."""
    lever = 1 - 1 / met.count
    won = met.by_player(met.wins)
    # Half a round is given to the side in question, if the other side has one to give.
    won += side * np.minimum((met.by_player(met.rounds) - won if side > 0 else won) / 2, 0.5)

    def at(move: Reals) -> tuple[Reals, Reals, Reals]:
        grown = shares * np.exp(move)[met.players]
        total = 1 - shares + grown
        height = won * move - met.by_player(met.rounds * np.log(total))
        height -= PRIOR_WEIGHT * move * (strengths + lever * move / 2)
        share = grown / total
        slope = won - met.by_player(met.rounds * share) - PRIOR_WEIGHT * (strengths + lever * move)
        return height, slope, met.by_player(met.rounds * share * (1 - share)) + PRIOR_WEIGHT * lever

    def to_peak(move: Reals) -> Reals:
        _, slope, curvature = at(move)
        return (slope / curvature).clip(-1, 1)

    def to_end(move: Reals) -> Reals:
        height, slope, _ = at(move)
        return (top - z**2 / 2 - height) / slope

    peak = _newton(np.zeros(met.count), to_peak)
    top, _, curvature = at(peak)
    return lever * np.abs(_newton(peak + side * z / np.sqrt(curvature), to_end))


def _fit(met: _Meetings, design: Design) -> Reals:
    def to_peak(strengths: Reals) -> Reals:
        posterior = _Posterior(met, strengths)
        step = posterior.solve(posterior.slope, 1e-6)
        return step / max(float(np.abs(step).max()), 1)  # so that it cannot overshoot

    strengths = _newton(np.zeros(met.count), to_peak)
    posterior = _Posterior(met, strengths)
    field = np.sqrt(posterior.field_variances())
    usual = STOPPED_DEVIATIONS if design.stops_early else FIXED_DEVIATIONS
    ends = [strengths]
    for side in (-1, 1):
        # Where the lucky go on to meet the lucky, the two errors point the same way, outwards.
        inflated = design.has_stages & (side * (ELO_PER_UNIT * strengths).round(1) <= 0)
        z = np.where(inflated, INWARD_DEVIATIONS, usual)
        own = _own_reach(met, strengths, posterior.shares, side, z)
        reach = np.where(inflated, own + z * field, np.hypot(own, z * field))
        ends.append(strengths + side * reach)
    return np.asarray(ELO_PER_UNIT * np.column_stack(ends))


def rate(matches: Rows, players: Rows, wins: Reals, count: int, design: Design) -> Reals:
    """RATING_COLUMNS for players 0 to count - 1, from a row for each match and side.

    The rows of a match are together. A player with no decided round has NaN.
    """
    ratings = np.full((count, 3), np.nan)
    matches = pd.factorize(matches)[0]
    decided = np.bincount(matches, wins)[matches] > 0
    if decided.any():
        rated, sides = np.unique(players[decided], return_inverse=True)
        met = _Meetings(matches[decided], sides, wins[decided].astype(float))
        ratings[rated] = _fit(met, design).round(1) + 0.0
    return ratings


def fit_ratings(entries: pd.DataFrame, names: pd.Index, design: Design) -> pd.DataFrame:
    """The ratings of `names` from rows of `Results.entries`, with 95% intervals."""
    entries = entries.sort_values("match", kind="stable")
    players = names.get_indexer(entries["species"])
    wins = entries["wins"].to_numpy(float)
    ratings = rate(entries["match"].to_numpy(), players, wins, len(names), design)
    return pd.DataFrame(ratings, index=names, columns=RATING_COLUMNS)


def rate_again(file: ResultsFile) -> Reals:
    """RATING_COLUMNS for the rows of a file's /standings, from its matches' scores."""

    def seasons(table: str) -> Rows:
        variants = file.column(f"{table}/variant").astype(np.intp)
        return np.asarray(variants * replicates + file.column(f"{table}/replicate"))

    replicates = int(file.attributes["replicates"])
    names = pd.Index(file.column("species/name"))
    lines, players = (
        names.get_indexer(file.column(f"{table}/species")) for table in ("standings", "entries")
    )
    matches, wins = file.column("entries/match"), file.column("entries/wins")
    stages = file.column("matches/stage")[matches]
    early = stops_early(file.table(["variants/rule", "variants/win_cap"])).to_numpy()
    starts = np.arange(len(early) * replicates + 1)
    spans = [
        pairwise(rows.searchsorted(starts).tolist())
        for rows in (seasons("standings"), seasons("matches")[matches])
    ]
    ratings = np.empty((len(lines), 3))
    known: dict[object, Reals] = {}  # a million replicates of a duel have only a few scores
    for season, (line_span, entry_span) in enumerate(zip(*spans)):
        own, rows = slice(*line_span), slice(*entry_span)
        design = Design(bool(early[season // replicates]), bool(stages[rows].any()))
        key = design, players[rows].tobytes(), wins[rows].tobytes()
        if key not in known:
            known[key] = rate(matches[rows], players[rows], wins[rows], len(names), design)
        ratings[own] = known[key][lines[own]]
    return ratings


@lru_cache(maxsize=4096)
def _duel(won: float, lost: float, stopped: bool) -> Reals:
    scores = np.array([won, lost], float)
    return np.asarray(rate(np.zeros(2, np.intp), np.arange(2), scores, 2, Design(stopped))[0])


def share_interval(won: float, lost: float, stopped: bool) -> tuple[float, float]:
    """The 95% interval for the chance of winning a decided round."""
    low, high = (1 / (1 + np.exp(-2 * _duel(won, lost, stopped)[1:] / ELO_PER_UNIT))).tolist()
    return (0.0 if won == 0 < lost else low), (1.0 if lost == 0 < won else high)


def tells_apart(wins: Iterable[int], stopped: bool) -> bool:
    """Whether those rounds show that the side with most wins is really better than the next."""
    best = sorted(wins, reverse=True)[:2]
    return len(best) == 2 and bool(_duel(*best, stopped)[1] > 0)
