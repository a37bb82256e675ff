"""Gives distinct cards to the faces that a person typed, and finds where the choice would change a score.

A typed face fits several cards, and two faces may want the two halves of one card, so this is a bipartite matching.
"""

from __future__ import annotations

import copy
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from . import core
from .cards import BOXES, Card, Face, Species
from .position import Cards, Forest, Tree

# Ways to colour one forest that are scored before giving up and asking for the colours. Only a forest whose
# score is the same in all of them gets this far, and real ones have a handful.
_MOST_TRIALS = 400


class Claim(NamedTuple):
    """One typed card: the cards that it could be, and its place if it lies in a forest."""

    cards: Cards
    seat: int | None = None
    tree: int | None = None  # index from 0; None outside the forests
    side: str | None = None  # None for the tree or shrub itself


def may_share(together: Sequence[Species], below: Sequence[Species]) -> bool:
    """Whether these may lie on one side of a host that has `below` under it."""
    if len(together) < 2:
        return True
    sharing = together[0].sharing
    if sharing is None:
        return False
    if sharing.above:
        return all(each.sharing == sharing for each in together) and any(each.name == sharing.above for each in below)
    return len(set(together)) == 1 and len(together) <= (sharing.limit or len(together))


class Matching:
    """Claims, each holding a card that no other holds."""

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        self._holders: dict[Card, int] = {}

    def add(self, claim: Claim) -> set[int]:
        """Adds the claim and returns nothing, or leaves it out and returns the claims that need all its cards."""
        self.claims.append(claim)
        tried: set[Card] = set()
        if self._settle(len(self.claims) - 1, tried):
            return set()
        self.claims.pop()
        return {self._holders[card] for card in tried}

    def _settle(self, index: int, tried: set[Card]) -> bool:
        """Kuhn's augmenting path. It is no deeper than the number of cards."""
        for card in sorted(self.claims[index].cards, key=self._holders.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in self._holders or self._settle(self._holders[card], tried):
                    self._holders[card] = index
                    return True
        return False

    @property
    def cards(self) -> list[Card]:
        """The card that each claim holds."""
        return sorted(self._holders, key=self._holders.__getitem__)

    def narrowed(self, index: int, cards: Sequence[Card]) -> Matching | None:
        """The matching in which that claim holds one of these cards, if there is one."""
        other = copy.copy(self)
        other.claims = [*self.claims]
        other.claims[index] = self.claims[index]._replace(cards=tuple(cards))
        other._holders = {card: holder for card, holder in self._holders.items() if holder != index}
        return other if other._settle(index, set()) else None

    def possible(self, index: int) -> list[Card]:
        """The cards that the claim holds in some matching."""
        return [card for card in self.claims[index].cards if self.narrowed(index, [card])]

    def forest(self, seat: int, size: int) -> Forest:
        """A host without a claim is a sapling."""
        trees = [Tree(None, is_sapling=True)] * size
        for claim, card in zip(self.claims, self.cards, strict=True):
            if claim.seat == seat and claim.tree is not None:
                tree = trees[claim.tree]
                if claim.side is None:
                    trees[claim.tree] = tree._replace(card=card, is_sapling=False)
                else:
                    side: dict[str, Any] = {claim.side: (*getattr(tree, claim.side), card)}
                    trees[claim.tree] = tree._replace(**side)
        return tuple(trees)


def _counted_marks(matching: Matching, members: Sequence[int]) -> list[frozenset[str]]:
    """The sets of colours, or boxes, that some card of the forest may be counting."""
    marks = set()
    for index in members:
        claim = matching.claims[index]
        scoring = claim.cards[0].face(claim.side).species.scoring
        if scoring.kind == "per_own_colour":
            marks |= {frozenset([card.face(claim.side).colour]) for card in matching.possible(index)}
        counted = (m.subject for m in scoring.measures if m.subject and (m.kind == "colour" or m.subject in BOXES))
        marks.add(frozenset(counted))
    return [mark for mark in marks if mark]


def _look(face: Face, marks: Sequence[frozenset[str]]) -> Hashable:
    return tuple(face.colour in mark or face.box in mark for mark in marks)


def _choices(matching: Matching, index: int, marks: Sequence[frozenset[str]]) -> list[list[Card]]:
    """The claim's cards that are still possible, in groups that the forest cannot tell apart."""
    claim = matching.claims[index]
    groups: dict[Hashable, list[Card]] = {}
    for card in claim.cards:
        groups.setdefault(_look(card.face(claim.side), marks), []).append(card)
    return [cards for cards in groups.values() if len(groups) == 1 or matching.narrowed(index, cards)]


def _variants(
    matching: Matching, choices: Sequence[tuple[int, list[list[Card]]]], first: int = 0
) -> Iterator[Matching]:
    """A matching for each way to choose. Twins follow one another, and choose in order so as not to merely swap."""
    if not choices:
        yield matching
        return
    (index, groups), *rest = choices
    twin_follows = bool(rest) and rest[0][1] == groups
    for number in range(first, len(groups)):
        if narrowed := matching.narrowed(index, groups[number]):
            yield from _variants(narrowed, rest, number if twin_follows else 0)


def undecided(matching: Matching, seat: int, size: int) -> list[int]:
    """The claims of one forest whose colour or box has to be stated; none if its score is the same either way."""
    members = [index for index, claim in enumerate(matching.claims) if claim.seat == seat and claim.tree is not None]
    marks = _counted_marks(matching, members)
    choices = [(index, groups) for index in members if len(groups := _choices(matching, index, marks)) > 1]
    if not choices:
        return []
    scores = set()
    for trial, variant in enumerate(_variants(matching, sorted(choices, key=lambda choice: choice[1]))):
        # No colour or box counts across forests, so this one can be scored alone.
        scores.add(sum(row.points for row in core.points_by_card([variant.forest(seat, size)], [0])[0]))
        if len(scores) > 1 or trial == _MOST_TRIALS:
            return [index for index, _groups in choices]
    return []
