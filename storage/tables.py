"""The tables that were entered by taps. Each is a typed table in the data folder."""

from __future__ import annotations

import contextlib
import secrets
from datetime import datetime
from pathlib import Path

from forest_shuffle.storage.files import FileError, write_atomically
from forest_shuffle.storage.past_games import games_folder


def tables_folder() -> Path:
    return games_folder().with_name("tables")


def new_table_file(text: str) -> Path:
    try:
        tables_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot write {tables_folder()}: {error.strerror}") from None
    write_atomically(path := tables_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.txt", text)
    return path


def table_files() -> list[tuple[float, Path]]:
    """When each was last changed, and where it is, the latest first."""
    found = []
    for path in tables_folder().glob("*.txt"):
        with contextlib.suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)
