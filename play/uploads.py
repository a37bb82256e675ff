"""A game that somebody hands in, such as through a browser."""

from __future__ import annotations

from forest_shuffle.ai.bots.catalogue import BOTS
from forest_shuffle.storage.json_files import parse_json
from forest_shuffle.storage.saves import SavedGame, saved_game_from
from forest_shuffle.storage.settings import DEFAULT_OPPONENT
from forest_shuffle.storage.text_files import decode
from forest_shuffle.text.language import _

_NAME = "the file"


def _built_in(spec: str) -> str:
    """The spec is never parsed, since it may name a file, a program or a search without end."""
    name = spec.partition(":")[0].strip().lower()
    return name if name in BOTS else DEFAULT_OPPONENT


def uploaded_game(data: bytes) -> tuple[SavedGame, str]:
    """The game with only built-in bots on their usual settings, and a note if that changed any."""
    saved = saved_game_from(parse_json(decode(data, _NAME), _NAME))
    given, saved.bots = saved.bots, [bot and _built_in(bot) for bot in saved.bots]
    note = _("The game is added. Its bots were replaced by built-in ones with their usual settings.")
    return saved, "" if saved.bots == given else note
