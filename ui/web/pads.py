"""The score pads that are open, by the ids that the page knows them by."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from pathlib import Path

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.pad.pad import Pad
from forest_shuffle.play.pad.table import Forester, PadTable, read_pad
from forest_shuffle.storage.tables import new_table_file, table_files
from forest_shuffle.text.language import _
from forest_shuffle.ui.web.shelf import game_id, no_such_game
from forest_shuffle.ui.web.starting import settings_or_fault

_IDLE_PADS = 8  # kept with no page on them, so that a reload can still undo


def pad_path(pad: str) -> Path:
    if path := next((path for _changed, path in table_files() if game_id(path) == pad), None):
        return path
    raise no_such_game()


def start_pad(text: str | None = None) -> str:
    """From a typed table; or else empty, with the people and boxes of the last one."""
    if text is not None:
        return game_id(new_table_file(read_pad(text, _("The table")).stored_text()))
    table = PadTable((Forester(), Forester()), settings_or_fault()[0].expansions)
    for _changed, path in table_files()[:1]:
        with contextlib.suppress(ForestShuffleError):
            last = Pad(path).table
            table = PadTable(tuple(Forester(it.name) for it in last.players), last.expansions)
    return game_id(new_table_file(table.stored_text()))


class OpenPad(Pad):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.onlookers: list[Callable[[], None]] = []

    def changed(self) -> None:
        for refresh in self.onlookers:
            refresh()


class Pads:
    """Only the event loop's thread may use it."""

    def __init__(self) -> None:
        self._open: dict[str, OpenPad] = {}  # the latest last

    def of(self, name: str) -> OpenPad:
        """A file that was edited meanwhile is read again."""
        known, fresh = self._open.pop(name, None), OpenPad(pad_path(name))
        is_same = known and known.table.stored_text() == fresh.path.read_text(encoding="utf-8", errors="replace")
        for idle in [other for other, it in self._open.items() if not it.onlookers][:-_IDLE_PADS]:
            del self._open[idle]
        self._open[name] = known if known and (is_same or known.onlookers) else fresh
        return self._open[name]
