"""What the browser's server remembers between runs: its secret, and which guest has which seat."""

from __future__ import annotations

import json
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from forest_shuffle.engine.errors import quoted
from forest_shuffle.storage.files import FileError, write_atomically
from forest_shuffle.storage.json_files import read_json

FORMAT = 1
GUEST_LIST_LIMIT = 2**20
_GAMES_KEPT = 200
_SHORTEST_SECRET = 32


@dataclass
class GuestList:
    secret: str
    # By game, the latest last; then by seat: the guest, "" for a seat that waits for one, or None for any other.
    games: dict[str, list[str | None]] = field(default_factory=dict)


def guest_list_file() -> Path:
    return platformdirs.user_state_path("forest-shuffle", appauthor=False) / "web" / "guests.json"


def open_guest_list() -> GuestList:
    """Makes one with a fresh secret if there is none. A damaged file is an error."""
    path = guest_list_file()
    if not path.exists():
        write_guest_list(guests := GuestList(secrets.token_hex(_SHORTEST_SECRET)))
        return guests
    try:
        return _guest_list_from(read_json(path, GUEST_LIST_LIMIT), path)
    except FileError as error:
        raise FileError(f"{error}. Deleting that file loses no game, and gives a new address") from None


def write_guest_list(guests: GuestList) -> None:
    path = guest_list_file()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # so that other users cannot read the secret
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from None
    games = dict(list(guests.games.items())[-_GAMES_KEPT:])
    write_atomically(path, json.dumps({"format": FORMAT, "secret": guests.secret, "games": games}) + "\n")


def _guest_list_from(data: dict[str, Any], path: Path) -> GuestList:
    def is_seats(seats: Any) -> bool:
        return type(seats) is list and all(isinstance(guest, str | None) for guest in seats)

    secret, games = data.get("secret"), data.get("games")
    if data.get("format") != FORMAT:
        raise FileError(f"{path}: this release reads format {FORMAT}, not {quoted(data.get('format'))}")
    if not (isinstance(secret, str) and secret.isascii() and len(secret) >= _SHORTEST_SECRET):
        raise FileError(f"{path}: the secret must be at least {_SHORTEST_SECRET} ASCII characters")
    if not (isinstance(games, dict) and all(map(is_seats, games.values()))):
        raise FileError(f"{path}: games must hold a list of guests for each game")
    return GuestList(secret, games)
