"""The threads that take games from a source and make them ready for the learner."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Generic, Self, TypeVar

from forest_shuffle.training.sources import Delivery, Source

_Ready = TypeVar("_Ready")
_TICK = 0.1
_SLACK = 12  # deliveries that may pile up, so that the games go on through a wide network's slow steps


class Feed(Generic[_Ready]):
    """`prepare` runs on the thread that took the games. The threads wait while their work is not collected."""

    def __init__(self, source: Source, threads: int, prepare: Callable[[Delivery], _Ready]) -> None:
        self._source, self._prepare = source, prepare
        self._ready: queue.Queue[_Ready | BaseException] = queue.Queue(2 * threads + _SLACK)
        self._stopping = False
        self._threads = [threading.Thread(target=self._work) for _ in range(threads)]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping = True
        for thread in self._threads:
            thread.join()
        self._source.close()

    def collect(self) -> Iterator[_Ready]:
        """What is ready. If nothing is, the caller takes some games itself."""
        count = self._ready.qsize()
        for _ in range(count):
            ready = self._ready.get()
            if isinstance(ready, BaseException):
                raise ready
            yield ready
        if not count and (delivery := self._source.take()):
            yield self._prepare(delivery)

    def _work(self) -> None:
        try:
            while not self._stopping:
                if delivery := self._source.take():
                    self._hand_over(self._prepare(delivery))
        except BaseException as error:
            self._hand_over(error)

    def _hand_over(self, ready: _Ready | BaseException) -> None:
        while not self._stopping:
            with suppress(queue.Full):
                return self._ready.put(ready, timeout=_TICK)
