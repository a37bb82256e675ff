"""An order for some training games, and playing it, here or on a cluster's worker. Neither needs PyTorch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from forest_shuffle.ai.evaluation.core import NetEvaluator, Network
from forest_shuffle.ai.evaluation.networks import network_for
from forest_shuffle.arena.fingerprint import PACKAGE, build, code_hash
from forest_shuffle.arena.workers.cluster_tasks import Task
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.training.core import SelfPlay
from forest_shuffle.training.methods import Method, method_for
from forest_shuffle.training.seating import Seating
from forest_shuffle.training.settings import Recipe, TableKind
from forest_shuffle.training.shards import Shard, shard_of
from forest_shuffle.training.tastes import favoured

_GAMES, _SEARCHED_GAMES = 30, 3  # in an order: about a tenth of a second's work
_SAME_TABLE = 10  # games in a row, which keeps their rows of weights in the processor's cache
_FAVOUR_ENDS = 0.6  # of the way through a run
_PLAIN_GAMES = 400_000  # a new network has enough to learn in these without seats that are steered far off


class Order(NamedTuple):
    seed: int
    games: int
    tables: dict[TableKind, float]
    method: Method
    seating: Seating
    networks: tuple[str, ...] = ()  # a worker's files

    @property
    def files(self) -> set[str]:
        return {*self.networks}


class Orders:
    """Those of one run. `progress` goes from 0 to 1, and `games` counts those played so far."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._recipe, self._seeds = recipe, Random(seed)
        rivals = 1 if recipe.against else len(recipe.pool)
        self._seating = Seating(rivals, bool(recipe.against), favour=favoured(recipe.favour))
        self.progress, self.games = 0.0, 0

    def next(self, size: int = 1) -> Order:
        """With so many times the usual games."""
        recipe = self._recipe
        varied = bool(recipe.start or recipe.teacher or self.games > _PLAIN_GAMES) and not recipe.against
        reward_left = max(1 - self.progress / _FAVOUR_ENDS, 0) * bool(recipe.favour)
        seating = self._seating._replace(varied=varied, favoured=reward_left)
        games = size * (_SEARCHED_GAMES if recipe.targets == "search" else _GAMES)
        return Order(self._seeds.getrandbits(64), games, recipe.tables(), method_for(recipe, self.games), seating)


def play_order(order: Order, networks: Sequence[Network]) -> Shard:
    chance = Random(order.seed)
    player = SelfPlay(order.seed, order.method, map(NetEvaluator, networks))
    return shard_of(player.play(table[1], order.seating.seats(table, chance)) for table in _tables(order, chance))


def _tables(order: Order, chance: Random) -> Iterator[TableKind]:
    for first in range(0, order.games, _SAME_TABLE):
        yield from chance.choices([*order.tables], [*order.tables.values()]) * min(order.games - first, _SAME_TABLE)


def _play_on_worker(order: Order, folder: Path) -> Shard | ForestShuffleError:
    try:
        return play_order(order, [network_for(folder / name) for name in order.networks])
    except ForestShuffleError as error:
        return error


@cache
def _build() -> dict[str, str]:
    return build() | {"code": code_hash(PACKAGE, ("engine", "ai", "training"))}


TRAINING_GAMES = Task(_play_on_worker, _build)
