"""The games that are open. A game is open while a page shows it; then its file is free for the terminal again."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from typing import Protocol

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.controller import Controller
from forest_shuffle.play.opening import Opening
from forest_shuffle.text.language import _
from forest_shuffle.ui.web.guests import Guests
from forest_shuffle.ui.web.limits import OPEN_GAMES
from forest_shuffle.ui.web.searches import Searches
from forest_shuffle.ui.web.shelf import game_path, no_such_game
from forest_shuffle.ui.web.visitors import Visitor


class Onlooker(Protocol):
    def refresh(self) -> None:
        """The game or its seats have changed."""

    def fail(self, error: ForestShuffleError) -> None:
        """The game cannot go on."""

    def follow(self, game: str) -> None:
        """The same people play that game next."""


class Room:
    """One open game, with the pages that show it."""

    def __init__(self, game: str, controller: Controller, searches: Searches) -> None:
        self.game, self.controller, self._searches = game, controller, searches
        self.onlookers: list[Onlooker] = []
        self._bots: asyncio.Task[None] | None = None

    def changed(self) -> None:
        """Tells the pages, and sets going whichever bot is to move."""
        for onlooker in self.onlookers:
            onlooker.refresh()
        if self.controller.bot_to_move and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    def close(self) -> None:
        if self._bots:
            self._bots.cancel()
        self.controller.close()

    async def _play_bots(self) -> None:
        """As fast as they think. Each page shows the moves at its own pace."""
        controller = self.controller
        try:
            while controller.bot_to_move:
                await self._searches.for_bot(controller.play_bot_move)
                if not (controller.bot_to_move and controller.game.view(0).payment):  # a play is shown as one
                    self.changed()
        except ForestShuffleError as error:
            for onlooker in self.onlookers:
                onlooker.fail(error)


class Rooms:
    """Only the event loop's thread may use it."""

    def __init__(self, guests: Guests, searches: Searches) -> None:
        self.guests, self.searches = guests, searches
        self.open: dict[str, Room] = {}  # by game, the latest last
        self.at_the_door: list[Callable[[], None]] = []  # called when the free seats may have changed

    def enter(self, game: str, visitor: Visitor) -> Room:
        """The caller adds itself to the room's onlookers, and calls `leave` in the end."""
        if not self.guests.may_reach(visitor, game):
            raise no_such_game()
        if game not in self.open:
            if len(self.open) >= OPEN_GAMES:
                message = _("{limit} games are open, which is the limit. Close the page of one first.")
                raise ForestShuffleError(message.format(limit=OPEN_GAMES))
            self.open[game] = Room(game, Opening(resume=str(game_path(game))).open(), self.searches)
            self._tell_the_door()
        return self.open[game]

    def leave(self, room: Room, onlooker: Onlooker) -> None:
        room.onlookers.remove(onlooker)
        if not room.onlookers:
            self.open.pop(room.game).close()
            self._tell_the_door()

    def set_phones(self, room: Room, phones: Mapping[int, str]) -> None:
        self.guests.set_phones(room.game, phones)
        room.changed()
        self._tell_the_door()

    def _tell_the_door(self) -> None:
        for tell in self.at_the_door:
            tell()
