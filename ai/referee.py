"""The luck of the cards in a game. A referee knows all hands, so no bot is ever given one."""

from __future__ import annotations

import os
from typing import NamedTuple

from forest_shuffle.ai.evaluation.networks import network_for
from forest_shuffle.ai.search.core import LuckMeter
from forest_shuffle.engine.core import Game


class Luck(NamedTuple):
    """By seat, what the cards added to each kind of result. Each has a mean of zero, whatever the bots and weights."""

    leads: tuple[float, ...]
    wins: tuple[float, ...]
    ahead: tuple[tuple[float, ...], ...]  # [seat][rival]: to the share of finishing ahead of that rival


class Referee:
    def __init__(self, weights: str | os.PathLike[str] | None = None) -> None:
        self._meter = LuckMeter(network_for(weights))

    def luck_of(self, game: Game) -> Luck:
        """Up to its latest move. The game must have a record."""
        leads, wins, below = self._meter.measure(game)
        seats = range(game.players)
        ahead = ([below[a][b] if b < a else -below[b][a] if b > a else 0.0 for b in seats] for a in seats)
        return Luck(tuple(leads), tuple(wins), tuple(map(tuple, ahead)))

    def luck_by_move(self, game: Game) -> tuple[tuple[float, ...], ...]:
        """The luck in each seat's lead before each move, and after the last."""
        course: list[tuple[float, ...]] = []
        leads = self._meter.measure(game, course)[0]
        return (*course, tuple(leads))
