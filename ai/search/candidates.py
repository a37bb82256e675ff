"""What the searches find: lines, and the branches of a tree."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from forest_shuffle.engine.core import Move


class Candidate(NamedTuple):
    """A line that a search may choose, with the evaluator's first opinion of it."""

    moves: tuple[Move, ...]  # up to the end of the turn, or the first move that takes a card off the deck
    outcome: int  # a hash, equal for lines that lead to the same position
    merit: float
    lead: float
    win: float


@dataclass(frozen=True)
class Line:
    """A way to go on, up to the end of the turn or the first move that takes a card off the deck.

    `uncertainty` is the standard error, in points, of the difference between its lead and the best line's.
    Where no world was sampled, it is the network's usual error in such a difference.
    `visits` are the iterations that tried it, or in a tree search its first move.
    """

    moves: tuple[Move, ...]
    lead: float
    win_probability: float
    uncertainty: float
    visits: int = 0


class Branch(NamedTuple):
    """A node of a tree search. Its means are for the seat that makes the move."""

    move: Move
    edge: int  # the node among its siblings
    seat: int
    visits: int
    available: int  # iterations that passed its parent while the move was legal
    lead: float
    win: float
    squares: float  # of the leads' deviations, summed
    expected: float  # the mean merit that the scorer gave the move, for a tree with priors


class Twig(NamedTuple):
    """A row in a report of the top of a tree."""

    depth: int
    seat: int
    moves: tuple[Move, ...]
    visits: int
    available: int
    lead: float  # the mean for that seat
