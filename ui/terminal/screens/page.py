"""What all screens share: commands with a key and a button, and work that must not hold the screen up."""

from __future__ import annotations

import contextlib
import contextvars
import os
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

from textual import events
from textual.screen import Screen

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.drilling import Drilling
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.text.language import printable
from forest_shuffle.ui.terminal.board.canvas import Canvas
from forest_shuffle.ui.terminal.board.panels import draw_buttons
from forest_shuffle.ui.terminal.board.spots import Button
from forest_shuffle.ui.terminal.keyboard import latin
from forest_shuffle.ui.terminal.screens.picture import Picture

T = TypeVar("T")
_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "left": "←", "right": "→"}


def key_of(event: events.Key) -> str:
    """The character on a Latin layout, or else the key's name."""
    return latin(event.character) if event.is_printable and event.character else event.key


def _give_way_to_the_screen() -> None:
    """On Linux a thread has a priority of its own, which a search's threads inherit. They may fill every core."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.nice(5)


class Navigator(Protocol):
    """What a screen may ask of the app."""

    pace: float

    def show_start(self) -> None: ...
    def start(self, saved: SavedGame, notes: Sequence[str] = ()) -> None: ...
    def resume(self, path: Path) -> None: ...
    def review(self, saved: SavedGame, path: Path | None, then: Callable[[], None] = ...) -> None: ...
    def drill(self, drilling: Drilling | None) -> None: ...
    def fail(self, error: ForestShuffleError) -> None: ...


class Page(Screen[Any]):
    """The command `name` is the method `do_name`."""

    @property
    def navigator(self) -> Navigator:
        return cast(Navigator, self.app)

    def buttons(self) -> list[Button]:
        return []

    def button_bar(self) -> Picture:
        def draw(width: int, height: int) -> Canvas:
            canvas = Canvas(width, height)
            draw_buttons(canvas, 0, [], self.buttons())
            return canvas

        return Picture(draw, classes="buttons")

    def redraw(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()

    def run(self, command: str) -> None:
        if self.app.screen is not self:
            return  # a key or click that was already on its way when the screen was left
        try:
            getattr(self, f"do_{command}")()
        except ForestShuffleError as error:
            self.complain(error)

    def complain(self, error: ForestShuffleError) -> None:
        self.notify("\n".join(map(printable, str(error).split("\n"))), severity="error", timeout=12, markup=False)

    def on_key(self, event: events.Key) -> None:
        self.app.clear_notifications()  # they lie over the table, and whoever acts has read them
        if self.take_key(key_of(event)):
            event.stop()
            event.prevent_default()

    def take_key(self, key: str) -> bool:
        button = next((button for button in self.buttons() if button.key == _KEY_NAMES.get(key, key)), None)
        if button:
            self.run(button.command)
        return button is not None

    def do_quit(self) -> None:
        self.app.exit()

    def on_picture_pressed(self, message: Picture.Pressed) -> None:
        self.app.clear_notifications()
        self.take_click(message)

    def take_click(self, message: Picture.Pressed) -> None:
        if message.spot.zone == "button":
            self.run(message.spot.command)

    def in_background(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[ForestShuffleError], object] | None = None,
    ) -> None:
        """A daemon thread, not a Textual worker, so that quitting never waits for somebody else's bot."""

        def reraise(error: Exception) -> None:
            raise error

        def run() -> None:
            _give_way_to_the_screen()
            try:
                self.call_later(done, work())
            except ForestShuffleError as error:
                self.call_later(failed or self.complain, error)
            except Exception as error:
                self.call_later(reraise, error)

        threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True).start()
