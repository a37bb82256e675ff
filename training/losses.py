"""How far the network's outputs are from their targets."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from forest_shuffle.engine.setup_rules import MAX_PLAYERS
from forest_shuffle.training.forks import FORK_BYTES, GLIMPSE_BYTES
from forest_shuffle.training.model import Model
from forest_shuffle.training.selfplay import FEATURE_BYTES

_POINTS = 100  # in one unit of output
_GLIMPSES = FORK_BYTES // GLIMPSE_BYTES
# Beside the gaps between a fork's lines, the rest need only be kept from drifting.
_SAMPLE_SHARE, _OPENING_SHARE, _LEVEL_SHARE = 0.06, 0.25, 0.06


class Fit(NamedTuple):
    loss: Tensor
    squared_error: Tensor  # in points: of a seat's score beside the table's mean, or of a line's lead beside its fork's


def fit(model: Model, samples: Tensor, forks: Tensor | None = None) -> Fit:
    if forks is None:
        return _fit_samples(samples, *model((samples, 1)))
    glimpses = forks.view(-1, GLIMPSE_BYTES)
    for_samples, for_glimpses = model((samples, 1), (glimpses, _GLIMPSES))
    loss, squared_error = _fit_forks(glimpses, for_glimpses)
    return Fit(loss + _SAMPLE_SHARE * _fit_samples(samples, for_samples).loss, squared_error)


def _seated(players: Tensor) -> Tensor:
    return torch.arange(MAX_PLAYERS, device=players.device) < players


def _fit_samples(samples: Tensor, outputs: Tensor) -> Fit:
    now, final, wins, players = samples[:, FEATURE_BYTES:].view(torch.float32).split(MAX_PLAYERS, 1)
    seated = _seated(players)
    scores = now + _POINTS * outputs[:, :MAX_PLAYERS]
    errors = (scores - final) * seated / _POINTS
    common = errors.sum(1, keepdim=True) / players
    # Games are won by the differences between seats, so an error that all share counts for little.
    apart = ((errors - common) * seated).square().sum(1).mean()
    sharpness = 0.03 * outputs[:, MAX_PLAYERS, None].clamp(-3, 4).exp()
    logits = torch.where(seated, sharpness * (scores - scores[:, :1]).detach(), -1e4)
    surprise = functional.cross_entropy(logits, wins)
    return Fit(apart + 0.3 * common.square().mean() + 0.01 * surprise, apart.detach() * _POINTS**2)


def _fit_forks(glimpses: Tensor, outputs: Tensor) -> Fit:
    now, players, used, targets = glimpses[:, FEATURE_BYTES:].view(torch.float32).split([MAX_PLAYERS, 1, 1, 1], 1)
    scores = torch.where(_seated(players), now + _POINTS * outputs[:, :MAX_PLAYERS], -torch.inf)
    leads = scores[:, 0] - scores[:, 1:].amax(1)
    leads, players, used, targets = (part.reshape(-1, _GLIMPSES) for part in (leads, players, used, targets))
    ends, used = leads[:, :-1], used[:, :-1]
    errors = (ends - targets[:, :-1]) * used
    gaps = ((errors - errors.sum(1, keepdim=True) / used.sum(1, keepdim=True)) * used).square().sum(1).mean()
    opening = (leads[:, -1:] - ends.detach().gather(1, targets[:, -1:].long())).square().mean()
    # Only the chosen line's level counts, or the best of several errors would add up round by round. Nor does it with
    # several rivals: a lead over the best of them shrinks as it shows who that is.
    level = (errors[:, 0] * (players[:, 0] == 2)).square().mean()
    loss = (gaps + _OPENING_SHARE * opening + _LEVEL_SHARE * level) / _POINTS**2
    return Fit(loss, gaps.detach() / (used.sum(1).mean() - 1))
