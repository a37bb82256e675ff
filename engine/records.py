"""A game record: the deck and the moves, as a dict ready for JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .cards import CARDS
from .errors import ForestShuffleError, RecordError, quoted
from .setup_rules import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    WINTERS,
    checked_expansions,
    dealt_cards,
    whole_number,
    winter_pile,
)

FORMAT = 1


def check_format(data: Any, name: str, newest: int, keys: Iterable[str], error: type[ForestShuffleError]) -> None:
    """That `data` is a mapping of a format that this release reads, and has the keys."""
    if not isinstance(data, Mapping):
        raise error(f"a {name} must be a JSON object, not {quoted(data)}")
    if "format" not in data:
        raise error(f"this is no {name}: it has no 'format'")
    version = whole_number(data["format"], f"the {name}'s format", 1, 10**9, error)
    if version > newest:
        raise error(f"the {name} has format {version}, from a later release; this one reads up to {newest}")
    for key in keys:
        if key not in data:
            raise error(f"the {name} has no {key!r}")


def write_record(players: int, expansions: Sequence[str], deck: bytes, moves: Iterable[object]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "players": players,
        "expansions": list(expansions),
        "deck": list(deck),
        "moves": [str(move) for move in moves],
    }


def read_record(record: Any) -> tuple[int, tuple[str, ...], bytes, Sequence[Any]]:
    """Players, expansions and deck, all checked; and the moves, which only a replay can check."""
    check_format(record, "record", FORMAT, ("players", "expansions", "deck", "moves"), RecordError)
    players = whole_number(record["players"], "the record's players", MIN_PLAYERS, MAX_PLAYERS, RecordError)
    expansions = checked_expansions(record["expansions"], RecordError)
    for key in ("deck", "moves"):
        if not isinstance(record[key], (list, tuple)):
            raise RecordError(f"the record's {key} must be a list, not {quoted(record[key])}")
    return players, expansions, _checked_deck(record["deck"], players, expansions), record["moves"]


def _checked_deck(numbers: Sequence[Any], players: int, expansions: tuple[str, ...]) -> bytes:
    size = dealt_cards(players, expansions) + WINTERS
    if len(numbers) != size:
        raise RecordError(f"the record's deck has {len(numbers)} cards; for these players and boxes it needs {size}")
    deck = bytes(whole_number(number, "a card in the record's deck", 0, len(CARDS), RecordError) for number in numbers)
    for number, copies in Counter(deck).items():
        if number and copies > 1:
            raise RecordError(f"the record's deck holds card {number} more than once")
        if number and CARDS[number].box not in ("base", *expansions):
            raise RecordError(f"the record's deck holds card {number}, but {CARDS[number].box} is not in this game")
    if deck.count(0) != WINTERS:
        raise RecordError(f"the record's deck needs {WINTERS} winters (written 0), not {deck.count(0)}")
    depth = size - 1 - winter_pile(players, expansions)
    if len(deck) != size or deck.index(0) != depth:
        raise RecordError(f"the record's deck must have {depth} cards above its first winter, not {deck.index(0)}")
    return deck
