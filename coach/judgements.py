"""The judgement on one play, and its stored form."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.coach.analyst import BOT
from forest_shuffle.coach.hints import LineComparison, explained
from forest_shuffle.coach.plays import Play
from forest_shuffle.engine.core import Move, preview
from forest_shuffle.storage.reviews import store_plays, stored_plays
from forest_shuffle.storage.saves import SavedGame

if TYPE_CHECKING:
    from forest_shuffle.ai.analysis import Line

_LARGEST = 10**6  # of any figure


@dataclass(frozen=True)
class Judgement(LineComparison):
    play: Play


def store_judgements(saved: SavedGame, judgements: Iterable[Judgement]) -> None:
    def plain(line: Line) -> dict[str, Any]:
        return vars(line) | {"moves": [*map(str, line.moves)]}

    plays = [
        {"index": it.play.index, "own": plain(it.own), "best": plain(it.best), "uncertainty": it.uncertainty}
        for it in sorted(judgements, key=lambda it: it.play.index)
    ]
    store_plays(saved, plays)


def stored_judgements(saved: SavedGame, plays: Sequence[Play]) -> Iterator[Judgement]:
    """A damaged one is passed over. Reasons take a millisecond, so they are measured afresh."""
    unjudged, spec = {play.index: play for play in plays}, parse_spec(BOT)
    for entry in stored_plays(saved):
        with contextlib.suppress(KeyError, IndexError, TypeError, ValueError, OverflowError):
            play = unjudged.pop(entry["index"])
            own, best = (_line(play, entry[key]) for key in ("own", "best"))
            yield explained(play.view, spec, Judgement(own, best, _figure(entry["uncertainty"]), play))


def _figure(value: Any) -> float:
    if not abs(value) < _LARGEST:
        raise ValueError(value)
    return float(value)


def _line(play: Play, entry: dict[str, Any]) -> Line:
    from forest_shuffle.ai.analysis import Line

    moves = (Move(entry["moves"][0]), *map(Move, entry["moves"][1:]))
    preview(play.view, moves)  # it raises if they are illegal
    lead, win, uncertainty, visits = (_figure(entry[it]) for it in ("lead", "win_probability", "uncertainty", "visits"))
    return Line(moves, lead, min(max(win, 0), 1), uncertainty, int(visits))
