"""Windows over a screen: something to read, or a list to choose from."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import OptionList, Static

from forest_shuffle.text.language import _
from forest_shuffle.ui.terminal.board import look
from forest_shuffle.ui.terminal.board.spots import Button
from forest_shuffle.ui.terminal.screens.page import Page
from forest_shuffle.ui.terminal.screens.readings import rules_page


class Dialog(Page):
    """Esc or a click beside it closes it."""

    heading = ""

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            frame.border_title = Text(self.heading)
            yield from self.body()
            yield self.button_bar()

    def body(self) -> Sequence[Widget]:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        return [Button("close", "Esc", _("Close"), True)]

    def do_close(self) -> None:
        self.dismiss(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.run("close")


class Reading(Dialog):
    """`key` opened it, and closes it too."""

    def __init__(self, heading: str, content: RenderableType, key: str = "", from_end: bool = False) -> None:
        super().__init__()
        self.heading, self._content, self._key, self._from_end = heading, content, key, from_end

    def body(self) -> Sequence[Widget]:
        return [VerticalScroll(Static(self._content))]

    def on_mount(self) -> None:
        if self._from_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def take_key(self, key: str) -> bool:
        return super().take_key("escape" if key in (self._key, "enter", "q") else key)


class Help(Dialog):
    """Two pages: the keys, and the rules."""

    def __init__(self, keys: RenderableType) -> None:
        super().__init__()
        self.heading, self._keys, self._shows_rules = _("Keys and rules"), keys, False

    def body(self) -> Sequence[Widget]:
        return [VerticalScroll(Static(self._keys))]

    def buttons(self) -> list[Button]:
        return [Button("turn", "Enter", _("Keys") if self._shows_rules else _("Rules"), True), *super().buttons()]

    def take_key(self, key: str) -> bool:
        return super().take_key("escape" if key in ("?", "q") else key)

    def do_turn(self) -> None:
        self._shows_rules = not self._shows_rules
        self.query_one(Static).update(rules_page() if self._shows_rules else self._keys)
        self.redraw()


class ListDialog(Dialog):
    """A note over a list. It gives the value of the entry that was chosen."""

    def __init__(self, heading: str, note: Text, entries: Sequence[tuple[RenderableType, object]] = ()) -> None:
        super().__init__()
        self.heading, self._note, self._entries = heading, note, entries

    def body(self) -> Sequence[Widget]:
        return [Static(id="note"), OptionList()]

    def on_mount(self) -> None:
        self.show(self._note, self._entries)

    def show(self, note: Text, entries: Sequence[tuple[RenderableType, object]]) -> None:
        self._entries = entries
        self.query_one("#note", Static).update(note)
        self.query_one("#note").display = bool(note)
        listing = self.query_one(OptionList).set_options(content for content, _value in entries)
        listing.highlighted = 0 if entries else None
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.run("choose")

    def do_choose(self) -> None:
        if (index := self.query_one(OptionList).highlighted) is not None:
            self.dismiss(self._entries[index][1])


class Menu(ListDialog):
    """Gives a command."""

    def __init__(self, commands: Sequence[Button]) -> None:
        labels = [Text.assemble((f" {it.key.upper()}  ", look.QUESTION), it.label) for it in commands]
        super().__init__(_("Menu"), Text(), [(label, it.command) for label, it in zip(labels, commands, strict=True)])
        self._keys = [command.key for command in commands]

    def take_key(self, key: str) -> bool:
        if key in self._keys:
            self.query_one(OptionList).highlighted = self._keys.index(key)
            self.run("choose")
        return key in self._keys or super().take_key("escape" if key == "m" else key)


def figured(figure: str, text: RenderableType) -> Table:
    """A list's entry with a figure in the margin, and a line's space below."""
    grid = Table.grid(padding=(0, 1, 1, 0), pad_edge=True, expand=True)
    grid.add_column(justify="right", width=max(len(figure), 2))
    grid.add_column(ratio=1)
    grid.add_row(Text(figure, look.QUESTION), text)
    return grid
