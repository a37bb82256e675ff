"""The ladder of levels: each one's rating, and the settings that give a rating between two of them."""

from __future__ import annotations

import json
from bisect import bisect
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from forest_shuffle.ai.bots.settings import Value

FILE = Path(__file__).with_name("data") / "ladder.json"


class Rung(NamedTuple):
    bot: str
    foresight: float
    iterations: int
    rating: int
    loss: float  # points for a decision, as `coach/rating.py` counts them


@cache
def rungs() -> tuple[Rung, ...]:
    """The weakest first."""
    return tuple(Rung(**it) for it in json.loads(FILE.read_text(encoding="utf-8"))["rungs"])


def along(points: Sequence[tuple[float, float]], x: float) -> float:
    """On the straight line between the nearest two points, which are sorted."""
    after = min(max(bisect(points, x, key=lambda point: point[0]), 1), len(points) - 1)
    (x0, y0), (x1, y1) = points[after - 1 : after + 1]
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def within_ladder(rating: float) -> int:
    return round(min(max(rating, rungs()[0].rating), rungs()[-1].rating))


def settings_at(rating: float) -> dict[str, Value]:
    rating = within_ladder(rating)
    foresight = round(along([(it.rating, it.foresight) for it in rungs()], rating), 3)
    iterations = round(along([(it.rating, it.iterations) for it in rungs()], rating))
    settings: dict[str, Value] = {"foresight": foresight, "iterations": iterations}
    return settings if iterations else settings | {"beam": 24 if foresight == 1 else 3}
