"""A hint, or what a play of the person's own is worth beside the best."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from threading import Event

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from forest_shuffle.coach.explanations import Entry, comparison_entries, hint_entries
from forest_shuffle.coach.hints import compare, hint
from forest_shuffle.coach.reason_texts import ReasonText
from forest_shuffle.coach.wording import cost_text, ranking_text
from forest_shuffle.engine.core import Move, View
from forest_shuffle.text.language import _
from forest_shuffle.ui.terminal.board import look
from forest_shuffle.ui.terminal.board.spots import Button
from forest_shuffle.ui.terminal.screens.dialogs import ListDialog, figured


def why(reasons: Iterable[ReasonText], sequel: Iterable[str]) -> RenderableType:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", width=5)
    for reason in reasons:
        grid.add_row(Text(reason.figure, look.WARNING if reason.points > 0 else look.HEADING), Text(reason.text))
    return Group(*[grid] * bool(grid.rows), *(Text(text, look.QUIET) for text in sequel))


def entry_page(entry: Entry) -> RenderableType:
    return Group(Text(entry.text, look.STRONG), Text(entry.outlook, look.QUIET), why(entry.reasons, entry.sequel))


class HintDialog(ListDialog):
    """Gives the moves of the line that is to be laid out on the board."""

    def __init__(self, view: View, own: Sequence[Move], names: Sequence[str]) -> None:
        super().__init__(_("Your play beside the best") if own else _("Hint"), Text(_("Thinking…"), look.QUIET))
        self._view, self._own, self._names, self._stop = view, own, names, Event()
        self._advice: tuple[Text, list[Entry]] = (Text(), [])
        self._shows_variants = False

    @property
    def is_ready(self) -> bool:
        return bool(self._advice[1])

    def on_mount(self) -> None:
        self.in_background(self._think, self._show)

    def on_unmount(self) -> None:
        self._stop.set()

    def buttons(self) -> list[Button]:
        variants = [Button("variants", "v", _("Other payments and places"))] * any(
            it.variants for it in self._advice[1]
        )
        return (
            [Button("choose", "Enter", _("Show it on the table"), True)] * self.is_ready + super().buttons() + variants
        )

    def do_variants(self) -> None:
        self._shows_variants = not self._shows_variants
        self._show(self._advice)

    def _think(self) -> tuple[Text, list[Entry]]:
        if self._own:
            weighed = compare(self._view, self._own, stop=self._stop)
            note = Text(cost_text(weighed), look.WARNING if weighed.is_mistake else look.HEADING)
            return note, comparison_entries(self._view, weighed, self._names)
        found = hint(self._view, stop=self._stop)
        return Text(ranking_text(found), look.ACCENT), hint_entries(self._view, found, self._names)

    def _show(self, advice: tuple[Text, list[Entry]]) -> None:
        self._advice, rows = advice, list[tuple[RenderableType, object]]()
        for number, entry in enumerate(advice[1], 1):
            rows.append((figured("›" if self._own else f"{number}.", entry_page(entry)), entry.moves))
            rows += [
                (figured(f"{it.outlook:>8}", Text(it.text)), it.moves) for it in entry.variants if self._shows_variants
            ]
        self.show(advice[0], rows)
