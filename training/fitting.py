"""The learner with its store of chains: what it fits next, and whether it must wait for more games."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import torch

from forest_shuffle.ai.evaluation.weights import Weights
from forest_shuffle.training.array_files import ArrayFileError
from forest_shuffle.training.core import FORK_LENGTH, SAMPLE_LENGTH
from forest_shuffle.training.learner import Learner
from forest_shuffle.training.methods import diet_for
from forest_shuffle.training.replay import Lesson, LessonMaker, Replay
from forest_shuffle.training.rows import rows_for
from forest_shuffle.training.settings import Recipe
from forest_shuffle.training.sources import Delivery, pieces_of

_LEAST_WINDOW = 8  # batches
_FORKS_SHARE = 0.7  # of the memory, where there are forks
_GPU_BATCHES = 4  # in one
_DECAYS = 2  # in a run at its first rate, the first layer's changes shrink to 1/e so many times


class Fitting:
    def __init__(self, start: Weights, recipe: Recipe, megabytes: int, device: torch.device) -> None:
        rows, diet = rows_for(start.features, recipe.tables()), diet_for(recipe)
        # The optimiser's work grows with the square of the width, so a wide network takes fewer, larger steps.
        scale = start.width // 128 * (_GPU_BATCHES if device.type == "cuda" else 1)
        self._recipe, self._diet = recipe, diet._replace(samples=scale * diet.samples, forks=scale * diet.forks)
        self._make_lesson = LessonMaker(start.features, rows)
        self.learner = Learner(start, rows, device)
        for_forks = _FORKS_SHARE * megabytes * bool(diet.forks)
        self._samples = Replay(megabytes - for_forks, SAMPLE_LENGTH, device)
        self._forks = Replay(for_forks, FORK_LENGTH, device)
        self._scarce, self._batch = (
            (self._forks, self._diet.forks) if diet.forks else (self._samples, self._diet.samples)
        )
        self._used = 0.0  # chains that have had their share of steps
        self._progress: float | None = None

    @property
    def is_starved(self) -> bool:
        return self._used + self._batch / self._diet.uses > self._scarce.added or not self._samples.added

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

    def recall(self, files: Sequence[Path]) -> None:
        """Takes up the newest of a run's shards again, as far as a batch may reach back."""
        for delivery in pieces_of(files[::-1]):
            self.add(self.lesson(delivery))
            if self._scarce.added >= min(self._window(self._batch), self._scarce.room):
                break
        self._used = self._scarce.added

    def step(self, progress: float) -> None:
        recipe, diet = self._recipe, self._diet
        rate = recipe.rate + (recipe.final_rate - recipe.rate) * progress
        passed, self._progress = 0 if self._progress is None else progress - self._progress, progress
        forks = self._forks.batch(diet.forks, self._window(diet.forks)) if diet.forks else None
        samples = self._samples.batch(diet.samples, self._window(self._batch))
        self.learner.step(rate, min(_DECAYS * passed * rate / recipe.rate, 1), samples, forks)
        self._used += self._batch / diet.uses

    def _window(self, batch: int) -> int:
        return int(batch * max(self._diet.window * self.learner.steps / self._diet.uses, _LEAST_WINDOW))
