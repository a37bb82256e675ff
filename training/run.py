"""A training run: games and fitting side by side, with a checkpoint now and then.

The thread that fits also plays whenever it has used up the samples, so no core waits for another.
"""

from __future__ import annotations

from collections.abc import Callable

import torch

from forest_shuffle.ai.evaluation.feature_sets import NEWEST
from forest_shuffle.ai.evaluation.weights import Weights, write_weights
from forest_shuffle.arena.runner import Resources
from forest_shuffle.training.feed import Feed
from forest_shuffle.training.fitting import Fitting
from forest_shuffle.training.folder import BEST, FROZEN, Checkpoint, TrainingFolder
from forest_shuffle.training.gauge import Gauge, Verdict
from forest_shuffle.training.learner import DivergedError
from forest_shuffle.training.model import fresh_weights
from forest_shuffle.training.replay import Lesson
from forest_shuffle.training.rows import rows_for
from forest_shuffle.training.settings import Budget, Inputs
from forest_shuffle.training.shards import Shard, shard_files
from forest_shuffle.training.sitting import Progress, Sitting

_REFRESH = 0.5 / 60 / 128  # minutes between new weights for the players, for each unit of width
_GATE_SHARE, _LAST_GATE_SHARE = 0.03, 0.25  # of the time between checkpoints, at most


def _device(jobs: int) -> tuple[torch.device, int]:
    """And the threads that fit on it. Fitting is up to a third of the work."""
    torch.set_float32_matmul_precision("medium")  # on AMD processors, this also picks a library that is twice as quick
    torch.set_flush_denormal(True)  # the momentum of seldom met rows decays into them, and they are slow
    device, threads = ("cuda", 1) if torch.cuda.is_available() else ("cpu", max(jobs // 3, 1))
    torch.set_num_threads(threads)
    return torch.device(device), threads


class Run:
    def __init__(self, folder: TrainingFolder, inputs: Inputs, budget: Budget) -> None:
        self._folder, self._inputs, self._budget = folder, inputs, budget
        recipe, (device, threads) = folder.recipe, _device(budget.jobs)
        self._feeders = budget.jobs - threads
        folder.go_back_if_bare()
        seed = (recipe.seed or 0) * 1000 + folder.number
        torch.manual_seed(seed % 2**63)
        weights = folder.latest() or inputs.start
        if weights and not folder.checkpoints:
            write_weights(folder.path / BEST, weights)
        self._frozen = folder.path / FROZEN if recipe.against else None
        if self._frozen:
            write_weights(self._frozen, inputs.rivals[0])
        weights = weights or fresh_weights(NEWEST, recipe.width, rows_for(NEWEST, recipe.tables()), seed)
        self._fitting = Fitting(weights, recipe, budget.memory, device, folder.done.games)
        if folder.learner_file(folder.number).exists():
            self._fitting.learner.load(folder.learner_file(folder.number))
        self._fitting.recall(shard_files(folder.path))
        self._sitting = Sitting(folder, inputs, budget, weights)
        self._mean_score = 0.0

    def train(self, watch: Callable[[Progress], None], tell: Callable[[Checkpoint], None]) -> None:
        """Until the folder's minutes reach the budget's. Ctrl-C loses only what came after the last checkpoint."""
        sitting, folder = self._sitting, self._folder
        with Feed(sitting.source, self._feeders, lambda it: (it.shard, self._fitting.lesson(it))) as feed:
            while not folder.checkpoints or folder.done.minutes < self._budget.minutes:
                due = sitting.next_due()
                watch(progress := self._learn_a_while(feed, due))
                while progress.minutes < due:
                    watch(progress := self._learn_a_while(feed, due))
                tell(self._checkpoint(progress))

    def _learn_a_while(self, feed: Feed[tuple[Shard, Lesson]], due: float) -> Progress:
        sitting, fitting, learner = self._sitting, self._fitting, self._fitting.learner
        until = min(sitting.minutes + _REFRESH * self._folder.recipe.width, due)
        steps, games, points = learner.steps, 0, 0.0
        while learner.steps == steps or sitting.minutes < until:
            for shard, lesson in feed.collect() if fitting.is_starved else ():
                sitting.store.add(shard)
                fitting.add(lesson)
                games, points = games + lesson.games, points + lesson.points
            if not fitting.is_starved:
                fitting.step(sitting.advance())
        sitting.games += games
        self._mean_score = points / games if games else self._mean_score
        weights = self._weights()
        if not self._inputs.teacher:
            sitting.source.play_with(weights)
        return Progress(sitting.minutes, sitting.games, learner.steps, learner.error())

    def _weights(self) -> Weights:
        try:
            return self._fitting.learner.weights()
        except DivergedError as diverged:
            number, minutes = self._folder.number, self._sitting.minutes
            kept = f"{self._folder.file_of(number)} is the last good checkpoint" if number else "nothing was saved"
            raise DivergedError(f"{diverged} after {minutes:.1f} minutes; {kept}. Try a lower --rate") from None

    def _checkpoint(self, progress: Progress) -> Checkpoint:
        folder, budget, weights = self._folder, self._budget, self._weights()
        number, best, gap = folder.number + 1, folder.path / BEST, self._sitting.gap
        self._sitting.store.flush()
        write_weights(folder.file_of(number), weights)
        self._fitting.learner.save(folder.learner_file(number))
        gauge = Gauge(folder.file_of(number), folder.recipe, Resources(budget.jobs, budget.scheduler))
        seconds = 60 * gap * (_GATE_SHARE if progress.minutes < budget.minutes else _LAST_GATE_SHARE)
        verdict = gauge.challenge(best, self._frozen, seconds) if best.exists() else Verdict({}, True)
        against = gauge.yardsticks(min(gap, 1)) | verdict.against
        checkpoint = Checkpoint(
            number, progress.minutes, progress.games, progress.error, self._mean_score, against, verdict.passed
        )
        folder.record(checkpoint, weights)
        return checkpoint
