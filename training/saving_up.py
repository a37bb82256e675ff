"""A run that only plays, and saves its games for fitting later. It needs no PyTorch."""

from __future__ import annotations

from collections.abc import Callable

from forest_shuffle.ai.evaluation.weights import SHIPPED, load_weights
from forest_shuffle.training.feed import Feed
from forest_shuffle.training.folder import Done, TrainingFolder
from forest_shuffle.training.settings import Budget, Inputs
from forest_shuffle.training.sitting import Progress, Sitting


def save_up(folder: TrainingFolder, inputs: Inputs, budget: Budget, watch: Callable[[Progress], None]) -> None:
    """Until the folder's minutes reach the budget's. Ctrl-C loses only the games in progress."""
    sitting = Sitting(folder, inputs, budget, inputs.start or load_weights(SHIPPED))
    with Feed(sitting.source, 0 if budget.scheduler else budget.jobs - 1, lambda delivery: delivery.shard) as feed:
        while folder.done.minutes < budget.minutes:
            due = sitting.next_due()
            try:
                while sitting.minutes < due:
                    for shard in feed.collect():
                        sitting.store.add(shard)
                        sitting.games += len(shard.games)
                    watch(Progress(sitting.minutes, sitting.games))
            finally:
                sitting.store.flush()
                folder.note(Done(sitting.minutes, sitting.games))
