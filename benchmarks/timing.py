"""Timing jobs: a warm-up, repeats, a median and a spread."""

from __future__ import annotations

import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from forest_shuffle.benchmarks.workloads import Job

FEWEST_REPEATS = 7
_LONGEST_REPEAT = 0.1  # seconds. A longer run makes more repeats, so Ctrl-C never waits for a compiled loop.
_LARGEST_SIZE = 2**31
# Windows counts processor time in ticks of 16 ms, too coarse for a repeat.
_processor_time = time.perf_counter if sys.platform == "win32" else time.process_time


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
    def cores_used(self) -> float:
        return self.median / statistics.median(self.cpu_rates)


def _timed(job: Job, size: int) -> tuple[int, float, float]:
    """The units done, and the seconds on the wall clock and on the processor."""
    wall, processor = time.perf_counter(), _processor_time()
    units = job.run(size)
    return units, max(time.perf_counter() - wall, 1e-9), max(_processor_time() - processor, 1e-9)


def _warm_up(job: Job, seconds: float) -> int:
    """Runs the job at growing sizes, and returns the size that takes `seconds`."""
    size = 1
    job.run(size)  # the first call may import or load something
    while (taken := _timed(job, size)[1]) < seconds / 4 and size < _LARGEST_SIZE:
        size = min(4 * size, _LARGEST_SIZE)
    return min(max(1, round(size * seconds / taken)), _LARGEST_SIZE)


def measure(jobs: Sequence[Job], seconds: float, progress: Callable[[float], None] = lambda done: None) -> list[Figure]:
    """Takes about `seconds` in all. The jobs take turns, so a slow spell of the machine costs each one repeat."""
    repeats = max(FEWEST_REPEATS, round(seconds / len(jobs) / _LONGEST_REPEAT) - 1)
    sizes = [_warm_up(job, seconds / len(jobs) / (repeats + 1)) for job in jobs]
    rounds = []
    for index in range(repeats):
        progress((index + 1) / (repeats + 1))
        rounds.append([_timed(job, size) for job, size in zip(jobs, sizes, strict=True)])
    return [
        Figure(
            job.workload,
            job.case,
            job.threads,
            job.unit,
            rates=tuple(units / wall for units, wall, _ in timings),
            cpu_rates=tuple(units / processor for units, _, processor in timings),
            units_per_run=timings[0][0] / size / job.threads,
        )
        for job, size, timings in zip(jobs, sizes, zip(*rounds, strict=True), strict=True)
    ]
