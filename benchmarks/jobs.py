"""A job does any amount of one kind of work, on the games and positions of a plan."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from forest_shuffle.benchmarks.positions import NAMES, load_position
from forest_shuffle.engine.core import Game, View


@dataclass(frozen=True)
class Job:
    workload: str
    case: str  # the position or the kind of game
    unit: str
    run: Callable[[int], int]  # does the work that many times, and returns the units done
    threads: int = 1


@dataclass(frozen=True)
class BenchPlan:
    """The games and positions to work on."""

    players: int = 2
    expansions: tuple[str, ...] = ()
    seed: int = 1
    positions: Mapping[str, Game] = field(default_factory=lambda: {name: load_position(name) for name in NAMES})
    threads: tuple[int, ...] = (1,)
    is_usual: bool = True  # the user chose no positions and no kind of game

    @property
    def game_name(self) -> str:
        return "+".join([f"{self.players}p", *self.expansions])

    def views(self) -> Iterator[tuple[str, View]]:
        return ((name, game.view(game.to_move or 0)) for name, game in self.positions.items())
