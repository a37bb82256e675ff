"""A position: what one seat knows, as plain data in the game's terms."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .cards import SIDES, Card, Face, Species
from .steps import Step

Cards = tuple[Card, ...]


class Tree(NamedTuple):
    """A tree, shrub or sapling with the cards on its sides."""

    card: Card | None  # None for a sapling whose card the viewer has not seen
    is_sapling: bool = False
    top: Cards = ()
    bottom: Cards = ()
    left: Cards = ()
    right: Cards = ()

    @property
    def face(self) -> Face | None:
        """The tree or shrub itself; None for a sapling."""
        return None if self.is_sapling or self.card is None else self.card.faces[0]

    def dwellers(self) -> Iterator[tuple[str, Card]]:
        """Each side and card on it. `card.face(side)` is the face that shows."""
        for side in SIDES:
            for card in getattr(self, side):
                yield side, card


Forest = tuple[Tree, ...]  # in planting order: tree number 1 comes first


class Payment(NamedTuple):
    """A play that lies in the forest and is not yet paid for."""

    card: Card
    side: str | None
    owed: int
    bonus: bool  # whether the card has a bonus and all cards paid so far show its colour
    triggers: int = 0  # `draw 1` options that follow


class Doubt(NamedTuple):
    """A moment that bears on whether cards seen entering a hand are still there.

    A card went face down (`hidden`), or a card that nobody had seen was played or paid. `unknown` is
    the hand's size just before, less the cards seen entering it and not seen leaving; it can be negative.
    """

    hidden: bool
    unknown: int
    tree: int | None = None  # the sapling's number, if the hidden card became one
    taken: Cards = ()  # seen cards that are in doubt from this moment on


class Seat(NamedTuple):
    """One player's part of a position."""

    forest: Forest = ()
    cave: int = 0
    hand_size: int = 0
    known: Cards = ()  # seen entering the hand, with no face-down move since
    doubts: tuple[Doubt, ...] = ()
    mulligan: bool = False
    caved_from_hand: int = 0
    waiting: Cards = ()  # mushrooms played this turn, which work from the next
    extra: int = 0  # points counted by hand, on a typed table


@dataclass(frozen=True)
class Position:
    """Everything in a view. Cards that it does not name are unseen."""

    seats: tuple[Seat, ...]
    expansions: tuple[str, ...]
    seat: int  # whose knowledge this is
    to_move: int | None
    hand: Cards
    clearing: Cards
    deck_size: int  # winters included
    winters: int
    gone: Cards = ()  # seen leaving the clearing for a cave or the box
    caved: Cards = ()  # put in the viewer's cave from the hand
    mulliganed: Cards = ()
    steps: tuple[Step, ...] = (Step("turn"),)  # the one being asked, then those that wait
    queued: int = 0  # how many of the waiting steps belong to the open group
    payment: Payment | None = None
    to_draw: int = 0  # cards caved so far in a `hand_to_cave` step
    extra_turns: int = 0
    unnamed_clearing: int = 0  # in a preview: cards revealed but not looked at


class Points(NamedTuple):
    """What one card scores, or one set of cards. A forest's rows and its cave add up to its score."""

    species: Species  # of the first card, for a set of butterflies
    cards: Cards
    points: int
    count: int  # type: ignore[assignment]  # the value of its measures; for a rule of place, 1 if it holds
    tree: int | None  # number from 1; None for a set
    side: str | None
