"""Elo for three or more bots: a Bradley-Terry fit to all their comparisons, with the deal as the unit of error."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.arena.statistics import Estimate, Z, t_quantile

Array = NDArray[np.float64]
Matrix = Sequence[Sequence[float]]
_ELO = 400 / math.log(10)  # for one unit of strength, which is in log odds
_TRACE = 1e-4  # of a win, added for each bot over each other, so that the fit to a sweep is finite
_PRIOR_DEALS = 2  # the weight of the caution that a deal's games all go one way; docs/methods.md has its coverage
_MOST_STEPS = 500
_NO_INFORMATION = 1e-8


def rating(bot: int, ahead: Matrix, products: Matrix, deals: int, adjusted: bool) -> Estimate:
    """Relative to the last bot. A chain of wins from the bot to that one bounds it below, and a chain back above.

    `ahead[i][j]` counts how often bot i finished ahead of bot j, a tie as a half. `products[i][j]` is the sum over
    the deals of i's count in that deal times j's.

    The interval holds each Elo that Rao's score test does not reject, with the other bots fitted anew for each.
    Unlike the fit ± 1.96 standard errors, it is lopsided where the games are, and a sweep has a bound that counts the
    strength of every bot that was beaten. That test expects little variance where upsets are rare, but the luck that
    was taken off `adjusted` counts varies there too. So their interval also holds what their own spread cannot reject.
    """
    counts = np.array(ahead, dtype=float)
    wins, totals = counts.clip(0, counts + counts.T), counts.sum(axis=1)
    spread = (np.array(products) - np.outer(totals, totals) / deals)[:-1, :-1] * deals / max(1, deals - 1)
    spread *= (t_quantile(max(1, deals - 1)) / Z) ** 2  # Student's allowance for a spread that few deals have shown
    reach = _chains(wins)
    padded = wins + _TRACE * (1 - np.eye(len(wins)))
    strengths = _fitted(padded, np.zeros(len(wins)))
    dispersion = _dispersion(bot, padded, strengths, spread, deals)

    def rejects(gradient: Array, information: Array) -> bool:
        influence = np.linalg.inv(information)[bot]
        variance = max(dispersion * influence[bot], influence @ spread @ influence if adjusted else 0)
        return bool((influence @ gradient) ** 2 > Z**2 * variance)

    low = _interval_end(bot, padded, strengths, rejects, -1) if reach[bot, -1] else None
    high = _interval_end(bot, padded, strengths, rejects, 1) if reach[-1, bot] else None
    if not (linked := reach[-1] & reach[:, -1])[bot]:
        return Estimate(None, low, high)
    strengths[linked] = _fitted(wins[np.ix_(linked, linked)], strengths[linked])
    return Estimate(_ELO * float(strengths[bot]), low, high)


def _chains(wins: Array) -> NDArray[np.bool_]:
    """Whether a chain of wins leads from one bot to another."""
    reach = (wins > 0) | np.eye(len(wins), dtype=bool)
    for _ in range(len(wins).bit_length()):
        reach = reach @ reach
    return reach


def _derivatives(wins: Array, strengths: Array) -> tuple[Array, Array]:
    """The log-likelihood's gradient and its information matrix, for all bots but the last."""
    met, expected = wins + wins.T, (1 + np.tanh((strengths[:, None] - strengths) / 2)) / 2
    weights = met * expected * expected.T
    return (wins - met * expected).sum(axis=1)[:-1], (np.diag(weights.sum(axis=1)) - weights)[:-1, :-1]


def _fitted(wins: Array, start: Array, held: int | None = None) -> Array:
    """The likeliest strengths, by Newton's method. The last bot's and that of `held` stay as in `start`."""
    strengths, free = start.copy(), np.flatnonzero(np.arange(len(wins) - 1) != held)
    for _ in range(_MOST_STEPS):
        gradient, information = _derivatives(wins, strengths)
        step = np.linalg.solve(information[free][:, free], gradient[free])
        strengths[free] += step / max(1.0, longest := np.abs(step).max())
        if longest < 1e-4:
            break
    return strengths


def _dispersion(bot: int, wins: Array, strengths: Array, spread: Array, deals: int) -> float:
    """How many times more the bot's rating varies between deals than it would with independent comparisons.

    It is a sandwich estimate, drawn towards the value for deals whose games all go one way. Only upsets tell of it, so
    its weight is their number, and at most the deals' degrees of freedom.
    """
    influence = np.linalg.inv(_derivatives(wins, strengths)[1])[bot]
    seen, weight = influence @ spread @ influence / influence[bot], min(deals - 1, 1 / influence[bot])
    meetings = (wins + wins.T)[bot].max() / deals
    return float((weight * seen + _PRIOR_DEALS * meetings) / (weight + _PRIOR_DEALS))


def _interval_end(
    bot: int, wins: Array, strengths: Array, rejects: Callable[[Array, Array], bool], direction: int
) -> float | None:
    """Walks away from the fit until the test rejects, and then bisects to a hundredth of an Elo."""
    step, has_rejected = float(direction), False
    for _ in range(_MOST_STEPS):
        tried = strengths.copy()
        tried[bot] += step
        gradient, information = _derivatives(wins, tried := _fitted(wins, tried, held=bot))
        if not has_rejected and np.linalg.eigvalsh(information)[0] < _NO_INFORMATION:
            return None  # the upsets that would bound it may all be noise in the luck
        if rejects(gradient, information):
            has_rejected = True
        else:
            strengths = tried
        if has_rejected and abs(step := step / 2) * _ELO < 0.01:
            break
    return _ELO * float(strengths[bot])
