"""The game in progress."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from textual.app import ComposeResult

from forest_shuffle.engine.core import Move
from forest_shuffle.play.controller import Controller, NotNowError
from forest_shuffle.play.sight import Sight
from forest_shuffle.play.sitting import Phase, Sitting
from forest_shuffle.text.language import _, printable
from forest_shuffle.ui.terminal.board.board import Board
from forest_shuffle.ui.terminal.screens.choosing_page import ChoosingPage
from forest_shuffle.ui.terminal.screens.curtain import Curtain
from forest_shuffle.ui.terminal.screens.hint import HintDialog
from forest_shuffle.ui.terminal.screens.result import ResultScreen


class GameScreen(ChoosingPage):
    def __init__(self, controller: Controller, notes: Sequence[str] = ()) -> None:
        self.controller, self.sitting, self._notes = controller, Sitting(controller), notes
        super().__init__(Board(self.sitting.sight()))
        self._round = 0  # an undo starts a new one, in which a bot's earlier thinking counts for nothing

    def compose(self) -> ComposeResult:
        self.picture.display = self.sitting.phase is not Phase.CURTAIN
        yield self.picture

    def on_mount(self) -> None:
        if self._notes:
            self.notify("\n".join(map(printable, self._notes)), timeout=6 * len(self._notes), markup=False)
        self._go_on()

    def make(self, moves: list[Move]) -> None:
        if moves:
            self._go_on(aside="".join(self.sitting.play(moves)[-1:]))

    def _go_on(self, sight: Sight | None = None, aside: str = "") -> None:
        """Shows the game as it is now, and sets going whoever is to move."""
        controller, phase = self.controller, self.sitting.phase
        if controller.save_fault:
            self.complain(controller.save_fault)
        self.picture.display = phase is not Phase.CURTAIN
        if phase is Phase.CURTAIN:
            self._close_dialogs()
            self.app.push_screen(Curtain(controller.names[self.sitting.next_person]), self._lift_curtain)
            return
        self.board.show(sight or self.sitting.sight())
        self.board.aside = aside
        self.picture.redraw()
        if phase is Phase.OVER:
            self._close_dialogs()
            self.do_result()
        elif phase is Phase.BOT:
            self._round += 1
            # Not set_timer, which skips a timer that is already late.
            asyncio.get_running_loop().call_later(self.navigator.pace, self.call_later, self._start_bot, self._round)

    def _close_dialogs(self) -> None:
        """One that was opened while a bot thought may show this person's cards to the next."""
        while self in self.app.screen_stack[:-1]:
            self.app.pop_screen()

    def _lift_curtain(self, _result: object) -> None:
        self.sitting.lift_curtain()
        self._go_on()

    def _start_bot(self, started_in: int) -> None:
        def think() -> Sight:
            self.controller.play_bot_turn()
            return self.sitting.sight()

        def done(sight: Sight) -> None:
            if started_in == self._round and self in self.app.screen_stack:
                self._go_on(sight)

        if started_in == self._round:
            self.in_background(think, done, self.navigator.fail)

    def do_undo(self) -> None:
        remark = self.sitting.undo()
        self._round += 1
        self._go_on(aside=remark)

    def do_hint(self) -> None:
        self._advise([])

    def do_worth(self) -> None:
        own = self.board.own_line()
        if self.board.selection.legal and not own:
            raise NotNowError(_("First pick a play of your own, or point at a card to take."))
        self._advise(own)

    def _advise(self, own: list[Move]) -> None:
        def lay_out(line: tuple[Move, ...] | None) -> None:
            if line:
                self.board.propose(line)
                self.picture.redraw()

        self.app.push_screen(HintDialog(self.sitting.consult_coach(), own, self.controller.names), lay_out)

    def do_result(self) -> None:
        if self.board.view.is_over:
            self.app.push_screen(ResultScreen(self.controller, self.board.sight))

    def do_leave(self) -> None:
        self._round += 1
        super().do_leave()
