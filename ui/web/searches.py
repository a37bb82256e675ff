"""The threads in which bots and the coach think, so that the event loop only ever answers taps."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.text.language import _
from forest_shuffle.ui.web.limits import BOT_SEARCHES, COACH_SEARCHES

T = TypeVar("T")


class Searches:
    def __init__(self) -> None:
        self._bots, self._coach = ThreadPoolExecutor(BOT_SEARCHES), ThreadPoolExecutor(COACH_SEARCHES)
        self._coaching: set[asyncio.Future[Any]] = set()

    def for_bot(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._bots.submit(work))

    def check_coach(self) -> None:
        if len(self._coaching) >= COACH_SEARCHES:
            message = _("The coach is busy with {limit} hints and reviews, which is the limit. Try again in a moment.")
            raise ForestShuffleError(message.format(limit=COACH_SEARCHES))

    def for_coach(self, work: Callable[[], T]) -> asyncio.Future[T]:
        self.check_coach()
        self._coaching.add(future := asyncio.wrap_future(self._coach.submit(work)))
        future.add_done_callback(self._coaching.remove)
        return future
