"""What a page may send on its WebSocket, and the interface of whatever answers it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from forest_shuffle.engine.cards import CARDS, Card
from forest_shuffle.engine.core import Move
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.selection import ANSWERS, Half, Selection
from forest_shuffle.text.language import _

Reply = dict[str, Any]  # page/core/types.js describes each
Post = Callable[[Reply], None]  # sends one to the page


class Tap(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    do: str
    at: tuple[int, int] | None = None  # the revision of the game that the page showed
    card: int | None = Field(None, ge=1, le=len(CARDS))
    side: Literal["top", "bottom", "left", "right"] | None = None
    number: int = 0  # of a tree, a seat or a position
    seat: int = 0  # on a score pad
    word: str = ""
    line: list[str] = []

    @property
    def named_card(self) -> Card:
        if self.card is None:
            raise not_understood()
        return CARDS[self.card]

    @property
    def half(self) -> Half:
        return Half(self.named_card, self.named_card.face(self.side).side)


def not_understood() -> ForestShuffleError:
    return ForestShuffleError(_("The server did not understand that. Reload the page."))


def work(selection: Selection, tap: Tap) -> list[Move]:
    """Gives the moves that are to be made now."""
    match tap.do:
        case "press":
            selection.press(tap.half)
        case "place":
            selection.place(tap.number)
        case "sapling":
            selection.make_sapling(selection.picked)
        case "other":
            if half := selection.other_half:
                selection.pick(half)
        case "cancel":
            selection.cancel()
        case "propose":
            if (line := [Move(move) for move in tap.line]) and line[0] in selection.legal:
                selection.propose(line)
        case "take":
            return selection.take(tap.named_card)
        case "confirm":
            return selection.confirm()
        case kind if kind in ANSWERS:
            return selection.answer(kind)
        case _:
            raise not_understood()
    return []


class Attendant(ABC):
    """Serves one page for as long as it is connected."""

    @abstractmethod
    def take(self, tap: Tap) -> None:
        """A `ForestShuffleError` is passed on to the page, and the connection stays."""

    @abstractmethod
    def close(self) -> None: ...
