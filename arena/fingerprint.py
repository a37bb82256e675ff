"""A hash of the code that decides games. A run is resumed, and a worker accepted, only where it is the same."""

from __future__ import annotations

import hashlib
import sys
from functools import cache
from pathlib import Path

from forest_shuffle import __version__
from forest_shuffle.engine.processor import INSTRUCTIONS

PACKAGE = Path(__file__).parent.parent
_SOURCES = (".py", ".pyx", ".pxd", ".pxi", ".h")
_TEXT = (*_SOURCES, ".csv")


def code_hash(package: Path, folders: tuple[str, ...] = ("engine", "ai")) -> str:
    found = [path for folder in folders for path in (package / folder).rglob("*") if _decides_games(path)]
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in [*found, package / "arena" / "schedule.py"]):
        content = (package / name).read_bytes()
        if name.endswith(_TEXT):
            content = content.replace(b"\r\n", b"\n")
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]


@cache
def build() -> dict[str, str]:
    """Read once: a process goes on running the code that it started with."""
    machine = {"instructions": INSTRUCTIONS, "python": sys.version.split()[0], "system": sys.platform}
    return {"version": __version__, "code": code_hash(PACKAGE), **machine}


def _decides_games(path: Path) -> bool:
    wanted = path.suffix in _SOURCES or (path.parent.name == "data" and path.suffix in (".csv", ".npz"))
    return wanted and not path.name.startswith(".") and path.is_file()
