"""Reading users' files within a limit, and replacing files atomically."""

from __future__ import annotations

import codecs
import contextlib
import json
import os
import re
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from forest_shuffle.engine.errors import ForestShuffleError

RECORD_LIMIT = 4 * 2**20
# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TITLE = re.compile(r"(?:[^\n{]*\n){1,20}?(?=[ \t]*\{)")  # lines above a JSON object
_JSON_START = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[\]{"]|\d+\s*,))')


class FileError(ForestShuffleError):
    """A file that cannot be read or written."""


def file_name(path: str | Path) -> str:
    return "standard input" if path == "-" else str(path)


def at_home(path: str | os.PathLike[str]) -> Path:
    """With a leading ~ filled in, as a shell does not within a spec. One that names no user stays as it is."""
    try:
        return Path(path).expanduser()
    except (RuntimeError, ValueError):
        return Path(path)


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


def _encoding(data: bytes) -> str:
    if marked := next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None):
        return marked
    for encoding, high_bytes in (("utf-16-le", data[1:200:2]), ("utf-16-be", data[:200:2])):
        if 2 * (high_bytes.count(0) + high_bytes.count(4)) > len(high_bytes):  # mostly Latin or Cyrillic
            return encoding
    lenient = data.decode("utf-8", errors="replace")
    bad = lenient.count("\ufffd")
    good = len(lenient) - len(lenient.encode("ascii", errors="ignore")) - bad
    if bad <= good or re.search(rb"[\x00-\x08\x0e-\x19]", data):
        return "utf-8-sig"  # sound, or else damaged: no code page would read it rightly
    # Windows' code pages. Cyrillic fills whole words with high bytes, and Western accents stand among plain letters.
    return "cp1251" if re.search(rb"[\xa5\xaa\xaf\xb2-\xb4\xba\xbf-\xff]{3}", data) else "cp1252"


def decode(data: bytes, name: str) -> str:
    """UTF-8, -16, -32, Windows-1251 or -1252 as editors save them, with every kind of line end as a newline."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"{name}, line {line}: this is not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError(f"{name}, line {line}: there is a NUL byte, so this is damaged or is no text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path, limit: int) -> str:
    return decode(read_bytes(path, limit), file_name(path))


def _without_title(text: str) -> str:
    """Blanks a title or Markdown fence around a JSON object, so that line numbers stay as they are."""
    title = None if _JSON_START.match(text) else _TITLE.match(text)
    return "\n" * title[0].count("\n") + text[title.end() :].rstrip().removesuffix("```") if title else text


def holds_json(text: str) -> bool:
    """Whether the text sets out to be JSON, perhaps under a title. It tells a record from a typed table."""
    return bool(_JSON_START.match(_without_title(text)))


def parse_json(text: str, name: str) -> dict[str, Any]:
    try:
        value = json.loads(_without_title(text))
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
    with replacing(path) as file:
        file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)


@contextlib.contextmanager
def replacing(path: str | Path) -> Iterator[BinaryIO]:
    """After a crash or a full disk the file is the old one or the new one, never a part."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    if target.exists() and not target.is_file():
        raise FileError(f"cannot write {path}: it is not an ordinary file")
    scratch = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with open(scratch, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(scratch, target)
    except OSError as error:
        raise FileError(f"cannot write {path}: {_cause(error)}") from None
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()
