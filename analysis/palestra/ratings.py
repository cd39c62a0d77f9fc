"""Ratings over several replicates, by the model with which the program rates one."""

import numpy as np
import pandas as pd

NORMAL_95 = 1.959963984540054
ELO_PER_UNIT = 400 / np.log(10)  # strengths are in natural logs
PRIOR_WEIGHT = (ELO_PER_UNIT / 800) ** 2
MOST_STEPS = 200


def fit_ratings(entries: pd.DataFrame, names: pd.Index) -> pd.DataFrame:
    """Bradley-Terry ratings of `names` from rows of `Results.entries`, with 95% intervals."""
    count = len(names)
    matches = pd.factorize(entries["match"])[0]
    sides = names.get_indexer(entries["species"])
    wins = entries["wins"].to_numpy(float)
    rounds = np.bincount(matches, wins)[matches]
    rows = pd.DataFrame({"match": matches, "row": np.arange(len(matches))})
    one, other = rows.merge(rows, on="match")[["row_x", "row_y"]].to_numpy().T
    cells = sides[one] * count + sides[other]

    # Newton's method, with no strength moving by more than 1 a step so that it cannot overshoot.
    strengths = np.zeros(count)
    for _ in range(MOST_STEPS):
        shares = np.exp(strengths)[sides]
        shares /= np.bincount(matches, shares)[matches]
        expected = rounds * shares
        slope = np.bincount(sides, wins - expected, count) - PRIOR_WEIGHT * strengths
        curvature = np.diag(np.bincount(sides, expected, count) + PRIOR_WEIGHT)
        curvature -= np.bincount(cells, expected[one] * shares[other], count**2).reshape(count, -1)
        step = np.linalg.solve(curvature, slope)
        longest = np.abs(step).max()
        if longest < 1e-6:
            break
        strengths += step / max(longest, 1)

    # A rating is a strength less the field's mean, whose variance is the prior's alone.
    variances = np.linalg.inv(curvature).diagonal() - 1 / (count * PRIOR_WEIGHT)
    reach = NORMAL_95 * np.sqrt(variances.clip(0))
    ends = {"rating": strengths, "rating_low": strengths - reach, "rating_high": strengths + reach}
    return (ELO_PER_UNIT * pd.DataFrame(ends, index=names)).round(1)
