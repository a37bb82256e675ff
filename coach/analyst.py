"""The coach's way to the search: which settings it asks with, and when a difference is more than noise."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from threading import Event
from typing import TYPE_CHECKING

from forest_shuffle.ai.bots.lines import chosen_line
from forest_shuffle.ai.bots.settings import Value
from forest_shuffle.ai.bots.specs import BUDGETS, Spec, parse_spec
from forest_shuffle.engine.core import Move, View
from forest_shuffle.engine.processor import cores

if TYPE_CHECKING:
    from forest_shuffle.ai.analysis import Line
    from forest_shuffle.ai.search.core import MoveScorer

BOT = "best"
_SECOND_LOOK = {"horizon": 3, "trust": 1}
_MEASURER = "best:iterations=1000"  # it gives the figures for a bot that has none of its own
STANDARD_ERRORS = 3  # a review makes a hundred comparisons, so two would invent a mistake in most games
LEAST_GAP = 2.0  # points; the evaluator has errors of its own, which no number of worlds removes


def coaching_spec(bot: str, budget: Mapping[str, Value]) -> Spec:
    """`best` gets the task's budget and every core, unless the user gave their own. Other bots stay as they are."""
    spec = parse_spec(bot)
    if spec.name != BOT:
        return spec
    return spec.changed({"threads": cores(), **({} if BUDGETS & spec.given.keys() else budget), **spec.given})


def second_look(spec: Spec) -> Spec:
    """Further ahead, and with little trust in the evaluator's first opinion, whose errors helped to pick the line."""
    searches = spec.name == BOT and spec.settings.get("iterations") != 0 and spec.takes("horizon")
    return spec.changed({**_SECOND_LOOK, **spec.given}) if searches else spec


def explaining_scorer(spec: Spec) -> MoveScorer:
    """The spec's own network, or else the shipped one."""
    from forest_shuffle.ai.search.judges import scorer_for

    return scorer_for((spec if spec.evaluator == "net" else parse_spec(BOT)).settings)


def search(
    view: View, spec: Spec, lines: int, include: Sequence[Sequence[Move]], seed: int, stop: Event | None
) -> list[Line]:
    """As `analyse`, for any bot. One with no learned evaluator finds one line, which our search then measures."""
    from forest_shuffle.ai.analysis import analyse  # a game without hints need not load the search

    if spec.evaluator in ("net", "py"):
        return analyse(view, str(spec), lines=lines, include=include, seed=seed, stop=stop)
    chosen = [chosen_line(view, spec, seed)] if lines else []
    return analyse(view, _MEASURER, lines=0, include=[*chosen, *include], seed=seed, stop=stop)


def line_of(lines: Sequence[Line], moves: Sequence[Move]) -> Line:
    """The best of the lines that go as `moves` do, for as long as both last."""
    return next(line for line in lines if all(a == b for a, b in zip(line.moves, moves, strict=False)))


def gap_uncertainty(one: Line, other: Line) -> float:
    """The standard error of the gap between two lines of one search. Exact if either is its first, else cautious."""
    return 0.0 if one is other else math.hypot(one.uncertainty, other.uncertainty)


def stands_out(gap: float, uncertainty: float) -> bool:
    return gap >= LEAST_GAP and gap > STANDARD_ERRORS * uncertainty
