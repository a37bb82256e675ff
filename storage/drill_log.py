"""Which drills have been tried, and when each is due again."""

from __future__ import annotations

import json
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from forest_shuffle.engine.errors import quoted
from forest_shuffle.storage.files import FileError, write_atomically
from forest_shuffle.storage.json_files import read_json
from forest_shuffle.storage.past_games import games_folder

FORMAT = 1


class Mark(NamedTuple):
    passes: int  # since the last failure
    due: datetime | None  # None once it is learnt


DrillLog = dict[str, Mark]  # by drill


def drill_file() -> Path:
    return games_folder().with_name("drills.json")


def _mark(entry: dict[str, Any]) -> Mark:
    due = entry["due"]
    return Mark(max(int(entry["passes"]), 0), None if due is None else datetime.fromisoformat(due).astimezone())


def read_drill_log() -> DrillLog:
    if not (path := drill_file()).exists():
        return {}
    stored = read_json(path)
    if stored.get("format") != FORMAT:
        raise FileError(f"{path} has format {quoted(stored.get('format'))}; this release reads {FORMAT}")
    try:
        return {key: _mark(entry) for key, entry in stored["drills"].items()}
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        raise FileError(f"{path} is damaged; without it, the drills begin again") from None


def note_mark(key: str, mark: Mark) -> None:
    drills = {
        name: {"passes": it.passes, "due": it.due and it.due.isoformat(timespec="seconds")}
        for name, it in (read_drill_log() | {key: mark}).items()
    }
    try:
        drill_file().parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot write {drill_file()}: {error.strerror}") from None
    write_atomically(drill_file(), json.dumps({"format": FORMAT, "drills": drills}))
