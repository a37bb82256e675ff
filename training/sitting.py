"""One sitting of a run: its clock, its source of games, and the shards that it saves."""

from __future__ import annotations

import secrets
import time
from typing import NamedTuple

from forest_shuffle.ai.evaluation.weights import Weights
from forest_shuffle.training.folder import TrainingFolder
from forest_shuffle.training.orders import Orders
from forest_shuffle.training.settings import Budget, Inputs
from forest_shuffle.training.shards import ShardStore
from forest_shuffle.training.sources import ClusterGames, LocalGames, SavedGames, Source

_LONGEST_GAP = 10.0  # minutes between checkpoints, which is the most that a killed run loses


class Progress(NamedTuple):
    minutes: float
    games: int
    steps: int = 0
    error: float = 0


class Sitting:
    def __init__(self, folder: TrainingFolder, inputs: Inputs, budget: Budget, weights: Weights) -> None:
        recipe, seed = folder.recipe, secrets.randbits(64) if folder.done.minutes else folder.recipe.seed or 0
        self._total, self.games = budget.minutes, folder.done.games
        self.gap = min(budget.minutes / budget.checkpoints, _LONGEST_GAP)
        self.store = ShardStore(folder.path, budget.disk if recipe.plays else 0)
        self._orders = Orders(recipe, seed)
        self.source: Source
        if not recipe.plays:
            self.source = SavedGames(inputs.shards, seed)
        elif budget.scheduler:
            self.source = ClusterGames(budget.scheduler, self._orders, inputs.teacher or weights, inputs.rivals)
        else:
            self.source = LocalGames(budget.jobs, self._orders, inputs.teacher or weights, inputs.rivals)
        self._began = time.monotonic() - 60 * folder.done.minutes
        self.advance()

    @property
    def minutes(self) -> float:
        return (time.monotonic() - self._began) / 60

    def advance(self) -> float:
        """Returns how much of the run has passed, which the orders now follow."""
        self._orders.progress, self._orders.games = min(self.minutes / self._total, 1), self.games
        return self._orders.progress

    def next_due(self) -> float:
        due = self.minutes + self.gap
        return self._total if due > self._total - self.gap / 2 else due
