"""Many worlds at once on one thread, so that a user's model gets their positions in large batches.

Each lane is a greenlet. It plays until it needs a judgement, and all go on once the batch has been sent.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from greenlet import greenlet

from forest_shuffle.ai.evaluation.core import BatchEvaluator
from forest_shuffle.ai.evaluation.users_model import UsersModel
from forest_shuffle.ai.search.core import MoveScorer, Rollout, Trials


def _wait() -> None:
    hub = greenlet.getcurrent().parent
    assert hub is not None
    hub.switch()


class Lanes:
    WIDTH = 32

    def __init__(self, model: UsersModel, win_points: float) -> None:
        self._model, self._win_points = model, win_points
        self._rollouts: list[Rollout] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Lanes, (self._model, self._win_points)

    def run(self, trials: Trials, entrants: Sequence[int], worlds: int) -> None:
        """At most `WIDTH` worlds."""
        batch = self._model.batch
        while len(self._rollouts) < worlds:
            self._rollouts.append(Rollout(MoveScorer(BatchEvaluator(batch, _wait), self._win_points)))
        trials.run(entrants, 0)
        lanes = [greenlet(trials.run) for _ in range(worlds)]
        try:
            for lane, rollout in zip(lanes, self._rollouts, strict=False):
                lane.switch(entrants, 1, rollout)
            while lanes := [*filter(None, lanes)]:
                batch.send()
                for lane in lanes:
                    lane.switch()
        finally:
            for lane in filter(None, lanes):  # after a failure, each runs out without the model
                lane.throw()
