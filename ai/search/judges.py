"""Makes the evaluator that a spec names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from forest_shuffle.ai.search.evaluators import Evaluator, PythonEvaluator
from forest_shuffle.ai.search.lookahead import Scout
from forest_shuffle.ai.user_code import load_class
from forest_shuffle.engine.core import View
from forest_shuffle.engine.errors import ForestShuffleError, quoted

# An evaluator's chance of winning is rougher than its lead. So it counts for little until worlds can reach the end.
_MOST_WIN_POINTS_FROM_AFAR = 10
_LARGEST_SCORE = 10**6


def scouts_for(settings: Mapping[str, Any]) -> list[Scout]:
    """One for each thread."""
    win_points = min(settings["win_points"], _MOST_WIN_POINTS_FROM_AFAR)
    return [Scout(_evaluator_for(settings), win_points) for _ in range(settings["threads"])]


def _evaluator_for(settings: Mapping[str, Any]) -> Evaluator:
    if settings["evaluator"] == "net":
        # numpy loads only for bots that need it.
        from forest_shuffle.ai.net.inference import NetEvaluator
        from forest_shuffle.ai.net.networks import network_for

        return NetEvaluator(network_for(settings.get("weights")), settings["foresight"])
    return PythonEvaluator(_UsersJudge(settings["evaluator"]))


class _UsersJudge:
    """Calls a user's `evaluate(view)`, and checks what comes back."""

    def __init__(self, name: str) -> None:
        self._name = name
        made = load_class(name.removeprefix("py:"))
        try:
            self._evaluate = made().evaluate
        except Exception as error:
            raise ForestShuffleError(f"{name} cannot be made, or has no evaluate(view): {error!r}") from error

    def __call__(self, view: View) -> tuple[Sequence[float], Sequence[float]]:
        try:
            result = self._evaluate(view)
        except Exception as error:
            raise ForestShuffleError(f"the evaluator {self._name} failed: {error!r}") from error
        try:
            scores, wins = [*map(float, result.scores)], [*map(float, result.win_probabilities)]
        except (AttributeError, TypeError, ValueError, OverflowError):
            scores = wins = []
        sound = all(abs(score) <= _LARGEST_SCORE for score in scores) and all(0 <= win <= 1 for win in wins)
        if not (sound and len(scores) == len(wins) == view.players):
            raise ForestShuffleError(
                f"the evaluator {self._name} must return an Evaluation with a score of at most a million "
                f"and a chance from 0 to 1 for each of {view.players} seats, not {quoted(result, 200)}"
            )
        return scores, wins
