"""What a card would go with in a forest, by the engine's own count of points."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from forest_shuffle.engine.cards import SPECIES, Card, Face
from forest_shuffle.engine.core import points_by_card
from forest_shuffle.engine.points import Measure
from forest_shuffle.engine.position import Cards, Forest, Points, Tree

_LEAST_GAIN = 3  # points, for a partner to be worth naming
_SETS = ("set", "butterflies", "ladder")


class Partner(NamedTuple):
    """So many of these things, or so many cards of that species."""

    number: int
    measures: tuple[Measure, ...] = ()
    species: str = ""
    in_hand: bool = False


def partner_of(card: Card, forest: Forest, hand: Cards = ()) -> Partner | None:
    """In the forest, what gains most from either face. Or else, in the hand, the rest of its set."""
    gain, partner = max((_in_forest(card, face, forest) for face in card.faces), key=lambda it: it[0])
    return partner if gain >= _LEAST_GAIN else next(filter(None, (_in_hand(it, hand) for it in card.faces)), None)


def _rows(forest: Forest) -> list[Points]:
    return points_by_card([forest], [0])[0]


def _in_forest(card: Card, face: Face, forest: Forest) -> tuple[int, Partner | None]:
    """A dweller is tried on a sapling of its own, so that no lack of room hides what it counts."""
    before = _rows((*forest, Tree(None, True)) if face.side else forest)
    after = _rows((*forest, Tree(None, True, **{face.side: (card,)}) if face.side else Tree(card)))
    gains: Counter[str] = Counter()
    for sign, rows in ((-1, before), (1, after)):
        for row in rows:
            gains[_group(row.species.scoring.kind, row.species.name)] += sign * row.points
    scoring = face.species.scoring
    [(name, gain)] = gains.most_common(1)
    if scoring.kind == "at_least" and name in SPECIES and SPECIES[name].scoring == scoring:  # as all bats do
        name = face.name
    others = sum(len(row.cards) for row in before if _group(row.species.scoring.kind, row.species.name) == name)
    if name != _group(scoring.kind, face.name) or scoring.kind in _SETS:
        return (gain, _named(name, others)) if others else (0, None)
    count = next(row.count for row in after if card in row.cards)
    count -= any(it.subject in (face.name, face.colour, *face.tags) for it in scoring.measures)  # it counts itself
    is_counting = scoring.kind in ("per", "at_least") and count > 0
    return (gain, Partner(count, scoring.measures)) if is_counting else (0, None)


def _in_hand(face: Face, hand: Cards) -> Partner | None:
    name = _group(face.species.scoring.kind, face.name)
    others = sum(any(_group(it.species.scoring.kind, it.name) == name for it in card.faces) for card in hand)
    return _named(name, others)._replace(in_hand=True) if others and face.species.scoring.kind in _SETS else None


def _group(scoring: str, species: str) -> str:
    return scoring if scoring == "butterflies" else species


def _named(group: str, number: int) -> Partner:
    return Partner(number, (Measure("tag", "butterfly"),)) if group == "butterflies" else Partner(number, (), group)
