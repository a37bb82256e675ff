"""A game's margin, split into each player's play and the luck of the cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from forest_shuffle.storage.saves import SavedGame

Luck = tuple[tuple[float, ...], ...]  # by moves made, then by seat: what the cards have so far added to its lead


class Margin(NamedTuple):
    """In points of one seat's lead, up to some move."""

    own_play: float
    rival_play: float  # of the rival who ended best
    luck: float

    @property
    def play(self) -> float:
        return self.own_play + self.rival_play


def luck_course(saved: SavedGame, weights: str | None) -> Luck:
    """Empty for a game that was not dealt, and before the end, when it would give a rival's cards away."""
    from forest_shuffle.ai.referee import Referee

    game = saved.game()
    return Referee(weights).luck_by_move(game) if game.is_over and not saved.from_table else ()


def best_rival(scores: Sequence[int], seat: int) -> int:
    return max((other for other in range(len(scores)) if other != seat), key=scores.__getitem__)
