"""The set-up of a game: who may play, with which boxes, and how large the deck is."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from functools import cache
from typing import Any

from .cards import EXPANSIONS, cards_in
from .errors import ForestShuffleError, quoted

MIN_PLAYERS, MAX_PLAYERS = 2, 5
HAND_LIMIT, FIRST_HAND, CLEARING_LIMIT, WINTERS = 10, 6, 10, 3
_REMOVED = ((30, 20, 10, 0), (55, 40, 25, 10), (90, 60, 45, 30))  # by expansions, then by players from 2
MIXES: tuple[tuple[str, ...], ...] = ((), ("alpine",), ("edge",), ("alpine", "edge"))  # of the expansions
TABLES = tuple((players, mix) for players in range(MIN_PLAYERS, MAX_PLAYERS + 1) for mix in MIXES)


def whole_number(value: Any, name: str, low: int, high: int, error: type[ValueError] = ForestShuffleError) -> int:
    if not isinstance(value, bool) and hasattr(value, "__index__") and low <= operator.index(value) <= high:
        return int(value)
    raise error(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}")


def checked_expansions(names: Any, error: type[ValueError] = ForestShuffleError) -> tuple[str, ...]:
    """The names in the order of EXPANSIONS."""
    if isinstance(names, (str, bytes, dict)) or not isinstance(names, Iterable):
        raise error(f"expansions must be a list of names, such as ['alpine'], not {quoted(names)}")
    found = set()
    for name in names:
        if not isinstance(name, str) or name not in EXPANSIONS:
            raise error(f"unknown expansion {quoted(name)}; the expansions are {' and '.join(EXPANSIONS)}")
        if name in found:
            raise error(f"the expansion {name} is named twice")
        found.add(name)
    return tuple(name for name in EXPANSIONS if name in found)


def removed_cards(players: int, expansions: tuple[str, ...]) -> int:
    return _REMOVED[len(expansions)][players - MIN_PLAYERS]


@cache
def dealt_cards(players: int, expansions: tuple[str, ...]) -> int:
    """The cards in the deck before hands are dealt, without the winters."""
    return len(cards_in(expansions)) - removed_cards(players, expansions)


def winter_pile(players: int, expansions: tuple[str, ...]) -> int:
    """The cards below the top winter, the other two winters included."""
    return dealt_cards(players, expansions) // 3 + WINTERS - 1
