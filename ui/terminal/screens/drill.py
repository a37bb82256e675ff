"""A drill or a puzzle: one play to find."""

from __future__ import annotations

from rich.console import Group
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from forest_shuffle.engine.core import Move
from forest_shuffle.play.drilling import Drilling, Verdict
from forest_shuffle.text.language import _
from forest_shuffle.ui.terminal.board import look
from forest_shuffle.ui.terminal.board.board import Board
from forest_shuffle.ui.terminal.board.spots import Button
from forest_shuffle.ui.terminal.screens.choosing_page import ChoosingPage
from forest_shuffle.ui.terminal.screens.dialogs import Reading
from forest_shuffle.ui.terminal.screens.hint import entry_page


class _Verdict(Reading):
    def buttons(self) -> list[Button]:
        return [Button("close", "Esc", _("Next"), True)]


class DrillScreen(ChoosingPage):
    """The table's own tools keep their keys: a hint gives the answer, and undo starts again."""

    def __init__(self, drilling: Drilling) -> None:
        self.drilling = drilling
        super().__init__(Board(drilling.sight()))

    def compose(self) -> ComposeResult:
        yield Static(id="drill")
        yield self.picture

    def on_mount(self) -> None:
        self._show()

    def make(self, moves: list[Move]) -> None:
        if moves and not self.drilling.is_answered:
            self.drilling.play(moves)
            self._show()

    def _show(self) -> None:
        drilling = self.drilling
        if not drilling.drill:
            self.notify(drilling.title, timeout=12, markup=False)
            self.do_leave()
            return
        self.query_one(Static).update(Text(drilling.title, look.QUESTION))
        self.board.show(drilling.sight())
        self.picture.redraw()
        if drilling.is_answered:
            self.in_background(drilling.verdict, self._tell, self.navigator.fail)

    def _tell(self, verdict: Verdict) -> None:
        def go_on(_result: object) -> None:
            self.drilling.go_on()
            self._show()

        note = Text(verdict.note, look.HEADING if verdict.passed else look.WARNING)
        content = Group(note, *(Padding(entry_page(entry), (1, 0, 0, 0)) for entry in verdict.entries))
        if self in self.app.screen_stack:
            self.app.push_screen(_Verdict(verdict.heading, content), go_on)

    def do_undo(self) -> None:
        if not self.drilling.is_answered:
            self.drilling.start_again()
            self._show()

    def do_hint(self) -> None:
        if not self.drilling.is_answered:
            self.drilling.give_up()
            self._show()

    do_worth = do_hint

    def do_result(self) -> None:
        """A drill has none."""
