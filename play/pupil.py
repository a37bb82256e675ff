"""One person's finished games, as the coach sees them."""

from __future__ import annotations

from collections.abc import Callable
from threading import Event
from typing import NamedTuple

from forest_shuffle.coach.drills import Drill, own_drills
from forest_shuffle.coach.habits import Habits, habits_of
from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.coach.review import review, store_review, unhelped
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.seats import people
from forest_shuffle.storage.past_games import past_games
from forest_shuffle.text.language import _


class Pupil(NamedTuple):
    name: str  # empty for somebody who gave none
    names: list[str]  # of everybody who has played, the latest first
    games: list[list[Judgement]]  # their unhelped decisions in each game, the oldest first

    @property
    def habits(self) -> Habits:
        return habits_of(self.games)

    @property
    def drills(self) -> list[Drill]:
        return own_drills(self.games)


def pupil_named(
    name: str | int = 0, progress: Callable[[int, int], object] | None = None, stop: Event | None = None
) -> Pupil:
    """By name, or by place among the names. It reviews each of their games that has not been, in a second or two.

    Several people without names at one table cannot be told apart, so none of them counts.
    """
    seats = [
        (past.saved.names[seat] or "", past.path, past.saved, seat)
        for past in past_games()
        if past.saved and past.saved.seated and past.is_over
        for seat in people(past.saved)
        if past.saved.names[seat] or len(people(past.saved)) == 1
    ]
    names = [*{it[0].casefold(): it[0] for it in seats}.values()]
    chosen = name.strip() if isinstance(name, str) else names[name % len(names)] if names else ""
    own, games = [it for it in seats if it[0].casefold() == chosen.casefold()], []
    if chosen and not own:
        raise ForestShuffleError(_("Nobody called {name} has finished a game.").format(name=chosen))
    for done, (_name, path, saved, seat) in enumerate(own):
        if progress:
            progress(done, len(own))
        if not (result := review(saved, seats=[seat], stop=stop)).is_complete:
            break
        if not saved.mean_loss or saved.mean_loss[seat] is None:
            store_review(path, result)
        if decisions := unhelped(saved, result, seat):
            games.append(decisions)
    return Pupil(next((it for it in names if it.casefold() == chosen.casefold()), ""), names, games[::-1])
