"""Reviews that have been worked out, kept in the data folder under a hash of their game."""

from __future__ import annotations

import contextlib
import hashlib
import json
from pathlib import Path
from typing import Any

from forest_shuffle.storage.files import FileError, write_atomically
from forest_shuffle.storage.json_files import read_json
from forest_shuffle.storage.past_games import games_folder
from forest_shuffle.storage.saves import SavedGame

FORMAT = 1


def review_file(saved: SavedGame) -> Path:
    """Names and marks do not count, so a copy of a game finds the same."""
    game = {key: value for key, value in saved.to_dict().items() if key in ("players", "expansions", "deck", "moves")}
    text = json.dumps([game, saved.from_table and saved.to_dict()["start"]], sort_keys=True)
    return games_folder().with_name("reviews") / f"{hashlib.sha256(text.encode()).hexdigest()[:24]}.json"


def _stored(saved: SavedGame) -> dict[str, Any]:
    try:
        return read_json(review_file(saved))
    except FileError:
        return {}


def stored_plays(saved: SavedGame) -> list[Any]:
    """Unchecked. A file that is missing, damaged or of a later format has none: the review is then made again."""
    stored = _stored(saved)
    return stored["plays"] if stored.get("format") == FORMAT and type(stored.get("plays")) is list else []


def store_plays(saved: SavedGame, plays: list[Any]) -> None:
    """Where that fails, only time is lost."""
    if type(version := _stored(saved).get("format")) is int and version > FORMAT:
        return
    with contextlib.suppress(OSError, FileError):
        review_file(saved).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(review_file(saved), json.dumps({"format": FORMAT, "plays": plays}))
