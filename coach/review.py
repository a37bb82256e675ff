"""The review of a game: each play weighed against the best, from what its player could know."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from forest_shuffle.ai.bots.specs import Spec
from forest_shuffle.coach.analyst import BOT, coaching_spec
from forest_shuffle.coach.course import Moment, course
from forest_shuffle.coach.hints import weigh
from forest_shuffle.coach.judgements import Judgement, store_judgements, stored_judgements
from forest_shuffle.coach.margins import Luck, Margin, best_rival, luck_course
from forest_shuffle.coach.plays import Play, plays_of, turns_taken
from forest_shuffle.engine.processor import cores
from forest_shuffle.storage.save_file import store_mean_loss
from forest_shuffle.storage.saves import SavedGame

REVIEW_BUDGET = {"iterations": 400}
Progress = Callable[[Sequence[Judgement], int], object]  # is told the judgements so far, and how many there will be


@dataclass(frozen=True)
class Review:
    judgements: tuple[Judgement, ...]  # in the game's order
    course: tuple[Moment, ...]
    seats: tuple[int, ...]  # those that were judged
    turns: tuple[int, ...]  # by seat
    is_complete: bool  # False if it was stopped
    luck: Luck = ()

    @property
    def mistakes(self) -> list[Judgement]:
        """Worst first."""
        return sorted((it for it in self.judgements if it.is_mistake), key=lambda mistake: -mistake.loss)

    @property
    def mean_loss(self) -> list[float | None]:
        """By seat, points for a turn; None for a seat that was not judged or had no turn.

        Losses within the noise count too, with their signs, so that the noise cancels.
        """
        return [
            max(0.0, self.losses(seat) / turns) if turns and seat in self.seats and self.is_complete else None
            for seat, turns in enumerate(self.turns)
        ]

    def losses(self, seat: int, before: float = math.inf) -> float:
        return sum(it.loss for it in self.judgements if it.play.seat == seat and it.play.index < before)

    def margin(self, seat: int, index: int) -> Margin | None:
        """Before the move with that index. None unless the luck is known, and both players were judged."""
        rival = best_rival(self.course[-1].scores, seat)
        if not (self.luck and self.is_complete and {seat, rival} <= {*self.seats}):
            return None
        return Margin(-self.losses(seat, index), self.losses(rival, index), self.luck[index][seat])

    def chance(self, seat: int, index: int) -> float:
        """Of winning, before the move with that index: what the seat's latest judgement says, or else the network.

        A rival's judgements are left out, since they rest on other knowledge and would make a graph zigzag.
        """
        latest = next((it for it in reversed(self.judgements) if it.play.seat == seat and it.play.index <= index), None)
        moment = next((it for it in reversed(self.course) if it.index <= index), self.course[0])
        if latest is None or moment.seat is None:
            return moment.win_probabilities[seat]
        return (latest.best if latest.play.index == index else latest.own).win_probability


def review(
    saved: SavedGame,
    bot: str = BOT,
    *,
    seats: Sequence[int] | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Review:
    """Judges the plays of `seats`, by default all, on every core. The usual coach stores its work, and takes it up.

    `progress` is called in the caller's thread. Once `stop` is set, the judgements so far are returned.
    """
    spec, every_play = coaching_spec(bot, REVIEW_BUDGET), plays_of(saved)
    judged = tuple(range(saved.start.players) if seats is None else seats)
    stored = {it.play.index: it for it in stored_judgements(saved, every_play)} if bot == BOT else {}
    plays = [play for play in every_play if play.seat in judged]
    judgements = [stored[play.index] for play in plays if play.index in stored]
    if unjudged := [play for play in plays if play.index not in stored]:
        try:
            _judge_all(unjudged, judgements, spec, progress or (lambda done, total: None), stop or Event())
        finally:
            if bot == BOT:
                store_judgements(saved, (stored | {it.play.index: it for it in judgements}).values())
    weights = None if spec.is_outside or "weights" not in spec.given else str(spec.given["weights"])
    return Review(
        judgements=tuple(sorted(judgements, key=lambda judgement: judgement.play.index)),
        course=tuple(course(saved, judged, weights)),
        seats=judged,
        turns=tuple(turns_taken(saved)),
        is_complete=len(judgements) == len(plays),
        luck=luck_course(saved, weights),
    )


def unhelped(saved: SavedGame, result: Review, seat: int) -> list[Judgement]:
    """The seat's own decisions: not those of a turn in which a hint was taken, or that was played a second time."""
    own = [it for it in result.judgements if it.play.seat == seat]
    if saved.bots[seat] is not None:
        return own
    plays = [it.play for it in own]
    helped = {play.turn for play in plays if saved.was_helped(play.index, play.index + len(play.moves))}
    return [it for it in own if it.play.turn not in helped]


def store_review(path: str | Path, result: Review) -> bool:
    """Notes the mean losses in the saved game, for the list of past games. Says whether it did."""
    return result.is_complete and store_mean_loss(path, result.mean_loss)


def _judge(play: Play, spec: Spec, stop: Event) -> Judgement:
    # A seed of its own for each play keeps the judgement the same whichever others are judged, and in whatever order.
    weighed = weigh(play.view, play.moves, spec, play.index, stop)
    return Judgement(weighed.own, weighed.best, weighed.uncertainty, play, reasons=weighed.reasons)


def _judge_all(plays: Sequence[Play], judgements: list[Judgement], spec: Spec, progress: Progress, stop: Event) -> None:
    """Adds to `judgements`. Many small searches share the cores better side by side than one after another."""
    workers = 1 if spec.is_outside else int(spec.given.get("threads", cores()))  # a user's bot may not expect threads
    pool, abandon = ThreadPoolExecutor(workers), Event()
    single = spec.changed({"threads": 1}) if spec.takes("threads") else spec
    total = len(judgements) + len(plays)
    progress((*judgements,), total)
    try:
        for future in as_completed([pool.submit(_judge, play, single, abandon) for play in plays]):
            if stop.is_set():
                break
            judgements.append(future.result())
            progress((*judgements,), total)
    finally:
        abandon.set()
        pool.shutdown(cancel_futures=True)
