"""The flow of turns at one screen: whose eyes it serves, when the curtain falls, and what happens next."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto

from forest_shuffle.engine.core import Move, View
from forest_shuffle.play.controller import Controller, NotNowError
from forest_shuffle.play.sight import Sight
from forest_shuffle.text.language import _
from forest_shuffle.text.log import Entry
from forest_shuffle.text.steps import action_text


class Phase(Enum):
    """What a front end does next."""

    CURTAIN = auto()  # hide the table until `next_person` is alone, then call `lift_curtain`
    DECIDING = auto()  # ask the viewer, then call `play`
    BOT = auto()  # call the controller's `play_bot_turn`
    WAITING = auto()  # a person at another screen is to move
    OVER = auto()


class Sitting:
    """The people in `seats`, by default all of the game's, share one screen. A game may have several sittings."""

    def __init__(self, controller: Controller, seats: Sequence[int] = ()) -> None:
        self.controller, self.seats = controller, seats or controller.people
        self.viewer = self.next_person  # the seat whose hand may be shown
        self._is_attended = len(self.seats) == 1  # whether we know who is looking
        self._told = {seat: controller.sight(seat).news_start for seat in self.seats}  # events so far

    @property
    def next_person(self) -> int:
        """The person at this screen who is to move, or else who moves next."""
        game = self.controller.game
        return min(self.seats, key=lambda seat: (seat - (game.to_move or 0)) % game.players)

    @property
    def phase(self) -> Phase:
        seat = self.controller.game.to_move
        if seat is None:
            return Phase.OVER
        if not self._is_attended or (seat in self.seats and seat != self.viewer):
            return Phase.CURTAIN
        if seat == self.viewer:
            return Phase.DECIDING
        return Phase.WAITING if seat in self.controller.people else Phase.BOT

    @property
    def has_everybody(self) -> bool:
        """Whether nobody plays at another screen."""
        return len(self.seats) == len(self.controller.people)

    def lift_curtain(self) -> None:
        self.viewer, self._is_attended = self.next_person, True

    def sight(self) -> Sight:
        return self.controller.sight(self.viewer)

    def news(self) -> list[Entry]:
        """The part of the viewer's log that this has not given before."""
        sight = self.sight()
        start, self._told[self.viewer] = self._told[self.viewer], len(sight.events)
        return sight.log_from(start)

    def play(self, moves: Sequence[Move]) -> list[str]:
        """Gives a remark for each step that was skipped."""
        skipped = self.controller.play(self.viewer, moves)
        return [_("No card fits, so this is skipped: {action}.").format(action=action_text(step)) for step in skipped]

    def make_lone_draw(self) -> str:
        """Makes a second draw that has no alternative, for a front end that does not ask for it. Gives a remark."""
        view = self.sight().view
        if not (view.step and view.step.kind == "second_draw" and view.legal_moves() == [Move("draw")]):
            return ""
        self.play([Move("draw")])
        return _("The clearing is empty, so the second card came from the deck too.")

    def undo(self) -> str:
        """Gives a remark."""
        if self.phase is Phase.OVER:
            raise NotNowError(_("The game is over. In the review you can play on from any position."))
        if not self.has_everybody:
            raise NotNowError(_("Turns cannot be taken back while people play at other screens."))
        if not self.controller.undo():
            raise NotNowError(_("There is nothing to undo."))
        self._told = {seat: len(self.controller.sight(seat).events) for seat in self.seats}
        return _("The turn is taken back.")

    def consult_coach(self) -> View:
        """Gives the view that the coach may be asked about, and marks the game as played with help."""
        if self.phase is not Phase.DECIDING:
            raise NotNowError(_("Hints are for your own turn."))
        self.controller.note_hint()
        return self.sight().view
