"""A user's own evaluator, from `py:FILE:CLASS`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from forest_shuffle.ai.evaluation.core import Batch, BatchEvaluator
from forest_shuffle.ai.evaluation.observation_layout import SEATS, SIZE
from forest_shuffle.ai.user_code import checked_parameters, load_class
from forest_shuffle.engine.core import View
from forest_shuffle.engine.errors import ForestShuffleError, quoted

if TYPE_CHECKING:
    from numpy.typing import NDArray

_LARGEST_SCORE = 10**6


class UsersModel:
    """Calls a user's `evaluate(view)` or `evaluate_batch(observations)`, and checks what comes back."""

    def __init__(self, name: str, keys: Mapping[str, object]) -> None:
        self._name, self._keys, target = name, dict(keys), name.removeprefix("py:")
        if "weights" not in checked_parameters(target, keys.keys() - {"weights"}):  # the bot has that key too
            self._keys.pop("weights", None)
        try:
            made = load_class(target)(**self._keys)
            self.takes_batches = hasattr(made, "evaluate_batch")
            self._evaluate = made.evaluate_batch if self.takes_batches else made.evaluate
            self._columns = getattr(made, "columns", None)
        except Exception as error:
            raise ForestShuffleError(f"{name} cannot be made, or has no evaluate(view): {error!r}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        """Making one first runs the user's file, without which pickle could not find its class."""
        return UsersModel, (self._name, self._keys), {"_evaluate": self._evaluate}

    @cached_property
    def batch(self) -> Batch:
        try:
            return Batch(self._judge, slice(None) if self._columns is None else self._columns)
        except (IndexError, TypeError, ValueError):
            raise ForestShuffleError(f"the columns of {self._name} must be a list of indexes below {SIZE}") from None

    def _called(self, given: object) -> Any:
        try:
            return self._evaluate(given)
        except Exception as error:
            raise ForestShuffleError(f"the evaluator {self._name} failed: {error!r}") from error

    def _judge(self, rows: NDArray[Any], results: NDArray[Any]) -> None:
        answer = self._called(rows)
        try:
            scores, wins = answer
            seats = scores.shape[1]
            if sound := scores.shape == wins.shape == (len(rows), seats) and self.batch.players <= seats <= SEATS:
                results[:, 0, :seats], results[:, 1, :seats] = scores, wins
                sound = self.batch.is_sound(len(rows), _LARGEST_SCORE)
        except (AttributeError, IndexError, TypeError, ValueError):
            sound = False
        if not sound:
            results[:] = 0
            raise ForestShuffleError(
                f"the evaluator {self._name} must return two arrays of {len(rows)} rows and {self.batch.players} to "
                f"{SEATS} columns: scores of at most a million, and chances from 0 to 1. It gave {quoted(answer, 200)}"
            )

    def __call__(self, view: View) -> tuple[Sequence[float], Sequence[float]]:
        result = self._called(view)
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


class UsersBatchEvaluator(BatchEvaluator):
    """Sends its batch whenever it needs an answer."""

    def __init__(self, model: UsersModel) -> None:
        super().__init__(model.batch, model.batch.send)
        self.model = model

    def __reduce__(self) -> tuple[Any, ...]:
        return UsersBatchEvaluator, (self.model,)
