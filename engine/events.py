"""What a seat sees happen."""

from __future__ import annotations

from typing import NamedTuple

from .cards import Card
from .steps import Step

# Both orders are the engine's.
MOVE_KINDS = ("draw", "take", "pay", "place", "plant", "sapling", "cave", "use", "skip", "done", "keep", "mulligan")
EVENT_KINDS = (
    *MOVE_KINDS,
    "turn",  # the seat's turn begins
    "extra_turn",  # the same, for a turn that was owed
    "drew",  # a card went from the deck to the seat's hand, in the deal too
    "revealed",  # a card went from the deck to the clearing
    "bonus",  # the payment for `card` earned its bonus
    "caved",  # an option moved `card` from the clearing to the seat's cave
    "boxed",  # `card` left the game from the clearing
    "winter",
    "end",
)


class Event(NamedTuple):
    """A move, or something that followed from one. `card` is None where the viewer did not see it."""

    kind: str
    seat: int
    card: Card | None = None
    side: str | None = None
    tree: int | None = None  # number from 1, for `place`, `plant` and `sapling`
    step: Step | None = None  # for a move: the step that it answered

    def to_dict(self) -> dict[str, object]:
        return {**self._asdict(), "card": self.card and self.card.id, "step": self.step and self.step._asdict()}
