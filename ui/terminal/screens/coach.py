"""A person's rating and habits, and the way to their drills."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from threading import Event

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from forest_shuffle.coach import habit_texts
from forest_shuffle.coach.drills import puzzles
from forest_shuffle.play.drilling import Drilling
from forest_shuffle.play.pupil import Pupil, pupil_named
from forest_shuffle.text.language import _, printable
from forest_shuffle.ui.terminal.board import look
from forest_shuffle.ui.terminal.board.graphs import sparkline
from forest_shuffle.ui.terminal.board.spots import Button
from forest_shuffle.ui.terminal.screens.dialogs import Dialog


def _page(pupil: Pupil) -> Iterator[RenderableType]:
    habits = pupil.habits
    yield Text(f"{printable(pupil.name)}: " * bool(pupil.name) + habit_texts.headline(habits), look.QUESTION)
    if len(ratings := [it.rating for it in habits.trend][-30:]) > 1:
        trend = sparkline([rating - min(ratings) for rating in ratings])
        yield Text.assemble((trend, look.FROST), " ", habit_texts.trend_text(habits))
    for heading, *rows in habit_texts.tables(habits):
        table = Table(box=None, header_style=look.HEADING, pad_edge=False)
        for number, title in enumerate(heading):
            table.add_column(title, justify="right" if number else "left")
        for row in rows:
            table.add_row(*map(Text, row))
        yield from (Text(), table)
    yield from (Text(), Text(habit_texts.notes(), look.QUIET))


class CoachDialog(Dialog):
    """Gives the drills that are to be begun."""

    def __init__(self) -> None:
        super().__init__()
        self.heading, self._stop = _("Coach"), Event()
        self.pupil: Pupil | None = None

    def body(self) -> Sequence[Widget]:
        return [VerticalScroll(Static())]

    def on_mount(self) -> None:
        self._study(0)

    def on_unmount(self) -> None:
        self._stop.set()

    def _study(self, number: int) -> None:
        page, waiting = self.query_one(Static), _("The coach is going through your games…")

        def progress(done: int, total: int) -> None:
            self.call_later(page.update, Text(f"{waiting} {done}/{total}", look.QUIET))

        def show(pupil: Pupil) -> None:
            self.pupil = pupil
            page.update(Group(*_page(pupil)))
            self.redraw()

        self.pupil = None
        self.in_background(lambda: pupil_named(number, progress, self._stop), show)

    def buttons(self) -> list[Button]:
        drills = [Button("drills", "d", _("Retry my mistakes"), True)] * bool(self.pupil and self.pupil.drills)
        others = [Button("other", "o", _("Other player"))] * bool(self.pupil and len(self.pupil.names) > 1)
        return [*drills, Button("puzzles", "p", _("Puzzles"), True), *super().buttons(), *others]

    def do_drills(self) -> None:
        if self.pupil:
            self.dismiss(Drilling(self.pupil.drills))

    def do_puzzles(self) -> None:
        self.dismiss(Drilling(puzzles()))

    def do_other(self) -> None:
        if self.pupil:
            self._study(self.pupil.names.index(self.pupil.name) + 1)
