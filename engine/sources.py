"""A fingerprint of the sources that the compiled modules are made from."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent
_FOLDERS = ("engine", "ai", "training", "benchmarks", "environments")
_PATTERNS = ("*.pyx", "*.pxd", "*.pxi", "*.h", "*.csv", "tables.py", "codes.py")


def fingerprint() -> str:
    """Of the sources as they are now."""
    digest = hashlib.sha256()
    for path in sorted(path for name in _FOLDERS for pattern in _PATTERNS for path in (_ROOT / name).rglob(pattern)):
        digest.update(path.relative_to(_ROOT).as_posix().encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def built_fingerprint() -> str:
    """Of the sources as they were at the last build."""
    return str(json.loads((_ROOT / "engine/data/built.json").read_text(encoding="utf-8"))["sources"])
