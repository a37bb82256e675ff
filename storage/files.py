"""Reading users' files within a limit, and replacing files atomically."""

from __future__ import annotations

import codecs
import contextlib
import json
import os
import secrets
import sys
from pathlib import Path
from typing import Any

from forest_shuffle.engine.errors import ForestShuffleError

RECORD_LIMIT = 4 * 2**20
# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class FileError(ForestShuffleError):
    """A file that cannot be read or written."""


def file_name(path: str | Path) -> str:
    return "standard input" if path == "-" else str(path)


def _cause(error: OSError | ValueError) -> str:
    return getattr(error, "strerror", None) or str(error)


def read_bytes(path: str | Path, limit: int) -> bytes:
    """The file, or standard input for "-"."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError(f"cannot read {file_name(path)}: {_cause(error)}") from None
    if len(data) > limit:
        raise FileError(f"{file_name(path)} is larger than the limit of {limit:,} bytes")
    return data


def decode(data: bytes, name: str) -> str:
    """UTF-8, or UTF-16 or -32 as editors save them, with every kind of line end as a newline."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and 0 in data[:200]:
        encoding = "utf-16-le" if data[1:200:2].count(0) >= data[:200:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"{name}, line {line}: this is not UTF-8 text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path, limit: int) -> str:
    return decode(read_bytes(path, limit), file_name(path))


def parse_json(text: str, name: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise FileError(f"{name} is not JSON, or is cut off: {error.msg} at line {error.lineno}") from None
    except RecursionError:
        raise FileError(f"{name} is nested too deeply") from None
    except ValueError:
        raise FileError(f"{name} holds a number that is too long") from None
    if not isinstance(value, dict):
        raise FileError(f"{name} must hold one JSON object")
    return value


def read_json(path: str | Path, limit: int = RECORD_LIMIT) -> dict[str, Any]:
    return parse_json(read_text(path, limit), file_name(path))


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """After a crash or a full disk the file is the old one or the new one, never a part."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    if target.exists() and not target.is_file():
        raise FileError(f"cannot write {path}: it is not an ordinary file")
    scratch = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with open(scratch, "xb") as file:
            file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(scratch, target)
    except OSError as error:
        raise FileError(f"cannot write {path}: {_cause(error)}") from None
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()
