"""The rows of the first layer that a run can meet, and the traits that they share.

A row's weights are learnt as its own part plus a part for each trait. What is learnt about one Roe Deer card, or about
the second rival's forest, then carries over to the others. The parts are added up when the weights are written.
"""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from forest_shuffle.ai.net import layout
from forest_shuffle.ai.net.weights import Weights
from forest_shuffle.engine.cards import CARDS, Card, cards_in
from forest_shuffle.training.settings import Table


class Row(NamedTuple):
    number: int
    byte: int  # of the features
    mask: int  # the row is on if `byte & mask` is more than `above`
    above: int
    traits: tuple[Hashable, ...]


def rows_for(tables: Iterable[Table]) -> list[Row]:
    tables = list(tables)
    players = max(players for players, _ in tables)
    cards = sorted({card for _, expansions in tables for card in cards_in(expansions)})
    return [*_card_rows(cards, players), *_level_rows(players)]


def with_twins_alike(weights: Weights) -> Weights:
    """Identical cards get the mean of their rows, since these differ only by noise."""
    twins = defaultdict(list)
    for card in CARDS.values():
        twins[card.faces].append(card.id)
    first = weights.first.copy()
    for rows in first[: layout.SETS * layout.ROWS_PER_SET].reshape(layout.SETS, layout.ROWS_PER_SET, -1):
        for cards in twins.values():
            rows[cards] = rows[cards].mean(axis=0).round()
    return dataclasses.replace(weights, first=first)


def _card_rows(cards: list[Card], players: int) -> Iterator[Row]:
    for which in range(layout.FIRST_KNOWN_SET + players - 1):
        group = min(which, layout.FIRST_KNOWN_SET)
        for card in cards:
            number = which * layout.ROWS_PER_SET + card
            traits = [(group, "species", face.name) for face in card.faces]
            traits += [(group, "colour", colour) for colour in sorted({face.colour for face in card.faces})]
            yield Row(number, number // 8, 1 << number % 8, 0, tuple(traits))


def _level_rows(players: int) -> Iterator[Row]:
    first_byte = layout.SETS * layout.ROWS_PER_SET // 8
    for level in range(layout.TABLE_LEVELS + players * layout.SEAT_LEVELS):
        seat, of_seat = divmod(level - layout.TABLE_LEVELS, layout.SEAT_LEVELS)
        name = (min(seat, 1), of_seat)
        for step in range(layout.CAPS[level]):
            traits = [(name, "any step"), (name, step)] if seat > 0 and players > 2 else [(name, "any step")]
            yield Row(layout.FIRST_ROWS[level] + step, first_byte + level, 255, step, tuple(traits))
