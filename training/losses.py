"""How far the network's outputs are from their targets."""

from __future__ import annotations

import math
from typing import NamedTuple

from torch import Tensor
from torch.nn import functional

from forest_shuffle.ai.evaluation.architecture import POINTS, SHARPNESS, SHARPNESS_RANGE, VIEWER_ODDS
from forest_shuffle.engine.setup_rules import MAX_PLAYERS
from forest_shuffle.training.core import FORK_LENGTH, VALUE_FLOATS
from forest_shuffle.training.model import Model
from forest_shuffle.training.replay import Chains

# Beside the gaps between a fork's lines, the rest need only be kept from drifting.
_SAMPLE_SHARE, _OPENING_SHARE, _LEVEL_SHARE = 0.06, 0.25, 0.06
# Beside the differences between seats, which win games: the error that all seats share, and the log loss on who won.
_COMMON_SHARE, _SURPRISE_SHARE = 0.05, 0.01


class Fit(NamedTuple):
    loss: Tensor
    squared_error: Tensor  # in points: of a seat's score beside the table's mean, or of a line's lead beside its fork's


def fit(model: Model, samples: Chains, forks: Chains | None = None) -> Fit:
    of_samples = _fit_samples(samples, model(samples))
    if forks is None:
        return of_samples
    loss, squared_error = _fit_forks(forks, model(forks))
    return Fit(loss + _SAMPLE_SHARE * of_samples.loss, squared_error)


def _columns(chains: Chains) -> tuple[Tensor, ...]:
    """Seated, now, targets and wins: positions by seats."""
    return chains.values.view(-1, VALUE_FLOATS)[:, -4 * MAX_PLAYERS - 1 : -1].split(MAX_PLAYERS, 1)


def _fit_samples(samples: Chains, outputs: Tensor) -> Fit:
    seated, now, final, wins = _columns(samples)
    scores = now + POINTS * outputs[:, :MAX_PLAYERS]
    errors = (scores - final) * seated / POINTS
    common = errors.sum(1, keepdim=True) / seated.sum(1, keepdim=True).clamp(min=1)
    apart = ((errors - common) * seated).square().sum(1).mean()
    sharpness = SHARPNESS * outputs[:, MAX_PLAYERS, None].clamp(*SHARPNESS_RANGE).exp()
    logits = sharpness * (scores - scores[:, :1]).detach() - 1e4 * (1 - seated)
    logits[:, 0] += math.log(VIEWER_ODDS)
    surprise = functional.cross_entropy(logits, wins)
    return Fit(apart + _COMMON_SHARE * common.square().mean() + _SURPRISE_SHARE * surprise, apart.detach() * POINTS**2)


def _fit_forks(forks: Chains, outputs: Tensor) -> Fit:
    seated, now, targets, _ = _columns(forks)
    scores = now + POINTS * outputs[:, :MAX_PLAYERS] - 1e4 * (1 - seated)
    leads = scores[:, 0] - scores[:, 1:].amax(1)
    leads, used, crowded, targets = (
        part.reshape(-1, FORK_LENGTH) for part in (leads, seated[:, 0], seated[:, 2], targets[:, 0])
    )
    ends, used = leads[:, :-1], used[:, :-1]
    errors = (ends - targets[:, :-1]) * used
    gaps = ((errors - errors.sum(1, keepdim=True) / used.sum(1, keepdim=True)) * used).square().sum(1).mean()
    opening = (leads[:, -1:] - ends.detach().gather(1, targets[:, -1:].long())).square().mean()
    # Only the chosen line's level counts, or the best of several errors would add up round by round. Nor does it with
    # several rivals: a lead over the best of them shrinks as it shows who that is.
    level = (errors[:, 0] * (1 - crowded[:, 0])).square().mean()
    loss = (gaps + _OPENING_SHARE * opening + _LEVEL_SHARE * level) / POINTS**2
    return Fit(loss, gaps.detach() / (used.sum(1).mean() - 1))
