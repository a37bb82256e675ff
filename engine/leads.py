"""What a seat plays for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

_Points = TypeVar("_Points", int, float)


def lead_of(scores: Sequence[_Points], seat: int) -> _Points:
    """Its score less the best rival's."""
    return scores[seat] - max(score for other, score in enumerate(scores) if other != seat)
