"""Hints: the best few plays of a view, and what a line of the player's own is worth beside the best."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from threading import Event
from typing import TYPE_CHECKING, TypeVar

from forest_shuffle.ai.bots.specs import Spec
from forest_shuffle.coach.analyst import (
    BOT,
    coaching_spec,
    explaining_scorer,
    gap_uncertainty,
    line_of,
    search,
    second_look,
    stands_out,
)
from forest_shuffle.coach.findings import Reason
from forest_shuffle.coach.grades import grade_of
from forest_shuffle.engine.core import Move, View

if TYPE_CHECKING:
    from forest_shuffle.ai.analysis import Line

# Iterations and a fixed seed, not time, so that asking again gets the same answer.
HINT_BUDGET = {"iterations": 4000}
COMPARISON_BUDGET = {"iterations": 1000}
_HINT_LINES = 3
_VARIANTS = 2  # of one play
_OTHER_WORLDS = 2**40  # added to a seed; a search's threads take the seeds next to their own
_Comparison = TypeVar("_Comparison", bound="LineComparison")


@dataclass(frozen=True)
class Hint:
    lines: tuple[Line, ...]  # best first, each a different play
    variants: tuple[tuple[Line, ...], ...] = ()  # for each: the same play with another payment or place
    reasons: tuple[tuple[Reason, ...], ...] = ()  # for each: why it trails the first

    def is_close(self, line: Line) -> bool:
        """Whether the line is the first, or too close to it to call."""
        return not stands_out(self.lines[0].lead - line.lead, gap_uncertainty(self.lines[0], line))

    @property
    def too_close(self) -> tuple[int, ...]:
        """The numbers, from 1, of the lines that the search cannot tell apart. Empty if the first stands out."""
        numbers = tuple(number for number, line in enumerate(self.lines, 1) if self.is_close(line))
        return numbers if len(numbers) > 1 else ()


@dataclass(frozen=True)
class LineComparison:
    own: Line  # the player's moves, completed in the best way if they stop within a play
    best: Line  # `own` itself if the search found nothing better
    uncertainty: float  # the standard error of `loss`
    reasons: tuple[Reason, ...] = field(default=(), kw_only=True)  # of a mistake

    @property
    def loss(self) -> float:
        """In points of lead. Noise can make it a little negative."""
        return self.best.lead - self.own.lead

    @property
    def win_loss(self) -> float:
        """The chance of winning that `own` gives away."""
        return self.best.win_probability - self.own.win_probability

    @property
    def is_best(self) -> bool:
        return self.loss <= 0

    @property
    def is_mistake(self) -> bool:
        """Of any grade."""
        return stands_out(self.loss, self.uncertainty)

    @property
    def grade(self) -> str | None:
        return grade_of(self.loss) if self.is_mistake else None


def play_of(moves: Sequence[Move]) -> Hashable:
    """Equal for lines that differ only in a payment, a place, the card of a sapling or the order of two cards."""
    first = moves[0]
    if first.card and first.kind in ("plant", "place"):
        return first.card.face(first.side).name
    if first.kind in ("draw", "take", "pay", "cave"):
        return tuple(sorted((move.kind, move.card.name if move.card else "") for move in moves if move.kind != "use"))
    return first.kind


def contenders(view: View, spec: Spec, plays: int) -> list[Sequence[Move]]:
    """The network's best line for each of its best plays, and variants of the first. A search keeps them to its end."""
    from forest_shuffle.ai.search.core import find_lines, first_moves

    scorer, groups = explaining_scorer(spec), dict[Hashable, list[Sequence[Move]]]()
    found = [line for first in first_moves(scorer, view, float("inf")) for line in find_lines(scorer, view, [first], 4)]
    for line in sorted(found, key=lambda line: -line.merit):
        groups.setdefault(play_of(line.moves), []).append(line.moves)
    best, *others = groups.values()
    return [*best[: 1 + _VARIANTS], *(lines[0] for lines in others[: plays - 1])]


def hint_from(view: View, spec: Spec, lines: Sequence[Line], plays: int) -> Hint:
    """From the lines of one search, best first."""
    from forest_shuffle.coach.reasons import reasons_for

    groups, scorer = dict[Hashable, list["Line"]](), explaining_scorer(spec)
    for line in lines:
        groups.setdefault(play_of(line.moves), []).append(line)
    shown = [*groups.values()][:plays]
    reasons = [reasons_for(scorer, view, group[0], lines[0]) for group in shown[1:]]
    return Hint(tuple(it[0] for it in shown), tuple(tuple(it[1 : 1 + _VARIANTS]) for it in shown), ((), *reasons))


def hint(view: View, bot: str = BOT, *, stop: Event | None = None) -> Hint:
    """For the view's seat, which must be to move. After `stop` is set it returns what it has so far."""
    spec = coaching_spec(bot, HINT_BUDGET)
    include = contenders(view, spec, _HINT_LINES) if spec.evaluator in ("net", "py") else ()
    return hint_from(view, spec, search(view, spec, _HINT_LINES, include, 0, stop), _HINT_LINES)


def compare(view: View, moves: Sequence[Move], bot: str = BOT, *, stop: Event | None = None) -> LineComparison:
    """What the moves, a play or its beginning, are worth beside the best line."""
    return weigh(view, moves, coaching_spec(bot, COMPARISON_BUDGET), 0, stop)


def weigh(view: View, moves: Sequence[Move], spec: Spec, seed: int, stop: Event | None) -> LineComparison:
    """The best of many noisy lines looks better than it is. So one search finds it, and another measures it."""
    found = search(view, spec, 1, [moves], seed, stop)
    own, best = line_of(found, moves), found[0]
    if own is best or (stop and stop.is_set()):
        return explained(view, spec, LineComparison(own, best, gap_uncertainty(own, best)))
    return measure(view, own.moves, best.moves, spec, seed + _OTHER_WORLDS, stop)


def measure(
    view: View, own: Sequence[Move], best: Sequence[Move], spec: Spec, seed: int, stop: Event | None = None
) -> LineComparison:
    """Those two lines alone."""
    measured = search(view, second_look(spec), 0, [own, best], seed, stop)
    one, other = (line_of(measured, it) if len(measured) > 1 else measured[0] for it in (own, best))
    return explained(view, spec, LineComparison(one, other, gap_uncertainty(one, other)))


def explained(view: View, spec: Spec, comparison: _Comparison) -> _Comparison:
    from forest_shuffle.coach.reasons import reasons_for

    if not comparison.is_mistake:
        return comparison
    return replace(comparison, reasons=reasons_for(explaining_scorer(spec), view, comparison.own, comparison.best))
