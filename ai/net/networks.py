"""Networks by file name, read once for each process."""

from __future__ import annotations

import os
from functools import lru_cache

from forest_shuffle.ai.net.inference import Network
from forest_shuffle.ai.net.weights import SHIPPED, load_weights
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.storage.files import at_home


def network_for(path: str | os.PathLike[str] | None) -> Network:
    """The shipped network for None. A file that has changed is read again."""
    if path is None:
        return _read(str(SHIPPED), None)
    if not isinstance(path, (str, os.PathLike)):
        raise ForestShuffleError(f"weights must be the path of a file, not {quoted(path)}")
    path = at_home(path) if str(path).startswith("~") else path
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return _read(os.fspath(path), None)  # which says why it cannot be read
    return _read(os.fspath(path), (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=6)
def _read(path: str, version: object) -> Network:
    return Network(load_weights(path))
