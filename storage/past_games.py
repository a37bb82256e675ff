"""The games that the user has played: those in the data folder, and those saved elsewhere."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import platformdirs

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.storage.files import FileError, read_bytes, write_atomically
from forest_shuffle.storage.saves import SavedGame, read_saved_game

_PATH_LIMIT = 2**16


class PastGame(NamedTuple):
    path: Path
    played: datetime  # when its last move was saved
    saved: SavedGame | None  # None for a damaged file
    fault: str = ""
    scores: tuple[int, ...] = ()
    is_over: bool = False


def games_folder() -> Path:
    return platformdirs.user_data_path("forest-shuffle", appauthor=False) / "games"


def remember_place(path: Path) -> None:
    """Lists a game that is saved elsewhere. A small file for each needs no lock, and the game is safe without it."""
    with contextlib.suppress(OSError, FileError):
        place = os.fsencode(path.resolve())
        games_folder().mkdir(parents=True, exist_ok=True)
        if path.resolve().parent != games_folder().resolve() or path.suffix != ".json":
            write_atomically(games_folder() / f"{hashlib.sha256(place).hexdigest()[:16]}.path", place)


def game_files() -> list[tuple[float, Path]]:
    """When each game was last saved, and where, the latest first."""
    found = []
    with contextlib.suppress(OSError):
        for entry in games_folder().iterdir():
            with contextlib.suppress(OSError, ValueError):
                path = Path(os.fsdecode(read_bytes(entry, _PATH_LIMIT))) if entry.suffix == ".path" else entry
                if entry.suffix in (".json", ".path") and path.is_file():
                    found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def past_games() -> Iterator[PastGame]:
    """The latest first. Each file is read only when its turn comes."""
    for seconds, path in game_files():
        played = datetime.fromtimestamp(seconds)
        try:
            saved = read_saved_game(path)
        except ForestShuffleError as error:
            yield PastGame(path, played, None, str(error))
        else:
            game = saved.game()
            yield PastGame(path, played, saved, "", tuple(game.scores()), game.is_over)


def last_game(unfinished: bool = False) -> Path:
    """The file of the game played last. A damaged one is not passed over, so that reading it names the damage."""
    for past in past_games():
        if not (unfinished and past.is_over):
            return past.path
    sort = "unfinished" if unfinished else "saved"
    raise FileError(f"there is no {sort} game yet; start one with: forest-shuffle play")
