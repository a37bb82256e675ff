"""Working through drills: a position, the person's line, the verdict, and on to the next."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from forest_shuffle.ai.bots.lines import continues_line
from forest_shuffle.coach.drills import Drill, due, mark_after
from forest_shuffle.coach.explanations import Entry, comparison_entries
from forest_shuffle.coach.wording import cost_text
from forest_shuffle.engine.core import Move, moves_played
from forest_shuffle.play.controller import NotNowError, forced_move
from forest_shuffle.play.seats import your_name
from forest_shuffle.play.sight import Sight
from forest_shuffle.storage.drill_log import note_mark, read_drill_log
from forest_shuffle.text.language import _
from forest_shuffle.text.lines import line_text


class Verdict(NamedTuple):
    passed: bool
    heading: str
    note: str
    entries: list[Entry]


class Drilling:
    """The line is made in a sampled world, and ends before any card of that could show."""

    def __init__(self, drills: Sequence[Drill]) -> None:
        self._drills = drills
        self.drill: Drill | None = None  # None when nothing is due
        self.go_on()

    def go_on(self) -> None:
        waiting = due(self._drills, read_drill_log(), datetime.now().astimezone())
        self.drill, self.left = next(iter(waiting), None), len(waiting)
        self.is_answered = False
        self.start_again()

    def start_again(self) -> None:
        if self.drill and not self.is_answered:
            self._world = self.drill.view.sample(0)

    @property
    def _drill(self) -> Drill:
        if self.drill is None:
            raise NotNowError(self.title)
        return self.drill

    @property
    def names(self) -> list[str]:
        view = self._drill.view
        rivals = [_("Rival {number}").format(number=(seat - view.seat) % view.players) for seat in range(view.players)]
        rivals = [_("Rival")] * 2 if view.players == 2 else rivals
        return [your_name() if seat == view.seat else name for seat, name in enumerate(rivals)]

    @property
    def title(self) -> str:
        if not (drill := self.drill):
            return _("No drill is due. One that you failed comes back in ten minutes, and then after some days.")
        if drill.number:
            return _("Puzzle {number} {stars}: find the best play.").format(
                number=drill.number, stars="★" * drill.stars
            )
        return _("From one of your games: find a better play. Drills left: {left}.").format(left=self.left)

    def sight(self) -> Sight:
        view = self._drill.view
        return Sight(view if self.is_answered else self._world.view(view.seat), (), self.names)

    def play(self, moves: Sequence[Move]) -> None:
        """Once the line has ended, `is_answered` is true and `verdict` is due."""
        view, world = self._drill.view, self._world.copy()
        if self.is_answered:
            raise NotNowError(_("It is not your turn."))
        for move in moves:
            world.apply(move)
        while (goes_on := continues_line(view, world.view(view.seat))) and (it := forced_move(world.view(view.seat))):
            world.apply(it)
        self._world, self.is_answered = world, not goes_on

    def give_up(self) -> None:
        if not self.is_answered:
            self.start_again()
            self.is_answered = True

    def verdict(self) -> Verdict:
        """It searches for a moment, and notes the result."""
        drill, names, own = self._drill, self.names, moves_played(self._world)
        weighed = drill.judge(own or drill.answer)
        passed, entries = bool(own) and not weighed.is_mistake, comparison_entries(drill.view, weighed, names)
        note_mark(drill.key, mark_after(read_drill_log().get(drill.key), passed, datetime.now().astimezone()))
        notes = [cost_text(weighed)] if own else []
        if not own:
            entries = [
                entries[0]._replace(text=_("The best line: {line}").format(line=line_text(drill.view, drill.answer)))
            ]
        if drill.played:
            notes.append(_("In the game: {line}").format(line=line_text(drill.view, drill.played)))
        heading = _("Solved.") if passed else _("Not solved. It will come again.")
        return Verdict(passed, heading, " ".join(notes), entries)
