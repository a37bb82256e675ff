"""Paragraphs and small graphs that fit the terminal."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterable

_WIDEST = 110
_BARS = "▁▂▃▄▅▆▇█"


def width() -> int:
    return max(30, min(shutil.get_terminal_size().columns, _WIDEST))


def bars(values: Iterable[float], low: float, high: float) -> str:
    return "".join(_BARS[round((value - low) / (high - low or 1) * (len(_BARS) - 1))] for value in values)


def paragraph(text: str, label: str = "") -> str:
    """Hanging from its label. In a pipe it stays on one line, for grep."""
    if not sys.stdout.isatty():
        return label + text
    return textwrap.fill(
        text, width(), initial_indent=label, subsequent_indent=" " * len(label), break_on_hyphens=False
    )
