"""The review of a game: each play weighed against the best, from what its player could know."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from forest_shuffle.ai.bots.specs import Spec
from forest_shuffle.coach.analyst import BOT, coaching_spec
from forest_shuffle.coach.course import Moment, course
from forest_shuffle.coach.hints import Comparison, weigh
from forest_shuffle.coach.plays import Play, plays_of, turns_taken
from forest_shuffle.engine.processor import cores
from forest_shuffle.storage.save_file import store_mean_loss
from forest_shuffle.storage.saves import SavedGame

REVIEW_BUDGET = {"iterations": 400}


@dataclass(frozen=True)
class Verdict(Comparison):
    play: Play


@dataclass(frozen=True)
class Review:
    verdicts: tuple[Verdict, ...]  # in the game's order
    course: tuple[Moment, ...]
    seats: tuple[int, ...]  # those that were judged
    turns: tuple[int, ...]  # by seat
    is_complete: bool  # False if it was stopped

    @property
    def mistakes(self) -> list[Verdict]:
        """Worst first."""
        return sorted((verdict for verdict in self.verdicts if verdict.is_mistake), key=lambda verdict: -verdict.loss)

    @property
    def mean_loss(self) -> list[float | None]:
        """By seat, points for a turn; None for a seat that was not judged or had no turn.

        Losses within the noise count too, with their signs, so that the noise cancels.
        """
        return [
            max(0.0, sum(verdict.loss for verdict in self.verdicts if verdict.play.seat == seat) / turns)
            if turns and seat in self.seats and self.is_complete
            else None
            for seat, turns in enumerate(self.turns)
        ]


def review(
    saved: SavedGame,
    bot: str = BOT,
    *,
    seats: Sequence[int] | None = None,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
    stop: Event | None = None,
) -> Review:
    """Judges the plays of `seats`, by default all, on every core.

    `progress(done, total)` is called in the caller's thread. Once `stop` is set, the verdicts so far are returned.
    """
    spec = coaching_spec(bot, REVIEW_BUDGET)
    judged = tuple(range(saved.start.players) if seats is None else seats)
    plays = [play for play in plays_of(saved) if play.seat in judged]
    verdicts = _judge_all(plays, spec, seed, progress or (lambda done, total: None), stop or Event())
    weights = None if spec.is_outside else spec.given.get("weights")
    return Review(
        verdicts=tuple(sorted(verdicts, key=lambda verdict: verdict.play.index)),
        course=tuple(course(saved, judged, None if weights is None else str(weights))),
        seats=judged,
        turns=tuple(turns_taken(saved)),
        is_complete=len(verdicts) == len(plays),
    )


def store_review(path: str | Path, result: Review) -> bool:
    """Notes the mean losses in the saved game, for the list of past games. Says whether it did."""
    return result.is_complete and store_mean_loss(path, result.mean_loss)


def _judge(play: Play, spec: Spec, seed: int, stop: Event) -> Verdict:
    # A seed of its own for each play keeps the verdict the same whichever others are judged, and in whatever order.
    weighed = weigh(play.view, play.moves, spec, (seed << 20) + play.index, stop)
    return Verdict(weighed.own, weighed.best, weighed.uncertainty, play)


def _judge_all(
    plays: Sequence[Play], spec: Spec, seed: int, progress: Callable[[int, int], object], stop: Event
) -> list[Verdict]:
    """Many small searches share the cores better side by side than one after another."""
    workers = 1 if spec.is_outside else int(spec.given.get("threads", cores()))  # a user's bot may not expect threads
    pool, abandon = ThreadPoolExecutor(workers), Event()
    single = spec.changed({"threads": 1}) if spec.takes("threads") else spec
    verdicts: list[Verdict] = []
    progress(0, len(plays))
    try:
        for future in as_completed([pool.submit(_judge, play, single, seed, abandon) for play in plays]):
            if stop.is_set():
                break
            verdicts.append(future.result())
            progress(len(verdicts), len(plays))
    finally:
        abandon.set()
        pool.shutdown(cancel_futures=True)
    return verdicts
