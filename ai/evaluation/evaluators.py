"""Makes the learned evaluator that a spec names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from forest_shuffle.ai.evaluation.core import Evaluator, NetEvaluator, PythonEvaluator
from forest_shuffle.ai.evaluation.python_evaluator import UsersJudge


def evaluator_for(settings: Mapping[str, Any]) -> Evaluator:
    if settings["evaluator"].startswith("py:"):
        return PythonEvaluator(UsersJudge(settings["evaluator"]))
    from forest_shuffle.ai.evaluation.networks import network_for  # numpy loads only for bots that need it

    return NetEvaluator(network_for(settings.get("weights")), settings["foresight"])
