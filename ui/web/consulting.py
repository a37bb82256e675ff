"""One page's questions to the coach."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from threading import Event

from forest_shuffle.coach.hints import compare, hint
from forest_shuffle.engine.core import Move, View
from forest_shuffle.text.language import current_scope
from forest_shuffle.ui.web.replies.advice import comparison_reply, hint_reply
from forest_shuffle.ui.web.searches import Searches
from forest_shuffle.ui.web.taps import Post, Reply


class Consultation:
    """A new question takes the place of one that is not yet answered."""

    def __init__(self, searches: Searches, post: Post) -> None:
        self._searches, self._post, self._stop = searches, post, Event()

    def ask(self, view: View, own: Sequence[Move], names: Sequence[str]) -> None:
        """For a hint, or for what `own` is worth."""
        self.drop()
        self._stop = stop = Event()
        in_language = current_scope()

        def think() -> Reply:
            with in_language():
                if own:
                    return comparison_reply(view, compare(view, own, stop=stop), names)
                return hint_reply(view, hint(view, stop=stop), names)

        def answer(thought: asyncio.Future[Reply]) -> None:
            if not stop.is_set():
                self._post({"advice": thought.result()})

        self._searches.for_coach(think).add_done_callback(answer)

    def drop(self) -> None:
        self._stop.set()
