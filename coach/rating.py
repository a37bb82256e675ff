"""A rating on the levels' scale, from the points that a player loses at each decision."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from forest_shuffle.ai.bots.ladder import along, rungs
from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.coach.analyst import explaining_scorer
from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.text.language import _

_FEWEST = 15  # decisions
_LOWEST = 100
_BEAM = 8
_USUAL_SPREAD, _ITS_WEIGHT = 1.5, 20  # points, and decisions: a few clean ones do not show that a player never errs
_GAMES_DIFFER = 1.3  # the standard error is so much more than that of independent decisions


class Rating(NamedTuple):
    rating: int
    low: int  # of its 95% interval
    high: int
    decisions: int


def rated_loss(judgement: Judgement) -> float:
    """Half the search's figure and half the network's. They err in different ways, so their mean is steadier."""
    from forest_shuffle.ai.search.core import find_lines

    scorer, play = explaining_scorer(parse_spec("net")), judgement.play
    best, own = find_lines(scorer, play.view, (), _BEAM)[0], find_lines(scorer, play.view, play.moves, 1)[0]
    return (judgement.loss + best.lead - own.lead) / 2


def rating_at(loss: float) -> int:
    """For a mean loss. Below the ladder its line runs on."""
    points = sorted((rung.loss, rung.rating) for rung in rungs())
    return 10 * round(max(along(points, max(loss, points[0][0])), _LOWEST) / 10)


def rating_of(losses: Sequence[float]) -> Rating | None:
    if len(losses) < _FEWEST:
        return None
    mean = fmean(losses)
    squares = sum((loss - mean) ** 2 for loss in losses) + _ITS_WEIGHT * _USUAL_SPREAD**2
    reach = 1.96 * _GAMES_DIFFER * math.sqrt(squares / (len(losses) + _ITS_WEIGHT) / len(losses))
    return Rating(rating_at(mean), rating_at(mean + reach), rating_at(mean - reach), len(losses))


def rating_text(rating: Rating) -> str:
    return _("{rating} ({low} to {high})").format(**rating._asdict())


def scale_note() -> str:
    ratings = {rung.bot: round(rung.rating, -1) for rung in rungs()}
    text = _("Ratings are fitted on bots, not on people: easy is {easy}, medium {medium} and hard {hard}.")
    return text.format(**ratings)
