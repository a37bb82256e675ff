"""Running the app in a real terminal, and ending as a command does."""

from __future__ import annotations

import asyncio
import codecs
import gc
import signal
import sys
from functools import partial

import click

from forest_shuffle.play.controller import Controller
from forest_shuffle.play.drilling import Drilling
from forest_shuffle.play.farewell import farewell
from forest_shuffle.play.opening import Opening
from forest_shuffle.ui.terminal.screens.app import ForestApp


def _tolerate_stray_bytes() -> None:
    """Textual has no setting for input that is not UTF-8, such as an old-style mouse report from past column 95."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(
            codecs.getincrementaldecoder(name), "replace"
        )


async def _run(app: ForestApp) -> None:
    """A KeyboardInterrupt in the middle of the event loop would not let the app put the terminal back."""
    loop = asyncio.get_running_loop()
    before = signal.signal(signal.SIGINT, lambda _number, _frame: loop.call_soon_threadsafe(app.action_interrupt))
    try:
        await app.run_async()
    finally:
        signal.signal(signal.SIGINT, before)


def play_full_screen(opening: Opening, controller: Controller | None, drilling: Drilling | None = None) -> None:
    """Without a controller or drills it opens on the start screen."""
    app = ForestApp(opening, controller, drilling)
    _tolerate_stray_bytes()
    gc.freeze()  # a collection that went through all the imported modules would hold up a key
    try:
        asyncio.run(_run(app))
    finally:
        app.close_game()
    if app.controller:
        click.echo(farewell(app.controller))
    if app.fault:
        raise app.fault
    if app.return_code != 0:  # None after a failure in one of Textual's threads
        raise click.exceptions.Exit(1)
