"""The saved games by the ids that the page knows them by. An id is looked up, and never made into a path."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.seats import has_company
from forest_shuffle.storage.past_games import game_files
from forest_shuffle.storage.saves import SavedGame, read_saved_game
from forest_shuffle.text.language import _


class OutOfReachError(ForestShuffleError):
    """Something that does not exist or is not this visitor's. A guest is not told which."""


def no_such_game() -> OutOfReachError:
    return OutOfReachError(_("There is no such game, or you have no seat in it."))


def game_id(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]


def game_path(game: str) -> Path:
    for _saved_at, path in game_files():
        if game_id(path) == game:
            return path
    raise no_such_game()


def whole_game(path: Path, is_host: bool) -> SavedGame:
    """For a download or a review. Before the end, only a host who plays alone may have it."""
    saved = read_saved_game(path)
    if not saved.game().is_over and (not is_host or has_company(saved)):
        raise OutOfReachError(_("That would show other people's cards, so it has to wait until the game is over."))
    return saved
