"""What runs on the workers of a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from forest_shuffle.arena.fingerprint import build
from forest_shuffle.arena.workers.playing import play_batch
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.storage.extras import require
from forest_shuffle.storage.files import write_atomically


class _WithFiles(Protocol):
    @property
    def files(self) -> set[str]: ...


AnyBatch = TypeVar("AnyBatch", bound=_WithFiles)
AnyResult = TypeVar("AnyResult")


@dataclass(frozen=True)
class Task(Generic[AnyBatch, AnyResult]):
    """What workers do with a batch and the folder of its files, and what says whether they have the code for it."""

    play: Callable[[AnyBatch, Path], AnyResult | ForestShuffleError]
    build: Callable[[], dict[str, str]]


MATCH_GAMES = Task(play_batch, build)


def _folder(worker: Any) -> Path:
    return Path(worker.local_directory) / "forest-shuffle"


def store(files: Mapping[str, bytes], stale: Iterable[str], dask_worker: Any) -> bool:
    _folder(dask_worker).mkdir(exist_ok=True)
    for name in stale:
        (_folder(dask_worker) / name).unlink(missing_ok=True)
    for name, content in files.items():
        write_atomically(_folder(dask_worker) / name, content)
    return True


def play(task: Task[AnyBatch, AnyResult], batch: AnyBatch, code: str) -> AnyResult | ForestShuffleError:
    worker = require("distributed", "cluster").get_worker()
    if task.build()["code"] != code:  # it was restarted at the same address
        return ForestShuffleError(f"the worker {worker.address} is refused: it has another version of the code")
    played = task.play(batch, _folder(worker))
    if isinstance(played, ForestShuffleError):
        return ForestShuffleError(f"the worker {worker.address}: {played}")
    return played
