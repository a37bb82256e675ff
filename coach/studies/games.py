"""Games between bots, on all cores."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from forest_shuffle.ai.bots.making import make_bot
from forest_shuffle.ai.bots.seating import Seating
from forest_shuffle.engine.core import Game, moves_played
from forest_shuffle.engine.processor import cores
from forest_shuffle.storage.saves import SavedGame

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def played(specs: Sequence[str], expansions: tuple[str, ...], seed: int) -> SavedGame:
    game = Game(len(specs), expansions, seed)
    start = game.copy()
    Seating(game, [make_bot(spec, 5 * seed + seat) for seat, spec in enumerate(specs)]).play()
    return SavedGame(start, [None] * len(specs), [*specs], moves_played(game))


def side_by_side(work: Callable[[_Task], _Result], tasks: Iterable[_Task]) -> Iterator[_Result]:
    """In the tasks' order, so that the result is the same on any number of cores."""
    pool = ProcessPoolExecutor(cores())
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(cancel_futures=True)
