"""How long a search may go on, and how its work is spread over threads."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from forest_shuffle.engine.errors import ForestShuffleError

_LONGEST_SLICE = 0.02  # seconds in compiled code between looks at the clock, the stop flag and Ctrl-C
_MOST_GROWTH = 16  # from one slice to the next, since the first may have been unusually quick
_FREE_THREADS = 8
_MEGABYTES_A_THREAD = 2  # its evaluator's caches and its share of the search's tables


@dataclass(frozen=True)
class Limits:
    """One of `iterations` and `seconds` is infinite."""

    iterations: float
    seconds: float
    stop: threading.Event

    @staticmethod
    def of(settings: Mapping[str, Any], stop: threading.Event) -> Limits:
        if settings.get("ms") is None:
            return Limits(settings["iterations"], math.inf, stop)
        return Limits(math.inf, settings["ms"] / 1000, stop)

    def part(self, share: float) -> Limits:
        return Limits(self.iterations * share, self.seconds * share, self.stop)

    def less(self, iterations: int, seconds: float) -> Limits:
        return Limits(max(self.iterations - iterations, 0), max(self.seconds - seconds, 0), self.stop)


class Effort(NamedTuple):
    """What a search has done."""

    iterations: int = 0
    nodes: int = 0


def threads_for(settings: Mapping[str, Any]) -> int:
    """Those asked for, as far as `memory` has room for them."""
    return int(min(settings["threads"], _FREE_THREADS + settings["memory"] // _MEGABYTES_A_THREAD))


def run_threads(work: Callable[[int, int], object], threads: int, units: float, limits: Limits, stride: int = 0) -> int:
    """Calls `work(thread, count)` on each thread until `units` are done or the time is up, and returns the units done.

    Each thread has a fixed share of the units, so a result without a time limit does not depend on their pace.
    No count is above a `stride`, and without a time limit all but the last are just that.
    """
    deadline = time.perf_counter() + limits.seconds
    done = [0] * threads
    failures: list[BaseException] = []

    def run(thread: int) -> None:
        share = math.inf if math.isinf(units) else (int(units) + threads - 1 - thread) // threads
        count = 1
        try:
            while done[thread] < share and not failures and not limits.stop.is_set():
                start = time.perf_counter()
                count = stride if stride and math.isinf(deadline) else min(count, stride or count)
                work(thread, count := int(min(count, share - done[thread])))
                done[thread] += count
                now = time.perf_counter()
                each = (now - start) / count + 1e-9
                if now + each / 2 > deadline:
                    break
                count = max(1, int(min(min(_LONGEST_SLICE, (deadline - now) / 2) / each, _MOST_GROWTH * count)))
        except BaseException as error:
            failures.append(error)

    others = [threading.Thread(target=run, args=(thread,), daemon=True) for thread in range(1, threads)]
    try:
        for other in others:
            _start(other, threads)
        run(0)
        for other in others:
            other.join()
    except BaseException as error:  # Ctrl-C while waiting: the others must stop too
        failures.append(error)
    if failures:
        raise failures[0]
    return sum(done)


def _start(thread: threading.Thread, threads: int) -> None:
    try:
        thread.start()
    except RuntimeError:
        raise ForestShuffleError(f"the system cannot start {threads} threads; give the bot fewer") from None
