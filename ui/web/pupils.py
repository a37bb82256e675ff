"""The host's page with the coach: their habits, and their drills and puzzles."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from forest_shuffle.coach import habit_texts
from forest_shuffle.coach.drills import puzzles
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.drilling import Drilling, Verdict
from forest_shuffle.play.pupil import Pupil, pupil_named
from forest_shuffle.play.seats import your_name
from forest_shuffle.play.selection import Selection
from forest_shuffle.text.language import current_scope, printable
from forest_shuffle.ui.web.replies.advice import advice_reply
from forest_shuffle.ui.web.replies.choice import choice_reply
from forest_shuffle.ui.web.replies.readings import reading_reply
from forest_shuffle.ui.web.replies.table import table_reply
from forest_shuffle.ui.web.searches import Searches
from forest_shuffle.ui.web.taps import Attendant, Post, Reply, Tap, not_understood, work

_Thought = TypeVar("_Thought")


def _habits_reply(pupil: Pupil) -> Reply:
    habits = pupil.habits
    return {
        "chosen": pupil.names.index(pupil.name) if pupil.names else 0,
        "names": [printable(name) or your_name() for name in pupil.names],
        "headline": habit_texts.headline(habits),
        "trend": [it.rating for it in habits.trend],
        "trend_text": habit_texts.trend_text(habits),
        "tables": habit_texts.tables(habits),
        "note": habit_texts.notes(),
    }


class PupilAttendant(Attendant):
    """A tap names a person by their place in the list of names, which begins with whoever played last."""

    def __init__(self, searches: Searches, post: Post) -> None:
        self._searches, self._post, self._in_language, self._stop = searches, post, current_scope(), Event()
        self._drilling: Drilling | None = None
        self._selection: Selection | None = None
        self._shown = 0  # counts the tables, so that a tap on an earlier one is dropped

    def close(self) -> None:
        self._stop.set()

    def take(self, tap: Tap) -> None:
        match tap.do, self._drilling:
            case "habits", _:
                self._with_pupil(tap.number, lambda pupil: self._post({"habits": _habits_reply(pupil)}))
            case "drills", _:
                self._with_pupil(tap.number, lambda pupil: self._show(Drilling(pupil.drills)))
            case "puzzles", _:
                self._think(lambda: Drilling(puzzles()), self._show)
            case "read", Drilling() as drilling:
                self._post({"reading": reading_reply(drilling.sight(), tap.word)})
            case _, Drilling() as drilling:
                if tap.at == (0, self._shown) and self._selection:
                    self._work(tap, drilling, self._selection)
            case _:
                raise not_understood()

    def _work(self, tap: Tap, drilling: Drilling, selection: Selection) -> None:
        if drilling.is_answered != (tap.do == "next"):
            return
        self._searches.check_coach()
        if action := {"next": drilling.go_on, "again": drilling.start_again, "give_up": drilling.give_up}.get(tap.do):
            action()
        elif moves := work(selection, tap):
            drilling.play(moves)
        else:
            self._post({"choice": choice_reply(selection, drilling.names)})
            return
        self._show(drilling)

    def _show(self, drilling: Drilling) -> None:
        self._drilling, self._selection, self._shown = drilling, None, self._shown + 1
        if not drilling.drill:
            self._post({"no_drill": drilling.title})
            return
        sight = drilling.sight()
        reply: Reply = {"drill": drilling.title, "table": table_reply(sight) | {"at": (0, self._shown)}}
        if drilling.is_answered:
            self._think(drilling.verdict, lambda verdict: self._tell(drilling, verdict))
        else:
            self._selection = Selection(sight.view)
            reply["choice"] = choice_reply(self._selection, drilling.names)
        self._post(reply)

    def _tell(self, drilling: Drilling, verdict: Verdict) -> None:
        self._selection = Selection(drilling.sight().view)
        self._post({"verdict": verdict.heading, "advice": advice_reply(verdict.note, verdict.entries)})

    def _with_pupil(self, number: int, then: Callable[[Pupil], None]) -> None:
        self._stop.set()
        self._stop = stop = Event()
        loop = asyncio.get_running_loop()

        def progress(done: int, total: int) -> None:
            loop.call_soon_threadsafe(self._post, {"progress": done / total})

        self._think(lambda: pupil_named(number, progress, stop), then)

    def _think(self, think: Callable[[], _Thought], then: Callable[[_Thought], None]) -> None:
        stop = self._stop

        def in_language() -> _Thought:
            with self._in_language():
                return think()

        def answer(thought: asyncio.Future[_Thought]) -> None:
            try:
                with self._in_language():
                    if not stop.is_set():
                        then(thought.result())
            except ForestShuffleError as error:
                self._post({"failure": str(error)})

        self._searches.for_coach(in_language).add_done_callback(answer)
