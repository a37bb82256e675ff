"""The learner with its store of chains: what it fits next, and whether it must wait for more games."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import torch

from forest_shuffle.ai.evaluation.weights import Weights
from forest_shuffle.training.array_files import ArrayFileError
from forest_shuffle.training.core import FORK_LENGTH, SAMPLE_LENGTH
from forest_shuffle.training.learner import Batch, Learner
from forest_shuffle.training.methods import diet_for
from forest_shuffle.training.replay import Lesson, LessonMaker, Replay
from forest_shuffle.training.rows import rows_for
from forest_shuffle.training.settings import Recipe
from forest_shuffle.training.sources import Delivery, pieces_of

_MOST_RESERVE = 0.25  # of the memory, so that a chain is seldom overwritten while it waits
_FORKS_SHARE = 0.7  # of the memory, where there are forks
_GPU_BATCHES, _LARGEST_SCALE = 4, 16  # in one, and never pooled; and the most that this and the width make of a batch
# As a run grows, noise comes to rule its gradients. Fewer steps, each from several batches, then serve as well.
_POOLING_GAMES, _MOST_POOLED = 600_000, 4  # so many games add a batch to a step
_DECAYS = 2  # in a run at its first rate, the first layer's changes shrink to 1/e so many times


class Fitting:
    def __init__(self, start: Weights, recipe: Recipe, megabytes: int, device: torch.device, games: int = 0) -> None:
        """`games` are those that the run has behind it."""
        rows, diet = rows_for(start.features, recipe.tables()), diet_for(recipe)
        # The optimiser's work grows with the square of the width, so a wide network takes fewer, larger steps.
        in_one = _GPU_BATCHES if device.type == "cuda" else 1
        scale = min(start.width // 128 * in_one, _LARGEST_SCALE)
        self._most_pooled = _MOST_POOLED // in_one
        self._recipe, self._diet = recipe, diet._replace(batch=scale * diet.batch)
        self._make_lesson = LessonMaker(start.features, rows)
        self.learner = Learner(start, rows, device)
        for_forks = _FORKS_SHARE * megabytes * diet.forks
        self._samples = Replay(megabytes - for_forks, SAMPLE_LENGTH, diet.uses, device)
        self._forks = Replay(for_forks, FORK_LENGTH, diet.uses, device)
        self._counted = self._forks if diet.forks else self._samples
        self._spare = int(_MOST_RESERVE * self._counted.room * diet.uses)
        self._progress: float | None = None
        self._games = games

    @property
    def is_starved(self) -> bool:
        needed = self._pooled * self._diet.batch
        reserve = min(self._diet.reserve * self.learner.steps * needed, self._spare)
        return self._counted.waiting < needed + reserve or self._samples.waiting < self._pooled

    @property
    def _pooled(self) -> int:
        return 1 + min(self._games // _POOLING_GAMES, self._most_pooled - 1, self._spare // self._diet.batch)

    def lesson(self, delivery: Delivery) -> Lesson:
        """Any thread may ask."""
        name = delivery.file or "a shard from a worker"
        try:
            lesson = self._make_lesson(delivery.shard)
        except ValueError as error:
            raise ArrayFileError(f"{name} is damaged: {error}") from None
        if others := delivery.shard.tables - self._recipe.tables().keys():
            players, expansions = min(others)
            table = f"--players {players} --expansions {','.join(expansions) or 'none'}"
            raise ArrayFileError(f"{name} has games of another table. Give {table}, or --every-table")
        return lesson

    def add(self, lesson: Lesson) -> None:
        self._samples.add(lesson.samples)
        self._forks.add(lesson.forks)
        self._games += lesson.games

    def recall(self, files: Sequence[Path]) -> None:
        """Fills the reserve again, from the newest of a run's shards."""
        for delivery in pieces_of(files[::-1]):
            self.add(self.lesson(delivery))
            if not self.is_starved:
                break

    def step(self, progress: float) -> None:
        recipe, pooled = self._recipe, self._pooled
        rate = recipe.rate + (recipe.final_rate - recipe.rate) * progress
        passed, self._progress = 0 if self._progress is None else progress - self._progress, progress
        decay = min(_DECAYS * passed * rate / recipe.rate, 1)
        # By the root, Adam goes as far for each sample as it does unpooled.
        self.learner.step(rate * pooled**0.5, decay, *(self._batch() for _ in range(pooled)))

    def _batch(self) -> Batch:
        size = self._diet.batch
        samples = self._samples.take(max(size * self._samples.waiting // self._counted.waiting, 1))
        return Batch(samples, self._forks.take(size) if self._diet.forks else None)
