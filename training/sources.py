"""Where a run's games come from: this machine, a cluster, or shards that were saved up. Any thread may ask for some."""

from __future__ import annotations

import itertools
import random
import secrets
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from forest_shuffle.ai.evaluation.core import Network
from forest_shuffle.ai.evaluation.weights import Weights, weights_file
from forest_shuffle.arena.workers.cluster import ClusterWorkers
from forest_shuffle.training.orders import TRAINING_GAMES, Order, Orders, play_order
from forest_shuffle.training.shards import Shard, load_shard

_PIECE = 100  # games of a saved shard that are handed over at a time
_LARGEST_ORDER = 10  # times the usual games: about a second's work, which a cluster's worker always gets
_SENDING_RATE = 20 * 2**20  # bytes of new weights a second, on average, to all workers together
_TICK = 0.1


class Delivery(NamedTuple):
    shard: Shard
    file: Path | None = None  # that it was read from


class Source:
    def take(self) -> Delivery | None:
        """None if nothing has come within a moment."""
        raise NotImplementedError

    def play_with(self, weights: Weights) -> None:
        """From now on, or soon."""

    def close(self) -> None:
        pass


class LocalGames(Source):
    def __init__(self, jobs: int, orders: Orders, weights: Weights, rivals: Sequence[Weights]) -> None:
        self._orders, self._networks = orders, [Network(it) for it in (weights, *rivals)]
        self._size = min(max(jobs // 2, 1), _LARGEST_ORDER)  # or the one thread that fits would only take deliveries

    def take(self) -> Delivery:
        return Delivery(play_order(self._orders.next(self._size), self._networks))

    def play_with(self, weights: Weights) -> None:
        self._networks = [Network(weights), *self._networks[1:]]


class ClusterGames(Source):
    """A lost worker's games are not played again: any others serve as well."""

    def __init__(self, address: str, orders: Orders, weights: Weights, rivals: Sequence[Weights]) -> None:
        self._orders, self._newest = orders, weights
        self._workers = ClusterWorkers(address, TRAINING_GAMES)
        self._lock = threading.Lock()
        self._files: dict[str, bytes] = {}
        self._names = tuple(map(self._filed, (weights, *rivals)))
        self._sent, self._sent_at = weights, time.monotonic()
        self._tickets = itertools.count()
        self._out: dict[int, Order] = {}
        self._back: deque[Shard] = deque()

    def take(self) -> Delivery | None:
        with self._lock:
            if not self._back:
                self._dispatch()
                for ticket, shard in self._workers.collect(_TICK):
                    del self._out[ticket]
                    self._back += shard.pieces(_PIECE) if shard else ()
                self._dispatch()
            return Delivery(self._back.popleft()) if self._back else None

    def play_with(self, weights: Weights) -> None:
        self._newest = weights

    def close(self) -> None:
        self._workers.close()

    def _dispatch(self) -> None:
        sending_seconds = self._workers.count * len(self._files[self._names[0]]) / _SENDING_RATE
        if self._newest is not self._sent and time.monotonic() > self._sent_at + sending_seconds:
            self._sent, self._sent_at = self._newest, time.monotonic()
            self._names = (self._filed(self._sent), *self._names[1:])
            wanted = {*self._names, *(name for order in self._out.values() for name in order.files)}
            self._files = {name: content for name, content in self._files.items() if name in wanted}
        while len(self._out) < self._workers.slots:
            ticket, order = next(self._tickets), self._orders.next(_LARGEST_ORDER)
            self._out[ticket] = order._replace(networks=self._names)
            self._workers.submit(ticket, self._out[ticket], self._files)

    def _filed(self, weights: Weights) -> str:
        name = f"training-{secrets.token_hex(8)}.npz"
        self._files[name] = weights_file(weights)
        return name


class SavedGames(Source):
    """The files over and over, each time in another order."""

    def __init__(self, files: Sequence[Path], seed: int) -> None:
        self._lock, self._deliveries = threading.Lock(), self._endless([*files], random.Random(seed))

    def take(self) -> Delivery | None:
        with self._lock:
            return next(self._deliveries, None)  # None once another thread has met a damaged file

    @staticmethod
    def _endless(files: list[Path], chance: random.Random) -> Iterator[Delivery]:
        while True:
            chance.shuffle(files)
            yield from pieces_of(files)


def pieces_of(files: Sequence[Path]) -> Iterator[Delivery]:
    return (Delivery(piece, file) for file in files for piece in load_shard(file).pieces(_PIECE))
