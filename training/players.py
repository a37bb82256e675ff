"""The threads that play games for the learner."""

from __future__ import annotations

import queue
import random
import threading
from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

import torch
from torch import Tensor

from forest_shuffle.ai.net.inference import Network
from forest_shuffle.training.selfplay import MOST_SAMPLES_A_GAME, SAMPLE_BYTES, SelfPlay
from forest_shuffle.training.settings import Table

_TRACE = 0.8
_WHIM = 1.0


class _Crate(NamedTuple):
    buffer: Tensor
    samples: int
    games: int
    points: float


class Players:
    """They play with `network`, which may be replaced at any time, and wait while the learner is behind."""

    def __init__(
        self, network: Network, tables: Mapping[Table, float], threads: int, kept: float, seed: int, on_gpu: bool
    ) -> None:
        self.network = network
        self.games, self.points = 0, 0.0
        self._tables, self._kept = tables, kept
        self._empty: queue.SimpleQueue[Tensor | None] = queue.SimpleQueue()
        self._full: queue.SimpleQueue[_Crate | BaseException] = queue.SimpleQueue()
        self._stopping = False
        for _ in range(3 * threads):
            size = (MOST_SAMPLES_A_GAME + (6000 if on_gpu else 1000), SAMPLE_BYTES)
            self._empty.put(torch.empty(size, dtype=torch.uint8, pin_memory=on_gpu))
        seeds = random.Random(seed)
        self._threads = [threading.Thread(target=self._play, args=(seeds.getrandbits(64),)) for _ in range(threads)]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping = True
        for _ in self._threads:
            self._empty.put(None)
        for thread in self._threads:
            thread.join()

    def deliver(self, receive: Callable[[Tensor], None], wait: bool) -> None:
        """Hands over the samples that are ready, or if asked, waits for some."""
        for _ in range(max(self._full.qsize(), wait)):
            crate = self._full.get()
            if isinstance(crate, BaseException):
                raise crate
            receive(crate.buffer[: crate.samples])
            self.games += crate.games
            self.points += crate.points
            self._empty.put(crate.buffer)

    def _play(self, seed: int) -> None:
        try:
            games, chance = SelfPlay(seed, _TRACE, self._kept, _WHIM), random.Random(seed)
            while (buffer := self._empty.get()) is not None and not self._stopping:
                # One kind of game at a time keeps its rows of weights in the processor's cache.
                tables = chance.choices(list(self._tables), list(self._tables.values())) * 200
                self._full.put(_Crate(buffer, *games.play(self.network, tables, buffer.numpy().reshape(-1))))
        except BaseException as error:
            self._full.put(error)
