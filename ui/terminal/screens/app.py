"""The full-screen app. It holds the game in progress, and leads from screen to screen."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.controller import Controller
from forest_shuffle.play.drilling import Drilling
from forest_shuffle.play.opening import Opening
from forest_shuffle.storage.save_file import SaveFile
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.ui.terminal.board import look
from forest_shuffle.ui.terminal.screens.drill import DrillScreen
from forest_shuffle.ui.terminal.screens.game import GameScreen
from forest_shuffle.ui.terminal.screens.page import Page
from forest_shuffle.ui.terminal.screens.review import ReviewScreen
from forest_shuffle.ui.terminal.screens.start import StartScreen

_THEME = Theme(
    "forest",
    primary=look.LEAF,
    accent=look.GOLD,
    warning=look.GOLD,
    error=look.EMBER,
    success=look.LEAF,
    foreground=look.INK,
    background=look.GROUND,
    surface=look.PAPER,
    panel=look.RAISED,
)


class ForestApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "Forest Shuffle"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+с", "interrupt", priority=True),
        Binding("ctrl+q,ctrl+й", "quit", priority=True),
    ]

    pace = 0.35  # seconds before a bot's turn, so that each turn can be seen

    def __init__(
        self, opening: Opening, controller: Controller | None = None, drilling: Drilling | None = None
    ) -> None:
        without_colour = bool(os.environ.get("NO_COLOR"))
        if not without_colour:
            os.environ.pop("NO_COLOR", None)  # an empty one asks for nothing, but Textual would obey it
        super().__init__(ansi_color=without_colour or None)
        self.register_theme(_THEME)
        self.theme = "ansi-dark" if without_colour else _THEME.name
        self.set_class(without_colour, "-without-colour")
        self.opening, self.controller = opening, controller
        self._drilling = drilling
        self.fault: BaseException | None = None  # raised once the terminal is put back
        self._save_to = None if controller else opening.save  # --save is for the first game

    def on_mount(self) -> None:
        self.push_screen(GameScreen(self.controller, self.opening.notes) if self.controller else StartScreen())
        self.drill(self._drilling)

    def on_unmount(self) -> None:
        self.close_game()

    def close_game(self) -> None:
        if self.controller:
            self.controller.close()

    def show_start(self) -> None:
        self.close_game()
        self._replace_screens(StartScreen())

    def start(self, saved: SavedGame, notes: Sequence[str] = ()) -> None:
        """A game with a file of its own. If it cannot start, the screen stays as it is."""
        controller = Controller(saved, SaveFile.new(self._save_to), self.opening.trusted)
        self._save_to = None
        self._play(controller, notes)

    def resume(self, path: Path) -> None:
        opening = Opening(resume=str(path), typed_before=self.opening.trusted)
        self._play(opening.open(), opening.notes)

    def review(self, saved: SavedGame, path: Path | None, then: Callable[[], None] = lambda: None) -> None:
        self.push_screen(ReviewScreen(saved, path), lambda _result: then())

    def drill(self, drilling: Drilling | None) -> None:
        if drilling and drilling.drill:
            self.push_screen(DrillScreen(drilling))
        elif drilling:
            self.notify(drilling.title, timeout=12, markup=False)

    def fail(self, error: ForestShuffleError) -> None:
        """Ends with the message, as a command does. The game is saved up to the last move."""
        self.fault = error
        self.exit()

    def action_interrupt(self) -> None:
        self.fault = KeyboardInterrupt()
        self.exit()

    def _play(self, controller: Controller, notes: Sequence[str]) -> None:
        self.close_game()
        self.controller = controller
        self._replace_screens(GameScreen(controller, notes))

    def _replace_screens(self, page: Page) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(page)
