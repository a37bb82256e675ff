"""Gives distinct cards to the faces that a person typed.

A typed face fits several cards, and two faces may want the two halves of one card, so this is a bipartite matching.
Where left and right are not named, a search on top of that finds sides on which the cards have room.
"""

from __future__ import annotations

import copy
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .cards import SIDES, Card, Face, Species
from .position import Forest, Tree

_MOST_BRANCHES = 3000  # in one search for sides. A table that fits takes a few dozen


class Claim(NamedTuple):
    """One typed card: the cards that it could be, each with the face that is meant, and its place."""

    faces: Mapping[Card, Face]
    seat: int | None = None
    tree: int | None = None  # index from 0; None outside the forests

    @property
    def has_open_side(self) -> bool:
        return self.tree is not None and len({face.side for face in self.faces.values()}) > 1

    def on(self, side: str) -> list[Card]:
        return [card for card, face in self.faces.items() if face.side == side]


def may_share(together: Sequence[Species], below: Sequence[Species]) -> bool:
    """Whether these may lie on one side of a host that has `below` under it."""
    if len(together) < 2:
        return True
    sharing = together[0].sharing
    if sharing is None:
        return False
    if sharing.above:
        return all(each.sharing == sharing for each in together) and any(each.name == sharing.above for each in below)
    return len({each.name for each in together}) == 1 and len(together) <= (sharing.limit or len(together))


class Matching:
    """Claims, each holding a card that no other holds, on a side where it has room."""

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        self.cards: list[Card] = []  # that each claim holds
        self._holders: dict[Card, int] = {}
        self._open_trees: list[list[int]] = []  # the claims on each tree that has one with an open side

    def face(self, index: int) -> Face:
        return self.claims[index].faces[self.cards[index]]

    def members(self, seat: int) -> list[int]:
        """The claims in that seat's forest."""
        return [index for index, claim in enumerate(self.claims) if claim.seat == seat and claim.tree is not None]

    def add(self, claim: Claim) -> set[int]:
        """Adds the claim and returns nothing, or leaves it out and returns the claims that need its cards."""
        wider, tried = self._copy(), set[Card]()
        wider.claims.append(claim)
        wider.cards.append(next(iter(claim.faces)))
        mates = [at for at, it in enumerate(wider.claims) if it[1:] == claim[1:] and claim.tree is not None]
        if any(wider.claims[at].has_open_side for at in mates):
            wider._open_trees = [*(it for it in self._open_trees if it[0] != mates[0]), mates]
        if wider._settle(len(self.claims), tried) and (legal := wider._laid_out()):
            vars(self).update(vars(legal))
            return set()
        return {self._holders[card] for card in {*tried, *claim.faces} if card in self._holders} or {*mates[:-1]}

    def has_room_for(self, claim: Claim) -> bool:
        return not self._copy().add(claim)

    def narrowed(self, index: int, cards: Collection[Card]) -> Matching | None:
        """The matching in which that claim holds one of these cards, if there is one."""
        other = self._restricted(index, cards)
        return other and other._laid_out()

    def moved(self, index: int, cards: Collection[Card]) -> Matching | None:
        """The same, but the claim stays free to take others later."""
        if other := self.narrowed(index, cards):
            other.claims[index] = self.claims[index]
        return other

    def possible(self, index: int) -> list[Card]:
        """The cards that the claim holds in some matching."""
        claim = self.claims[index]
        is_free = (
            card not in self._holders and claim.faces[card].side == self.face(index).side for card in claim.faces
        )
        return [card for card, free in zip(claim.faces, is_free, strict=True) if free or self.narrowed(index, [card])]

    def forest(self, seat: int, size: int) -> Forest:
        """A host without a claim is a sapling."""
        trees = [Tree(None, is_sapling=True)] * size
        for index in self.members(seat):
            number, card, side = self.claims[index].tree or 0, self.cards[index], self.face(index).side
            if side is None:
                trees[number] = trees[number]._replace(card=card, is_sapling=False)
            else:
                more: dict[str, Any] = {side: (*getattr(trees[number], side), card)}
                trees[number] = trees[number]._replace(**more)
        return tuple(trees)

    def other_layouts(self) -> Iterator[tuple[list[int], Matching]]:
        """For each tree with open sides: with all those on the left, on the right, and on both."""
        for mates in self._open_trees:
            first, *others = unsure = [index for index in mates if self.claims[index].has_open_side]
            for sides in (["left"] * len(unsure), ["right"] * len(unsure), ["left", "right"]):
                other: Matching | None = self
                for index, side in zip([first, *others], sides, strict=False):
                    other = other and other.narrowed(index, self.claims[index].on(side))
                if other:
                    yield unsure, other

    def _copy(self) -> Matching:
        other = copy.copy(self)
        other.claims, other.cards, other._holders = [*self.claims], [*self.cards], {**self._holders}
        return other

    def _restricted(self, index: int, cards: Iterable[Card]) -> Matching | None:
        other, claim = self._copy(), self.claims[index]
        other.claims[index] = claim._replace(faces={card: claim.faces[card] for card in cards if card in claim.faces})
        if self.cards[index] in other.claims[index].faces:
            return other
        del other._holders[self.cards[index]]
        return other if other._settle(index, set()) else None

    def _settle(self, index: int, tried: set[Card]) -> bool:
        """Kuhn's augmenting path. It is no deeper than the number of cards."""
        for card in sorted(self.claims[index].faces, key=self._holders.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in self._holders or self._settle(self._holders[card], tried):
                    self._holders[card], self.cards[index] = index, card
                    return True
        return False

    def _crowded(self) -> list[int]:
        """The claims on a left or right side that cannot hold them all."""
        for mates in self._open_trees:
            for side in SIDES[2:]:
                together = [index for index in mates if self.face(index).side == side]
                if not may_share([self.face(index).species for index in together], ()):
                    return together
        return []

    def _laid_out(self) -> Matching | None:
        """Branch and bound: a card on a crowded side is tied to the other side, or to that one."""
        waiting = [self]
        for _ in range(_MOST_BRANCHES):
            if not waiting:
                break
            trial = waiting.pop()
            if not (crowded := trial._crowded()):
                trial.claims = self.claims
                return trial
            if (index := next((it for it in crowded if trial.claims[it].has_open_side), None)) is not None:
                sides = sorted(SIDES[2:], key=lambda side: side != trial.face(index).side)
                waiting += filter(None, (trial._restricted(index, trial.claims[index].on(side)) for side in sides))
        return None
