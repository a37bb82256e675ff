"""Makes the learned evaluator that a spec names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from forest_shuffle.ai.evaluation.core import Evaluator, NetEvaluator, PythonEvaluator
from forest_shuffle.ai.evaluation.users_model import UsersBatchEvaluator, UsersModel
from forest_shuffle.ai.user_code import EVALUATORS_KEY


def evaluator_for(settings: Mapping[str, Any]) -> Evaluator:
    if settings["evaluator"].startswith("py:"):
        keys = {key.removeprefix(EVALUATORS_KEY): it for key, it in settings.items() if key.startswith(EVALUATORS_KEY)}
        model = UsersModel(settings["evaluator"], keys)
        return UsersBatchEvaluator(model) if model.takes_batches else PythonEvaluator(model)
    from forest_shuffle.ai.evaluation.networks import network_for  # numpy loads only for bots that need it

    return NetEvaluator(network_for(settings.get("weights")), settings["foresight"])
