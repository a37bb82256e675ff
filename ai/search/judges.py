"""What judges positions for a search, as a spec's settings describe it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from forest_shuffle.ai.evaluation.core import Evaluator
from forest_shuffle.ai.evaluation.evaluators import evaluator_for
from forest_shuffle.ai.evaluation.users_model import UsersBatchEvaluator
from forest_shuffle.ai.search.core import MoveScorer, Playout, Rollout
from forest_shuffle.ai.search.limits import threads_for
from forest_shuffle.ai.search.needs import needs_network
from forest_shuffle.engine.core import View
from forest_shuffle.engine.setup_rules import WINTERS

if TYPE_CHECKING:
    from forest_shuffle.ai.search.lanes import Lanes

_FEW_CARDS = 20  # in the deck, at which worlds begin to reach the end
# An evaluator's chance of winning is rougher than its lead. So it counts for little until worlds can reach the end.
_MOST_WIN_POINTS_FROM_AFAR = 10


def scorer_for(settings: Mapping[str, Any]) -> MoveScorer:
    """Where nothing learned is asked for, it goes by the points so far."""
    is_learned = settings["evaluator"] != "rollout" or needs_network(settings)
    evaluator = evaluator_for(settings) if is_learned else Evaluator()
    return MoveScorer(evaluator, min(settings["win_points"], _MOST_WIN_POINTS_FROM_AFAR))


def win_points_at(view: View, settings: Mapping[str, Any]) -> float:
    reaches_the_end = settings["evaluator"] == "rollout" and "cutoff" not in settings
    is_near = reaches_the_end or view.winters == WINTERS - 1 or view.deck_size <= _FEW_CARDS
    return float(settings["win_points"] if is_near else min(settings["win_points"], _MOST_WIN_POINTS_FROM_AFAR))


class Judges:
    """One for each thread. A bot keeps them, and with them their caches and what they have learnt in this turn."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings
        self.scorers = [scorer_for(settings) for _ in range(threads_for(settings))]
        in_steps = settings["algorithm"] == "halving" and settings["evaluator"] != "rollout"
        in_steps &= settings["playout"] == "net" and "cutoff" not in settings
        self.rollouts = [Rollout(scorer) for scorer in self.scorers] if in_steps else []
        self.lanes: list[Lanes] = []
        models = [(it.evaluator.model, it) for it in self.scorers if isinstance(it.evaluator, UsersBatchEvaluator)]
        if in_steps and models:
            from forest_shuffle.ai.search import lanes  # greenlet is loaded only for such a model

            self.lanes = [lanes.Lanes(model, scorer.win_points) for model, scorer in models]

    def playouts(self, seed: int) -> list[Playout]:
        policy, cutoff = self._settings["playout"], self._settings.get("cutoff")
        return [Playout(scorer, policy, cutoff, ~(seed + thread)) for thread, scorer in enumerate(self.scorers)]

    def begin_turn(self) -> None:
        for rollout in self.rollouts:
            rollout.forget()
