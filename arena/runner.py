"""Turns series into outcomes, always in the same order: from the log as far as it goes, then from the workers.

Whatever reads them cannot tell how many workers there were, or whether the run was interrupted.
"""

from __future__ import annotations

import itertools
import threading
from collections import ChainMap, Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from forest_shuffle.arena.games import Batch, Outcome, SavedBatch, Series, Work
from forest_shuffle.arena.workers import Workers
from forest_shuffle.engine.errors import ForestShuffleError

if TYPE_CHECKING:
    from forest_shuffle.arena.entrants import RefereeWeights
    from forest_shuffle.arena.game_log import GameLog

BATCH_SECONDS = 0.2  # long enough to hide the cost of sending, short enough to lose little in a crash
MAX_BATCH = 200  # games
_WINDOW = 32  # batches for each slot that may wait behind a slow one
_ATTEMPTS = 5
_TICK = 0.1


class StoppedError(Exception):
    """The user asked for the run to stop."""


@dataclass(frozen=True)
class Resources:
    """Where games are played. None of it bears on a result."""

    jobs: int = 1
    scheduler: str | None = None
    stop: threading.Event = field(default_factory=threading.Event)


def open_workers(jobs: int, scheduler: str | None = None) -> Workers:
    if scheduler is not None:
        from forest_shuffle.arena.workers.cluster import ClusterWorkers
        from forest_shuffle.arena.workers.cluster_tasks import MATCH_GAMES

        return ClusterWorkers(scheduler, MATCH_GAMES)
    from forest_shuffle.arena.workers.local import LocalWorkers

    return LocalWorkers(jobs)


class Runner:
    def __init__(
        self, resources: Resources, files: dict[str, bytes], log: GameLog | None, referee: RefereeWeights | None
    ) -> None:
        self._resources, self._log = resources, log
        self._referee = referee.file if referee else None
        self._files = ChainMap({referee.file: referee.content} if referee else {}, files)
        self._workers: Workers | None = None
        self._game_seconds: float | None = None
        self.replayed = self.played = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._workers:
            self._workers.close()

    def outcomes(self, wanted: Iterable[Series], tick: Callable[[], None]) -> Iterator[Outcome]:
        """`tick` is called several times a second while games are being played."""
        later = iter(wanted)
        for series in later:
            games = series.games
            while games and self._log and (outcome := self._log.replay(series, games[0])):
                games = games[1:]
                yield self._replayed(outcome)
            if games:
                for outcome in self._run(self._batches(itertools.chain([replace(series, games=games)], later)), tick):
                    if self._log:
                        self._log.append(outcome)
                    self.played += 1
                    yield outcome

    def saved(self) -> Iterator[Outcome]:
        """All that the log holds, for a caller that takes them in any order."""
        return map(self._replayed, self._log or ())

    def measured(self, saved: Iterator[Outcome], tick: Callable[[], None]) -> Iterator[Outcome]:
        """Outcomes with records, given their luck."""
        batches = (
            SavedBatch([first, *itertools.islice(saved, self._batch_size - 1)], self._referee or "") for first in saved
        )
        return self._run(batches, tick)

    def _replayed(self, outcome: Outcome) -> Outcome:
        self._heed_stop()
        self.replayed += 1
        return outcome

    def _run(self, batches: Iterator[Work], tick: Callable[[], None]) -> Iterator[Outcome]:
        if not (upcoming := next(batches, None)):
            return
        workers = self._workers = self._workers or open_workers(self._resources.jobs, self._resources.scheduler)
        flight = _Flight(workers, self._files, upcoming, batches)
        while not flight.is_over:
            self._heed_stop()
            flight.dispatch()
            for played, seconds in flight.collect():
                self._game_seconds = seconds / played
            flight.dispatch()  # before the results are handled, so that no worker waits for that
            yield from flight.in_order()
            tick()

    def _batches(self, wanted: Iterator[Series]) -> Iterator[Batch]:
        """They shrink towards the end, so that all workers finish together."""
        todo: deque[Series] = deque()
        left = 0  # games in `todo`
        while True:
            slots = max(1, self._workers.slots if self._workers else 1)
            while left < slots * MAX_BATCH and (series := next(wanted, None)):
                todo.append(series)
                left += len(series.games)
            if not todo:
                return
            series = todo.popleft()
            size = max(1, min(self._batch_size, left // slots))
            if len(series.games) > size:
                todo.appendleft(replace(series, games=series.games[size:]))
            if games := series.games[:size]:
                left -= len(games)
                yield Batch(series, games, self._log is not None, self._referee)

    @property
    def _batch_size(self) -> int:
        return max(1, min(MAX_BATCH, int(BATCH_SECONDS / self._game_seconds))) if self._game_seconds else 1

    def _heed_stop(self) -> None:
        if self._resources.stop.is_set():
            raise StoppedError


class _Flight:
    """The batches that have been handed out and not yet passed on."""

    def __init__(self, workers: Workers, files: Mapping[str, bytes], first: Work, later: Iterator[Work]) -> None:
        self.workers, self._files = workers, files
        self._upcoming: Work | None = first
        self._later = later
        self.batches: dict[int, Work] = {}  # by ticket, oldest first
        self._back: dict[int, list[Outcome]] = {}
        self._lost: list[int] = []
        self._losses: Counter[int] = Counter()
        self._tickets = itertools.count()

    @property
    def is_over(self) -> bool:
        return not self._upcoming and not self.batches

    def dispatch(self) -> None:
        while self._lost and self._has_free_slot():
            ticket = self._lost.pop(0)
            self.workers.submit(ticket, self.batches[ticket], self._files)
        while self._upcoming and self._has_free_slot() and len(self.batches) < _WINDOW * self.workers.slots:
            ticket = next(self._tickets)
            self.batches[ticket] = self._upcoming
            self.workers.submit(ticket, self._upcoming, self._files)
            self._upcoming = next(self._later, None)

    def collect(self) -> Iterator[tuple[int, float]]:
        """The number of games and the seconds of each batch that came back."""
        for ticket, played in self.workers.collect(_TICK):
            if played:
                self._back[ticket] = played.outcomes
                yield len(played.outcomes), played.seconds
                continue
            self._lost.append(ticket)
            self._losses[ticket] += 1
            if self._losses[ticket] == _ATTEMPTS:
                game = self.batches[ticket].games[0]
                raise ForestShuffleError(f"{_ATTEMPTS} workers in a row were lost at game {game}; is memory short?")

    def in_order(self) -> Iterator[Outcome]:
        while (ticket := next(iter(self.batches), -1)) in self._back:
            del self.batches[ticket]
            yield from self._back.pop(ticket)

    def _has_free_slot(self) -> bool:
        return len(self.batches) - len(self._back) - len(self._lost) < self.workers.slots
