"""The rows of the first layer that a run can meet, and the traits that they share.

Identical cards have one row between them. And a step of learning moves all rows of a trait together, so what is learnt
about one Roe Deer card, or about the second rival's forest, carries over to the others.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.ai.evaluation.feature_set import ROWS_PER_SET, FeatureSet
from forest_shuffle.engine.cards import Card, cards_in
from forest_shuffle.training.settings import TableKind

# The cards seen so far all but name the game, so at full pace their rows learn its result by heart.
_SEEN_PACE = (0.15, 0.3)


class FeatureRow(NamedTuple):
    numbers: tuple[int, ...]  # in the feature set
    traits: tuple[Hashable, ...]
    pace: tuple[float, float] = (0.7, 0.5)  # of its own steps, and of its traits'


def rows_for(features: FeatureSet, tables: Iterable[TableKind]) -> list[FeatureRow]:
    tables = list(tables)
    players = max(players for players, _ in tables)
    cards = sorted({card for _, expansions in tables for card in cards_in(expansions)})
    return [*_card_rows(features, cards, players), *_level_rows(features, players)]


def places_of(features: FeatureSet, rows: list[FeatureRow]) -> NDArray[np.int32]:
    """For each row of the feature set, its place among `rows`, or -1."""
    places = np.full(features.rows, -1, np.int32)
    for place, row in enumerate(rows):
        places[[*row.numbers]] = place
    return places


def _card_rows(features: FeatureSet, cards: list[Card], players: int) -> Iterator[FeatureRow]:
    twins = defaultdict(list)
    for card in cards:
        twins[card.faces].append(card)
    for which in range(features.own_sets + players - 1):
        group = min(which, features.own_sets)
        for faces, alike in twins.items():
            traits = [(group, "species", face.name) for face in faces]
            traits += [(group, "colour", colour) for colour in sorted({face.colour for face in faces})]
            row = FeatureRow(tuple(which * ROWS_PER_SET + card for card in alike), tuple(traits))
            yield row._replace(pace=_SEEN_PACE) if which == features.offsets.get("SEEN") else row


def _level_rows(features: FeatureSet, players: int) -> Iterator[FeatureRow]:
    table_levels, seat_levels = len(features.table_caps), len(features.seat_caps)
    for level in range(table_levels + players * seat_levels):
        seat, of_seat = divmod(level - table_levels, seat_levels)
        name = (min(seat, 1), of_seat)
        for step in range(features.caps[level]):
            traits = [(name, "any step"), (name, step)] if seat > 0 and players > 2 else [(name, "any step")]
            yield FeatureRow((features.first_rows[level] + step,), tuple(traits))
