"""The work that `bench eval` times."""

from __future__ import annotations

from forest_shuffle.ai.net.inference import NetEvaluator
from forest_shuffle.ai.net.networks import network_for
from forest_shuffle.ai.search.lookahead import Scout
from forest_shuffle.engine.core import View


def evaluate_repeatedly(view: View, repeats: int) -> int:
    """Judges the position after each distinct move, again and again, and returns the number of evaluations."""
    return Scout(NetEvaluator(network_for(None)), 0).weigh_repeatedly(view, repeats)
