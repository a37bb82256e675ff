"""What the coach has measured about two lines, before it is put into words."""

from __future__ import annotations

from typing import NamedTuple

from forest_shuffle.coach.partners import Partner
from forest_shuffle.engine.core import Move, View
from forest_shuffle.engine.position import Cards
from forest_shuffle.engine.setup_rules import WINTERS
from forest_shuffle.engine.steps import Step

OWN, BETTER, MENDED = range(3)  # the last is the own line, paid for so that it earns its bonus
_REAL_RISK = 0.15  # of drawing the last winter, from which the points on the table are what counts


class Finding(NamedTuple):
    """One fact about one line. `reason_texts.py` has a sentence for each kind."""

    kind: str
    line: int
    points: float = 0  # that it adds to the player's lead
    cards: Cards = ()
    count: int = 0  # type: ignore[assignment]  # of cards or worlds
    drawn: int = 0  # from the deck, in all
    forgone: tuple[float, float] = (0, 0)  # later points that those draws cost the player, and the best rival
    now: int = 0  # points of lead on the table
    seat: int = 0  # who gains by a card
    partner: Partner | None = None  # what that card goes with
    play: Move | None = None
    plays: tuple[Move, ...] = ()
    step: Step | None = None


class Reason(NamedTuple):
    points: float  # that it costs the own line
    findings: tuple[Finding, ...]  # none for all that is too small to name


def ending_chance(view: View, drawn: int) -> float:
    """That so many cards off the deck bring the last winter; 0 if it is too small to think about."""
    if drawn > view.deck_size - (WINTERS - view.winters):
        return 1
    risk = drawn / view.deck_size * (view.winters == WINTERS - 1)
    return risk if risk >= _REAL_RISK else 0
