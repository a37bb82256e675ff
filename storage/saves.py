"""A saved game: a record, with further keys that say who played it and how."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from forest_shuffle.engine.core import Game, Move, View, game_with, hidden_cards
from forest_shuffle.engine.errors import ForestShuffleError, RecordError, quoted
from forest_shuffle.storage.files import file_name
from forest_shuffle.storage.json_files import read_json

FORMAT = 1
NAME_LIMIT = 40


@dataclass
class SavedGame:
    """Every list but `moves` is by seat."""

    start: Game  # never played on: `game()` gives a copy
    names: list[str | None]  # None: nobody gave one
    bots: list[str | None]  # specs; None for a person
    moves: list[Move] = field(default_factory=list)
    from_table: bool = False
    seated: bool = True  # False for a bare record, which does not say who played
    started: datetime | None = None
    hints: int = 0
    undos: int = 0
    helped: list[tuple[int, int]] = field(default_factory=list)  # spans of moves, from and before
    mean_loss: list[float | None] | None = None  # points for a turn, from the latest review
    other_keys: dict[str, Any] = field(default_factory=dict)  # not ours, and written back as they came

    def game(self, at: int | None = None) -> Game:
        """The game before the move with index `at`, or after the last one."""
        game = self.start.copy()
        for move in self.moves[:at]:
            game.apply(move)
        return game

    def note_help(self, start: int, end: int) -> None:
        """Call it before the hint or undo is counted."""
        spans, self.helped = sorted([*self._spans(), (start, end)]), []
        for first, last in spans:
            if self.helped and first <= self.helped[-1][1]:
                self.helped[-1] = (self.helped[-1][0], max(last, self.helped[-1][1]))
            else:
                self.helped.append((first, last))

    def was_helped(self, start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in self._spans())

    def _spans(self) -> list[tuple[int, int]]:
        """A game that counts help but does not say where may have had it anywhere."""
        return self.helped or [(0, len(self.moves) + 1)] * bool(self.hints or self.undos)

    def to_dict(self) -> dict[str, Any]:
        ours = {
            "names": self.names if any(self.names) else None,
            "bots": self.bots if self.seated else None,
            "started": self.started and self.started.isoformat(timespec="seconds"),
            "hints": self.hints,
            "undos": self.undos,
            "helped": [[*span] for span in self.helped],
            "mean_loss": self.mean_loss,
        }
        return {
            **self.other_keys,
            **(_table_start(self.start) if self.from_table else self.start.to_record()),
            "moves": [str(move) for move in self.moves],
            **{key: value for key, value in ours.items() if value},
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False) + "\n"


def read_saved_game(path: str | Path) -> SavedGame:
    """A saved game or a bare record, from a file or "-", with every move checked."""
    data = read_json(path)
    try:
        return saved_game_from(data)
    except ForestShuffleError as error:
        raise RecordError(f"{file_name(path)}: {error}") from None


def saved_game_from(data: Mapping[str, Any]) -> SavedGame:
    start, moves = start_and_moves(data)
    rest = {key: value for key, value in data.items() if key not in ("moves", "deck")}

    def take(key: str, fits: Callable[[Any], object]) -> Any:
        # Another program may use one of our keys for something else. It is then unknown, and ignored.
        return rest.pop(key) if key in rest and fits(rest[key]) else None

    def by_seat(key: str, fits: Callable[[Any], object]) -> Any:
        def all_fit(values: Any) -> bool:
            return type(values) is list and len(values) == start.players and all(v is None or fits(v) for v in values)

        return take(key, all_fit)

    nobody = [None] * start.players
    bots = by_seat("bots", lambda spec: isinstance(spec, str) and spec)
    return SavedGame(
        start=start,
        moves=moves,
        from_table=_starts_from_table(data),
        names=[name and name[:NAME_LIMIT] for name in by_seat("names", lambda name: type(name) is str) or nobody],
        bots=bots or list(nobody),
        seated=bots is not None,
        started=_date(take("started", _date)),
        hints=take("hints", _is_count) or 0,
        undos=take("undos", _is_count) or 0,
        helped=[(first, last) for first, last in take("helped", _are_spans) or ()],
        mean_loss=by_seat("mean_loss", lambda loss: type(loss) in (int, float) and -math.inf < loss < 1e6),
        other_keys=rest,
    )


def start_and_moves(data: Mapping[str, Any]) -> tuple[Game, list[Move]]:
    """The game before its first move, and its moves, all checked: for a record and for a game begun from a table."""
    if not _starts_from_table(data):
        record = Game.from_record(data).to_record()
        return Game.from_record({**record, "moves": []}), [Move(move) for move in record["moves"]]
    if data.get("format") != FORMAT:
        raise RecordError(f"this release reads format {FORMAT}, not {quoted(data.get('format'))}; try a later release")
    start = _read_table_start(data["start"])
    return start, _checked_moves(start.copy(), data.get("moves"))


def _starts_from_table(data: Mapping[str, Any]) -> bool:
    return "start" in data and "deck" not in data


def _table_start(game: Game) -> dict[str, Any]:
    hands, deck = hidden_cards(game)
    return {
        "format": FORMAT,
        "players": game.players,
        "expansions": list(game.expansions),
        "start": {"view": game.view(game.to_move or 0).to_dict(), "hands": hands, "deck": deck},
    }


def _read_table_start(start: Any) -> Game:
    def is_cards(cards: Any) -> bool:
        return type(cards) is list and all(type(card) is int for card in cards)

    if not (isinstance(start, dict) and isinstance(start.get("view"), dict) and type(start.get("hands")) is list):
        raise RecordError("start must hold a view, hands and a deck")
    if not all(is_cards(cards) for cards in (*start["hands"], start.get("deck"))):
        raise RecordError("the hands and the deck of start must be lists of card numbers")
    game = game_with(View.from_dict(start["view"]), start["hands"], start["deck"])
    for seat in range(game.players):  # the hands must also fit what the other seats would know
        View.from_dict(game.view(seat).to_dict())
    return game


def _checked_moves(game: Game, notations: Any) -> list[Move]:
    if type(notations) is not list or not all(type(notation) is str for notation in notations):
        raise RecordError('moves must be a list of moves, such as ["draw", "draw"]')
    for index, notation in enumerate(notations):
        try:
            game.apply(notation)
        except ForestShuffleError as error:
            raise RecordError(f"moves[{index}]: {error}") from None
    return [Move(notation) for notation in notations]


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 10**9


def _are_spans(spans: Any) -> bool:
    return type(spans) is list and all(type(it) is list and len(it) == 2 and all(map(_is_count, it)) for it in spans)


def _date(value: Any) -> datetime | None:
    try:
        return datetime.fromisoformat(value).astimezone()
    except (TypeError, ValueError, OverflowError, OSError):
        return None
