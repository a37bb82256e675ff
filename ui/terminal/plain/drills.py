"""Drills, line by line."""

from __future__ import annotations

from forest_shuffle.coach.explanations import entry_texts
from forest_shuffle.play.drilling import Drilling
from forest_shuffle.text.language import _
from forest_shuffle.ui.terminal.plain.decision import Decision
from forest_shuffle.ui.terminal.plain.prompt import Back, Prompt, say
from forest_shuffle.ui.terminal.plain.table import table_lines


def _quit() -> None:
    raise EOFError


def _help() -> None:
    say(_("Answer with a number. Type b to start again, a for the answer, or q to quit."))


def drill_plain(drilling: Drilling) -> None:
    """Until none is due, or the input ends."""
    try:
        while drilling.drill:
            _ask(drilling)
            verdict = drilling.verdict()
            say(verdict.heading, bold=True)
            say("\n".join([verdict.note, *(text for it in verdict.entries for text in entry_texts("", it))]).strip())
            Prompt({"q": _quit, "?": _help}).ask("", [(_("Next"), None)])
            drilling.go_on()
        say(drilling.title)
    except EOFError:
        say()


def _ask(drilling: Drilling) -> None:
    def leave(give_up: bool) -> None:
        (drilling.give_up if give_up else drilling.start_again)()
        raise Back

    prompt = Prompt({"?": _help, "b": lambda: leave(False), "a": lambda: leave(True), "q": _quit})
    say(f"\n{drilling.title}", bold=True)
    say("\n".join(table_lines(drilling.sight())))
    _help()
    while not drilling.is_answered:
        try:
            drilling.play(Decision(drilling.sight().view, prompt).ask())
        except Back:
            continue
