"""Elo for three or more bots: a Bradley-Terry fit to all their comparisons, with the deal as the unit of error."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.arena.statistics import Estimate, t_quantile

_ELO = 400 / math.log(10)
Matrix = Sequence[Sequence[float]]


def fit_ratings(ahead: Matrix, products: Matrix, deals: int) -> dict[int, Estimate]:
    """Relative to the last bot, for each other one whose rating is bounded.

    `ahead[i][j]` counts how often bot i finished ahead of bot j, a tie as a half. `products[i][j]` is the sum over
    the deals of i's count in that deal times j's. The interval is missing where the deals show no spread yet.
    """
    wins = np.array(ahead, dtype=float)
    group = _linked_to_last(wins)
    if len(group) < 2:
        return {}
    totals = wins.sum(axis=1)[group]
    strengths, information = _fit(wins[np.ix_(group, group)])
    # Comparisons within a deal are not independent, so the error comes from the spread between deals (a sandwich).
    spread = (np.array(products)[np.ix_(group, group)] - np.outer(totals, totals) / deals) * deals / max(1, deals - 1)
    inverse = np.linalg.inv(information)
    variances = np.diag(inverse @ spread[:-1, :-1] @ inverse)
    estimates = {}
    for bot, strength, variance in zip(group[:-1], strengths[:-1], variances, strict=True):
        elo = _ELO * float(strength)
        margin = _ELO * t_quantile(deals - 1) * math.sqrt(variance) if deals > 1 and variance > 1e-12 else None
        estimates[bot] = Estimate(elo, elo - margin, elo + margin) if margin else Estimate(elo, None, None)
    return estimates


def _linked_to_last(wins: NDArray[np.float64]) -> list[int]:
    """The bots with a chain of wins to the last one, and another back."""
    reach = (wins > 0) | np.eye(len(wins), dtype=bool)
    for _ in range(len(wins).bit_length()):
        reach = reach @ reach
    return [int(bot) for bot in np.flatnonzero(reach[-1] & reach[:, -1])]


def _fit(wins: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The strengths, with the last one 0, and the information matrix of the others."""
    met, strengths = wins + wins.T, np.zeros(len(wins))
    for _ in range(200):
        expected = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = met * expected * (1 - expected)
        information = (np.diag(weights.sum(axis=1)) - weights)[:-1, :-1]
        step = np.linalg.solve(information, (wins - met * expected).sum(axis=1)[:-1])
        strengths[:-1] += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    return strengths, information
