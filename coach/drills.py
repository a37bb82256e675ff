"""Positions to try with the answer hidden: a player's own mistakes, and the puzzles that ship."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from forest_shuffle.coach.analyst import BOT, coaching_spec
from forest_shuffle.coach.hints import COMPARISON_BUDGET, LineComparison, measure
from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.engine.core import Game, Move, View
from forest_shuffle.storage.drill_log import DrillLog, Mark

PUZZLES = Path(__file__).with_name("data") / "puzzles.json"
LEAST_LOSS = 4  # points, for a mistake to be worth a drill
_WAITS = (timedelta(minutes=10), timedelta(days=1), timedelta(days=4))  # after a failure, and after each pass since


class Drill(NamedTuple):
    view: View
    answer: tuple[Move, ...]
    played: tuple[Move, ...] = ()  # in the game that it is from
    number: int = 0  # of a puzzle, from 1
    stars: int = 0  # how hard that is, from 1 to 5

    @property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(self.view.to_dict(), sort_keys=True).encode()).hexdigest()[:16]

    def judge(self, moves: Sequence[Move]) -> LineComparison:
        """Any line that is too close to the answer to call passes."""
        return measure(self.view, moves, self.answer, coaching_spec(BOT, COMPARISON_BUDGET), 0)


@cache
def puzzles() -> tuple[Drill, ...]:
    """The easiest first."""
    found = []
    for number, it in enumerate(json.loads(PUZZLES.read_text(encoding="utf-8"))["puzzles"], 1):
        game = Game(it["players"], it["expansions"], it["seed"])
        for move in it["moves"].split(","):
            game.apply(move)
        found.append(Drill(game.view(game.to_move or 0), (*map(Move, it["answer"]),), (), number, it["stars"]))
    return tuple(found)


def own_drills(games: Sequence[Iterable[Judgement]]) -> list[Drill]:
    """The latest game's first, and its worst mistake first."""
    return [
        Drill(mistake.play.view, mistake.best.moves, mistake.play.moves)
        for game in reversed(games)
        for mistake in sorted(game, key=lambda it: -it.loss)
        if mistake.is_mistake and mistake.loss >= LEAST_LOSS
    ]


def due(drills: Iterable[Drill], log: DrillLog, now: datetime) -> list[Drill]:
    """Those that have waited their time, and then those never tried."""
    marks = [(drill, log.get(drill.key)) for drill in drills]
    return [
        *(it for it, mark in marks if mark and mark.due and mark.due <= now),
        *(it for it, mark in marks if not mark),
    ]


def mark_after(mark: Mark | None, passed: bool, now: datetime) -> Mark:
    """A pass at the first try is the end of it. A failure takes three passes, ever further apart."""
    if not passed:
        return Mark(0, now + _WAITS[0])
    passes = mark.passes + 1 if mark and mark.due else len(_WAITS)
    return Mark(passes, now + _WAITS[passes] if passes < len(_WAITS) else None)
