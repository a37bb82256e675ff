"""The coach's way to the search: which settings it asks with, and when a difference is more than noise."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence
from threading import Event
from typing import TYPE_CHECKING

from forest_shuffle.ai.bots.specs import BUDGETS, Spec, parse_spec
from forest_shuffle.ai.tunables import Value
from forest_shuffle.engine.core import Move, View

if TYPE_CHECKING:
    from forest_shuffle.ai.analysis import Line

BOT = "best"
STANDARD_ERRORS = 3  # a review makes a hundred comparisons, so two would invent a mistake in most games
LEAST_GAP = 1.0  # points; the evaluator has errors of its own, which no number of worlds removes


def cores() -> int:
    return (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1


def coaching_spec(bot: str, budget: Mapping[str, Value]) -> Spec:
    """`best` gets the task's budget and every core, unless the user gave their own. Other bots stay as they are."""
    spec = parse_spec(bot)
    if spec.name != BOT:
        return spec
    return spec.changed({"threads": cores(), **({} if BUDGETS & spec.given.keys() else budget), **spec.given})


def search(
    view: View, spec: Spec, lines: int, include: Sequence[Sequence[Move]], seed: int, stop: Event | None
) -> list[Line]:
    from forest_shuffle.ai.analysis import analyse

    return analyse(view, str(spec), lines=lines, include=include, seed=seed, stop=stop)


def line_of(lines: Sequence[Line], moves: Sequence[Move]) -> Line:
    """The best of the lines that go as `moves` do, for as long as both last."""
    return next(line for line in lines if all(a == b for a, b in zip(line.moves, moves, strict=False)))


def gap_uncertainty(one: Line, other: Line) -> float:
    """The standard error of the gap between two lines of one search. Exact if either is its first, else cautious."""
    return 0.0 if one is other else math.hypot(one.uncertainty, other.uncertainty)


def stands_out(gap: float, uncertainty: float) -> bool:
    return gap >= LEAST_GAP and gap > STANDARD_ERRORS * uncertainty
