"""Reviews: each is worked out once, however many pages look at it, and each page steps through it on its own."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Event

from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.play.reviewed import ReviewedGame, found_so_far, found_text, review_game
from forest_shuffle.play.walkthrough import Walkthrough
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.text.language import current_scope
from forest_shuffle.ui.web.consulting import Consultation
from forest_shuffle.ui.web.replies.readings import reading_reply
from forest_shuffle.ui.web.replies.review import position_reply, review_reply
from forest_shuffle.ui.web.searches import Searches
from forest_shuffle.ui.web.shelf import game_path, whole_game
from forest_shuffle.ui.web.starting import start_game
from forest_shuffle.ui.web.taps import Attendant, Post, Tap, not_understood

_FOUND = 5  # mistakes that are shown while the work goes on
_REVIEWS_KEPT = 3  # with no page on them, so that a reload does not begin again


class Reviewing:
    """A review that is under way, or done."""

    def __init__(self, saved: SavedGame, path: Path, searches: Searches) -> None:
        self.saved, self.stop, self.share_done = saved, Event(), 0.0
        self.found: list[Judgement] = []
        self.readers: list[Callable[[], None]] = []  # called at each step of the work
        loop = asyncio.get_running_loop()

        def progress(done: Sequence[Judgement], total: int) -> None:
            self.share_done, self.found = len(done) / max(total, 1), found_so_far(saved, done)[:_FOUND]
            loop.call_soon_threadsafe(self._tell)

        self._work = searches.for_coach(lambda: review_game(saved, path, progress=progress, stop=self.stop))
        self._work.add_done_callback(lambda _work: self._tell())

    @property
    def result(self) -> ReviewedGame | None:
        return self._work.result() if self._work.done() else None

    def _tell(self) -> None:
        for tell in self.readers:
            tell()


class Reviews:
    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._known: dict[str, Reviewing] = {}  # by game, the latest last

    def of(self, game: str, is_host: bool) -> Reviewing:
        path = game_path(game)
        saved, known = whole_game(path, is_host), self._known.get(game)
        if not known or known.stop.is_set() or (known.saved.moves, known.saved.bots) != (saved.moves, saved.bots):
            known = Reviewing(saved, path, self._searches)
        unread = [other for other, it in self._known.items() if not it.readers and other != game]
        for other in (game, *unread[:-_REVIEWS_KEPT]):
            self._known.pop(other, None)
        self._known[game] = known
        return known


class ReviewAttendant(Attendant):
    def __init__(self, reviewing: Reviewing, may_play_on: bool, searches: Searches, post: Post) -> None:
        self._reviewing, self._may_play_on, self._post = reviewing, may_play_on, post
        self._in_language, self._coach = current_scope(), Consultation(searches, post)
        self._walk: Walkthrough | None = None
        reviewing.readers.append(self._refresh)
        self._refresh()

    def take(self, tap: Tap) -> None:
        match self._walk, tap.do:
            case Walkthrough() as walk, "go":
                self._coach.drop()
                walk.go_to(tap.number)
                self._post({"position": position_reply(walk)})
            case Walkthrough() as walk, "hint":
                self._coach.ask(walk.view_to_advise(), (), walk.game.names)
            case Walkthrough() as walk, "read":
                self._post({"reading": reading_reply(walk.sight(), tap.word)})
            case Walkthrough() as walk, "play_on" if self._may_play_on:
                self._post({"follow": start_game(walk.play_on())})
            case _:
                raise not_understood()

    def close(self) -> None:
        self._coach.drop()
        reviewing = self._reviewing
        reviewing.readers.remove(self._refresh)
        if not reviewing.readers and not reviewing.result:
            reviewing.stop.set()

    def _refresh(self) -> None:
        reviewing = self._reviewing
        with self._in_language():
            if not (result := reviewing.result):
                found = [found_text(reviewing.saved, it) for it in reviewing.found]
                self._post({"progress": reviewing.share_done, "found": found})
            elif not self._walk:
                self._walk = Walkthrough(result)
                self._post({"review": review_reply(self._walk)})
