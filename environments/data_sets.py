"""A folder's games as a data set: arrays in parts, and one table. docs/data-sets.md has the format."""

from __future__ import annotations

import codecs
import csv
import itertools
import json
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.arena.entrants import content_hash
from forest_shuffle.arena.game_log import GAMES, GameLog
from forest_shuffle.arena.games import KEPT_LINES, Outcome
from forest_shuffle.arena.luck_log import LuckLog
from forest_shuffle.arena.run_folder import PART, POSITIONS, reading
from forest_shuffle.engine.core import Game, View
from forest_shuffle.engine.leads import lead_of
from forest_shuffle.environments.coding import actions_of, observe
from forest_shuffle.storage.files import replacing

FORMAT = 1
_GAMES_A_PART = 25  # which take some 100 MB of memory
_COLUMNS = {
    "game": np.int32,
    **dict.fromkeys(("index", "seat", "players", "deck_size", "score", "final_score", "final_lead"), np.int16),
    **dict.fromkeys(("win", "value"), np.float32),
    **dict.fromkeys(("expansions", "step", "hand", "clearing", "move", "lines"), np.str_),
}
_KINDS = {
    **_COLUMNS,
    "observation": np.int16,
    "action_mask": np.int8,
    "action": np.int16,
    "line_actions": np.int16,
    "line_visits": np.int32,
    "line_leads": np.float32,
}


def _position(view: View, move: str, lines: Sequence[Any]) -> dict[str, Any]:
    padding = KEPT_LINES - len(lines)
    return {
        "seat": view.seat,
        "players": view.players,
        "expansions": " ".join(view.expansions) or "none",
        "step": view.step and view.step.kind,
        "deck_size": view.deck_size,
        "score": view.scores()[view.seat],
        "hand": " ".join(str(card.id) for card in view.hand),
        "clearing": " ".join(str(card.id) for card in view.clearing),
        "move": move,
        "value": lines[0][2] if lines else np.nan,
        "lines": json.dumps([dict(zip(("moves", "visits", "lead"), it, strict=True)) for it in lines]),
        **observe(view),
        "action": (*actions_of(move), -1)[:2],
        "line_actions": [actions_of(moves[0])[0] for moves, _visits, _lead in lines] + [-1] * padding,
        "line_visits": [visits for _moves, visits, _lead in lines] + [0] * padding,
        "line_leads": [lead for _moves, _visits, lead in lines] + [np.nan] * padding,
    }


def _positions(outcome: Outcome) -> Iterator[dict[str, Any]]:
    record, scores = json.loads(outcome.record), outcome.scores
    game, best = Game.from_record({**record, "moves": []}), max(scores)
    for index, (move, lines) in enumerate(zip(record["moves"], record["searches"], strict=True)):
        seat = game.to_move or 0
        yield _position(game.view(seat), move, lines) | {
            "game": int(outcome.series),
            "index": index,
            "final_score": scores[seat],
            "final_lead": lead_of(scores, seat),
            "win": (scores[seat] == best) / scores.count(best),
        }
        game.apply(move)


def _stored(path: Path, outcomes: Sequence[Outcome]) -> dict[str, NDArray[Any]] | None:
    """The table's columns, if the part is there with just these games."""
    try:
        with np.load(path) as part:
            is_same = part["games_hash"] == _hash(outcomes)
            return {name: part[name] for name in _COLUMNS} if is_same else None
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return None


def _hash(outcomes: Sequence[Outcome]) -> str:
    return content_hash("".join(it.record for it in outcomes).encode(errors="surrogateescape"))


def _written(path: Path, outcomes: Sequence[Outcome]) -> dict[str, NDArray[Any]]:
    with reading(path.with_name(GAMES)):
        rows = [row for outcome in outcomes for row in _positions(outcome)]
        arrays: dict[str, Any] = {name: np.array([it[name] for it in rows], kind) for name, kind in _KINDS.items()}
    with replacing(path) as file:
        np.savez_compressed(file, format=FORMAT, games_hash=_hash(outcomes), **arrays)
    return arrays


def write_data_set(folder: Path) -> tuple[int, int, int]:
    """Returns the games, the positions and the forfeited games. Parts that are complete stay as they are."""
    saved, games, positions, forfeits = GameLog(folder, LuckLog(folder)).unmeasured(), 0, 0, 0
    with replacing(folder / POSITIONS) as file:
        table = csv.writer(codecs.getwriter("utf-8")(file), lineterminator="\n")
        table.writerow([*_COLUMNS, "part", "row"])
        for part in itertools.count():
            if not (outcomes := [*itertools.islice(saved, _GAMES_A_PART)]):
                break
            whole, path = [it for it in outcomes if not it.forfeit], folder / f"{PART}{part:05}.npz"
            columns = _stored(path, whole) or _written(path, whole)
            cells = zip(*(columns[name].astype(str).tolist() for name in _COLUMNS), strict=True)
            table.writerows([*it, part, row] for row, it in enumerate(cells))
            games, positions = games + len(whole), positions + len(columns["game"])
            forfeits += len(outcomes) - len(whole)
    return games, positions, forfeits
