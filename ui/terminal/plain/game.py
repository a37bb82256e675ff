"""The line-by-line game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from forest_shuffle.coach.explanations import hint_texts
from forest_shuffle.coach.hints import hint
from forest_shuffle.play.controller import Controller, NotNowError
from forest_shuffle.play.farewell import farewell
from forest_shuffle.play.outcome import help_note, result_text
from forest_shuffle.play.rules import rules_summary
from forest_shuffle.play.sight import Sight
from forest_shuffle.play.sitting import Phase, Sitting
from forest_shuffle.text.language import N_, _, printable
from forest_shuffle.ui.terminal.plain.decision import Decision
from forest_shuffle.ui.terminal.plain.prompt import Back, Prompt, say
from forest_shuffle.ui.terminal.plain.table import knowledge_lines, points_lines, table_lines

_LETTERS = {
    "b": N_("back to the first question"),
    "t": N_("show the table again"),
    "h": N_("hint"),
    "u": N_("undo a whole turn"),
    "k": N_("known and unseen cards"),
    "p": N_("points by card"),
    "r": N_("rules"),
    "q": N_("quit; the game is saved"),
}
_CURTAIN = 60  # empty lines, to push the last person's hand off the screen


def play_plain(controller: Controller, notes: Sequence[str] = ()) -> None:
    """Until the game or the input ends."""
    _say_all(map(printable, notes))
    say(_("Answer with a number. Type ? for hints, undo and the rules."))
    try:
        _PlainGame(controller).play()
    except EOFError:
        say()
    except KeyboardInterrupt:
        say(f"\n{farewell(controller)}")
        raise
    say(farewell(controller))


def _say_all(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)


class _PlainGame:
    def __init__(self, controller: Controller) -> None:
        self.controller, self.sitting = controller, Sitting(controller)
        self.sitting.lift_curtain()  # whoever moves first has typed the command
        self._has_seen_table = False
        commands: dict[str, Callable[[], None]] = {
            "?": self._help,
            "b": self._back,
            "t": lambda: _say_all(table_lines(self.sight)),
            "h": self._hint,
            "u": self._undo,
            "k": lambda: _say_all(knowledge_lines(self.sight)),
            "p": lambda: _say_all(points_lines(self.sight)),
            "r": lambda: _say_all(f"{heading}: {text}" for heading, text in rules_summary()),
            "q": self._quit,
        }
        self.prompt = Prompt(commands)

    @property
    def sight(self) -> Sight:
        return self.sitting.sight()

    def play(self) -> None:
        controller, sitting = self.controller, self.sitting
        while (phase := sitting.phase) is not Phase.OVER:
            if phase is Phase.BOT:
                controller.play_bot_turn()
            elif phase is Phase.CURTAIN:
                self._hand_over()
            else:
                self._tell_news()
                self._decide()
            if len(sitting.seats) == 1 or sitting.phase is Phase.OVER:
                self._tell_news()
            if controller.save_fault:
                raise controller.save_fault
        say()
        _say_all(points_lines(self.sight))
        say(result_text(controller.game.scores(), controller.names), bold=True)
        if note := help_note(controller.saved):
            say(note)

    def _decide(self) -> None:
        view = self.sight.view
        if not self._has_seen_table or (view.step and view.step.kind in ("turn", "mulligan")):
            say(f"\n== {self.controller.names[view.seat]} ==", bold=True)
            _say_all(table_lines(self.sight))
            self._has_seen_table = True
        try:
            remarks = self.sitting.play(Decision(view, self.prompt).ask())
        except Back:
            return
        self._tell_news()
        _say_all(remarks)

    def _hand_over(self) -> None:
        quit_only = Prompt({"q": self._quit, "?": self._help})
        name = self.controller.names[self.sitting.next_person]
        quit_only.ask(_("Pass the keyboard on. Next: {name}.").format(name=name), [(_("Ready"), None)])
        say("\n" * _CURTAIN)
        self.sitting.lift_curtain()
        self._has_seen_table = False

    def _tell_news(self) -> None:
        _say_all(entry.text for entry in self.sitting.news())

    def _help(self) -> None:
        _say_all(f"  {letter}  {_(meaning)}" for letter, meaning in _LETTERS.items())

    def _hint(self) -> None:
        _say_all(hint_texts(view := self.sitting.consult_coach(), hint(view), self.controller.names))

    def _undo(self) -> None:
        try:
            say(self.sitting.undo())
        except NotNowError as error:
            say(str(error))
        else:
            raise Back

    @staticmethod
    def _back() -> None:
        raise Back

    @staticmethod
    def _quit() -> None:
        raise EOFError
