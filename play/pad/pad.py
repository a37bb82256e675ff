"""One pad: its table, which is checked and saved at every change, and each person's way back."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.pad.table import PadTable, matched, read_pad
from forest_shuffle.storage.files import write_atomically
from forest_shuffle.storage.text_files import read_text
from forest_shuffle.text.language import _
from forest_shuffle.text.tables import TABLE_LIMIT, Scores, TableError
from forest_shuffle.text.tables.reading import MatchedSheet
from forest_shuffle.text.tables.scoring import scores_of

_UNDOS = 500


class _Change(NamedTuple):
    person: Hashable
    before: PadTable
    after: PadTable


class Pad:
    def __init__(self, path: Path) -> None:
        self.path, self.table = path, read_pad(read_text(path, 4 * TABLE_LIMIT), path.name)
        self._changes = deque[_Change](maxlen=_UNDOS)
        self.unnamed = (0, 0)  # cards that a line drew and turned up, which are still to be entered

    def counted(self) -> tuple[MatchedSheet, Scores]:
        """In the current language."""
        table = matched(self.table.text(), self.path.name, forests_only=True)
        return table, scores_of(table)

    def change(self, person: Hashable, table: PadTable) -> None:
        """A table that cannot be is refused, and nothing changes."""
        if table != (before := self.table):
            self._keep(table)
            self._changes.append(_Change(person, before, table))

    def can_undo(self, person: Hashable) -> bool:
        return any(change.person == person for change in self._changes)

    def undo(self, person: Hashable) -> None:
        """Of that person's last change. What others have changed since in other forests stays."""
        if not (change := next((it for it in reversed(self._changes) if it.person == person), None)):
            raise ForestShuffleError(_("There is nothing to undo."))
        table, (before, after) = change.before, change[1:]
        for seat, player in enumerate(self.table.players):
            if (player,) != after.players[seat : seat + 1]:
                if before.players[seat : seat + 1] != after.players[seat : seat + 1]:
                    raise ForestShuffleError(_("Somebody else has changed that since."))
                table = table.with_player(seat, player)
        if before._replace(players=()) == after._replace(players=()):
            table = self.table._replace(players=table.players)
        self._keep(table)
        self._changes.remove(change)
        self.unnamed = (0, 0)

    def _keep(self, table: PadTable) -> None:
        try:
            scores_of(matched(table.text(), self.path.name))
        except TableError as error:
            raise ForestShuffleError(error.faults[0][1]) from None
        write_atomically(self.path, table.stored_text())
        self.table = table
