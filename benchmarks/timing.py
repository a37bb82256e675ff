"""Timing jobs: a warm-up, repeats, a median and a spread."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import cycle, pairwise
from typing import TYPE_CHECKING

from forest_shuffle.benchmarks.machine import on_one_core

if TYPE_CHECKING:
    from forest_shuffle.benchmarks.jobs import Job

FEWEST_REPEATS, _USUAL_REPEATS = 7, 25
_LONGEST_REPEAT = 0.1  # seconds. A longer run makes more repeats, so Ctrl-C never waits for a compiled loop.
_LARGEST_SIZE = 2**31
_COARSEST_TICK = 20e-6  # seconds; a repeat may be as short as a millisecond
_Timing = tuple[int, float, float]  # the units done, and the seconds on the wall clock and on the processor


@dataclass(frozen=True)
class Figure:
    workload: str
    case: str
    threads: int
    unit: str
    rates: tuple[float, ...]  # units a second on the wall clock, for each repeat
    cpu_rates: tuple[float, ...]  # the same for a second of processor time, which other programs disturb less
    units_per_run: float  # the moves in a game, the nodes in a perft

    @property
    def key(self) -> tuple[str, str, int]:
        return self.workload, self.case, self.threads

    @property
    def median(self) -> float:
        return statistics.median(self.rates)

    @property
    def spread(self) -> float:
        """Half the range that holds the middle half of the repeats, as a share of the median."""
        low, _, high = statistics.quantiles(self.rates, n=4, method="inclusive")
        return (high - low) / 2 / self.median

    @property
    def has_processor_time(self) -> bool:
        """Where that clock is too coarse, the wall clock stands in for it."""
        return self.cpu_rates != self.rates

    @property
    def cores_used(self) -> float:
        return self.median / statistics.median(self.cpu_rates)


@cache
def _processor_clock_is_fine() -> bool:
    """Windows and some virtual machines count processor time in ticks of milliseconds, whatever they claim."""
    readings = [time.process_time() for _ in range(2000)]
    ticks = [later - earlier for earlier, later in pairwise(readings) if later > earlier]
    return bool(ticks) and statistics.median(ticks) < _COARSEST_TICK


def _timed(job: Job, size: int) -> _Timing:
    is_fine = _processor_clock_is_fine()
    wall, processor = time.perf_counter(), time.process_time()
    units = job.run(size)
    wall, processor = max(time.perf_counter() - wall, 1e-9), time.process_time() - processor
    return units, wall, processor if is_fine and processor > 0 else wall


def _warm_up(job: Job, seconds: float) -> int:
    """Runs the job at growing sizes, and returns the size that takes `seconds`."""
    size = 1
    job.run(size)  # the first call may import or load something
    # By the shorter clock, or one interruption could leave a size so small that the call itself would count.
    while (taken := min(_timed(job, size)[1:])) < seconds / 4 and size < _LARGEST_SIZE:
        size = min(4 * size, _LARGEST_SIZE)
    return min(max(1, round(size * seconds / taken)), _LARGEST_SIZE)


def _sizes(jobs: Sequence[Job], seconds: float) -> list[int]:
    return [_warm_up(job, min(seconds / len(jobs) / _USUAL_REPEATS, _LONGEST_REPEAT)) for job in jobs]


def measure(jobs: Sequence[Job], seconds: float, progress: Callable[[float], None] = lambda done: None) -> list[Figure]:
    """Takes about `seconds` in all. The jobs take turns, so a slow spell of the machine costs each one repeat."""
    start, timings = time.perf_counter(), list[_Timing]()
    sizes = _sizes(jobs, seconds)
    while (done := (time.perf_counter() - start) / seconds) < 1 or len(timings) < FEWEST_REPEATS * len(jobs):
        progress(min(done, 0.99))
        timings += map(_timed, jobs, sizes)
    return _figures(jobs, sizes, timings)


def measure_paced(jobs: Sequence[Job], seconds: float, wait: Callable[[], bool]) -> list[Figure]:
    """The same, but each repeat first waits for its turn, and it goes on for as long as it gets one."""
    sizes, timings = _sizes(jobs, seconds), list[_Timing]()
    with on_one_core() if all(job.threads == 1 for job in jobs) else nullcontext():
        for job, size in cycle(zip(jobs, sizes, strict=True)):
            if not wait() and len(timings) >= FEWEST_REPEATS * len(jobs):
                break
            timings.append(_timed(job, size))
    return _figures(jobs, sizes, timings)


def _figures(jobs: Sequence[Job], sizes: Sequence[int], timings: Sequence[_Timing]) -> list[Figure]:
    by_job = [timings[index :: len(jobs)] for index in range(len(jobs))]
    return [
        Figure(
            job.workload,
            job.case,
            job.threads,
            job.unit,
            rates=tuple(units / wall for units, wall, _ in repeats),
            cpu_rates=tuple(units / processor for units, _, processor in repeats),
            units_per_run=repeats[0][0] / size / job.threads,
        )
        for job, size, repeats in zip(jobs, sizes, by_job, strict=True)
    ]
