"""Versioned files of named arrays, as `numpy.savez` writes them."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.storage.files import read_bytes, replacing

LIMIT = 2**30


class ArrayFileError(ForestShuffleError):
    """A file of arrays that cannot be used."""


def write_arrays(path: Path, version: int, arrays: Mapping[str, Any]) -> None:
    with replacing(path) as file:
        np.savez(file, format=version, **arrays)


def read_arrays(path: Path, kind: str, newest: int, rows: Mapping[str, np.dtype[Any]]) -> dict[str, NDArray[Any]]:
    """`rows` gives the type of each array's rows. `numpy.load` would set aside whatever memory a header asks for."""
    content = read_bytes(path, LIMIT)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LIMIT:
                raise ArrayFileError(f"{path} unpacks to more than the limit of {LIMIT:,} bytes")
            if (version := _read_array(archive, "format", np.dtype("<i8"))[0]) > newest:
                raise ArrayFileError(f"{path} has format {version}, from a later release; this one reads {newest}")
            return {name: _read_array(archive, name, row) for name, row in rows.items()}
    except ArrayFileError:
        raise
    except Exception as error:  # zipfile, zlib and numpy each have many ways to refuse damaged bytes
        raise ArrayFileError(f"{path} is not {kind}, or is cut off or damaged ({quoted(str(error))})") from None


def _read_array(archive: zipfile.ZipFile, name: str, row: np.dtype[Any]) -> NDArray[Any]:
    with archive.open(f"{name}.npy") as file:
        np.lib.format.read_magic(file)
        shape, by_columns, kind = np.lib.format.read_array_header_1_0(file)
        if (shape[1:], kind) != (row.shape, row.base):
            raise ValueError(f"{name} has the wrong shape")
        values = np.frombuffer(file.read(), kind)
    return np.ascontiguousarray(values.reshape(shape or 1, order="F" if by_columns else "C"))
