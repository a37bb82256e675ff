"""A board at which a person chooses moves, in a game and in a drill alike."""

from __future__ import annotations

from forest_shuffle.engine.core import Move
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.controller import NotNowError
from forest_shuffle.play.selection import ANSWERS
from forest_shuffle.text.language import _
from forest_shuffle.ui.terminal.board import cursor
from forest_shuffle.ui.terminal.board.buttons import TOOLS, answers
from forest_shuffle.ui.terminal.board.spots import Button, Hotspot
from forest_shuffle.ui.terminal.screens.board_page import BoardPage
from forest_shuffle.ui.terminal.screens.dialogs import Help, Menu
from forest_shuffle.ui.terminal.screens.readings import game_keys

_BOARD_COMMANDS = (*ANSWERS, "confirm", "cancel", "sapling", "other", "clearing")
_KEYS = {key: command for command, (key, _label, _meaning) in TOOLS.items()}
_KEYS |= {"s": "sapling", "o": "other", "c": "clearing", "d": "draw", "q": "quit", "r": "result", "f1": "help"}
_KEYS |= {"escape": "cancel", "backspace": "cancel"}


class ChoosingPage(BoardPage):
    def make(self, moves: list[Move]) -> None:
        """There may be none."""
        raise NotImplementedError

    def take_key(self, key: str) -> bool:
        board = self.board
        if self.app.screen is not self or not self.picture.display:
            return True
        board.hover = board.hover if key == "i" else None
        if key in cursor.DIRECTIONS:
            cursor.move_cursor(board, self.picture.canvas, key)
        elif key in ("tab", "shift+tab"):
            cursor.next_zone(board, self.picture.canvas, 1 if key == "tab" else -1)
        elif key in ("pageup", "pagedown"):
            cursor.scroll(board, board.shown, 1 if key == "pagedown" else -1)
        elif key in ("enter", " "):
            self._enter(key)
        elif key.isdecimal():
            board.press_digit(int(key))
        elif command := next((it.command for it in answers(board) if it.key == key), _KEYS.get(key)):
            self.run(command)
        else:
            return False
        self.picture.redraw()
        return True

    def _enter(self, key: str) -> None:
        spot = self.board.cursor
        is_answer = spot is not None and spot.zone in ("button", "place")
        if key == "enter" and self.board.picked and self.board.selection.can_confirm and not is_answer:
            self.run("confirm")
        elif spot and spot.zone in ("button", "forest"):
            self.run(spot.command or "inspect")
        elif spot:
            self.press(spot)

    def press(self, spot: Hotspot) -> None:
        self.make(self.board.press(spot))

    def run(self, command: str) -> None:
        if command in _BOARD_COMMANDS:
            self.make(self.board.command(command))
        else:
            super().run(command)

    def complain(self, error: ForestShuffleError) -> None:
        if isinstance(error, NotNowError):
            self.board.selection.notice = str(error)
        else:
            super().complain(error)

    def do_menu(self) -> None:
        def chosen(command: str | None) -> None:
            if command:
                self.run(command)
                self.redraw()

        entries = [Button(command, key, _(meaning)) for command, (key, _label, meaning) in TOOLS.items() if meaning]
        entries += [Button("leave", "n", _("Start screen; the game is saved")), Button("quit", "q", _("Quit"))]
        self.app.push_screen(Menu(entries), chosen)

    def do_help(self) -> None:
        self.app.push_screen(Help(game_keys()))

    def do_leave(self) -> None:
        self.navigator.show_start()
