"""What a person is told on leaving a game."""

from __future__ import annotations

import shlex

from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.text.language import _, ngettext, printable
from forest_shuffle.ui.game.controller import Controller


def farewell(controller: Controller) -> str:
    path = printable(shlex.quote(str(controller.file.path)))
    if controller.save_fault:
        return _("The last moves are not saved: {reason}").format(reason=printable(str(controller.save_fault)))
    if controller.game.is_over:
        return _("To see where points were lost: {command}").format(command=f"forest-shuffle review {path}")
    return _("The game is saved. To go on: {command}").format(command=f"forest-shuffle play --resume {path}")


def help_marks(saved: SavedGame) -> str:
    """As in "2 hints, 1 undo"; empty for a game that was played without either."""
    hints = saved.hints and ngettext("{n} hint", "{n} hints", saved.hints).format(n=saved.hints)
    undos = saved.undos and ngettext("{n} undo", "{n} undos", saved.undos).format(n=saved.undos)
    return ", ".join(mark for mark in (hints, undos) if mark)
