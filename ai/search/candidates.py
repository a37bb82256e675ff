"""A line that a search may choose, with the evaluator's first opinion of it."""

from __future__ import annotations

from typing import NamedTuple

from forest_shuffle.engine.core import Move


class Candidate(NamedTuple):
    moves: tuple[Move, ...]  # up to the end of the turn, or the first move that takes a card off the deck
    outcome: int  # a hash, equal for lines that lead to the same position
    merit: float
    lead: float
    win: float
