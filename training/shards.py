"""Shards: training games and their targets, in the game's terms. docs/formats.md gives the format."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.engine.cards import EXPANSIONS
from forest_shuffle.training.array_files import ArrayFileError, read_arrays, write_arrays
from forest_shuffle.training.settings import TableKind

FORMAT = 1
FOLDER = "shards"
_FILE_BYTES = 8 * 2**20  # a file is written once this much has gathered
_ROWS = {
    "games": np.dtype(("<i2", (6,))),
    "decks": np.dtype(("u1", (256,))),
    "moves": np.dtype("<u4"),
    "samples": np.dtype(("<i2", (8,))),
    "branches": np.dtype(("<i2", (3,))),
    "lines": np.dtype("<u4"),
}


class Shard(NamedTuple):
    games: NDArray[np.int16]
    decks: NDArray[np.uint8]
    moves: NDArray[np.uint32]
    samples: NDArray[np.int16]
    branches: NDArray[np.int16]
    lines: NDArray[np.uint32]

    @property
    def size(self) -> int:
        return sum(array.nbytes for array in self)

    @property
    def tables(self) -> set[TableKind]:
        kinds = {(players, boxes) for players, boxes in self.games[:, :2].tolist()}
        return {(it, tuple(name for bit, name in enumerate(EXPANSIONS) if boxes >> bit & 1)) for it, boxes in kinds}

    def pieces(self, games: int) -> list[Shard]:
        """Of so many games each."""
        cuts = np.arange(games, len(self.games), games)
        ends = self.games[:, 2:].cumsum(axis=0, dtype=np.int64)[cuts - 1].T
        arrays: list[NDArray[Any]] = [*self]
        parts = (np.split(array, places) for array, places in zip(arrays, (cuts, cuts, *ends), strict=True))
        return [*map(Shard._make, zip(*parts, strict=True))]


def shard_of(games: Iterable[Sequence[bytes]]) -> Shard:
    """From what `SelfPlay.play` returns."""
    parts = zip(zip(*games, strict=True), _ROWS.values(), strict=True)
    return Shard._make(np.frombuffer(b"".join(rows), kind) for rows, kind in parts)


def joined(shards: Iterable[Shard]) -> Shard:
    return Shard._make(map(np.concatenate, zip(*shards, strict=True)))


def write_shard(path: Path, shard: Shard) -> None:
    write_arrays(path, FORMAT, shard._asdict())


def load_shard(path: Path) -> Shard:
    """Whether its games keep the rules shows only when they are replayed."""
    shard = Shard(**read_arrays(path, "a shard", FORMAT, _ROWS))
    if not len(shard.samples):
        raise ArrayFileError(f"{path} holds no samples")
    return shard


def shard_files(run: Path) -> list[Path]:
    """Oldest first."""
    return sorted((run / FOLDER).glob("[0-9]" * 8 + ".npz"))


class ShardStore:
    """A run's shards. With `megabytes`, the oldest files make way for new ones."""

    def __init__(self, run: Path, megabytes: int | None) -> None:
        self._folder, self._megabytes = run / FOLDER, megabytes
        self._files = deque(shard_files(run))
        self._used = sum(file.stat().st_size for file in self._files)
        self._waiting: list[Shard] = []
        self._waiting_bytes = 0

    def add(self, shard: Shard) -> None:
        self._waiting.append(shard)
        self._waiting_bytes += shard.size
        if self._waiting_bytes >= _FILE_BYTES:
            self.flush()

    def flush(self) -> None:
        waiting, self._waiting, self._waiting_bytes = self._waiting, [], 0
        if not waiting or self._megabytes == 0:
            return
        self._folder.mkdir(exist_ok=True)
        newest = self._folder / f"{int(self._files[-1].stem) + 1 if self._files else 1:08}.npz"
        write_shard(newest, joined(waiting))
        self._files.append(newest)
        self._used += newest.stat().st_size
        while self._megabytes and self._used > self._megabytes * 2**20 and len(self._files) > 1:
            oldest = self._files.popleft()
            if oldest.exists():
                self._used -= oldest.stat().st_size
                oldest.unlink()
