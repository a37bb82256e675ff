"""What a search needs loaded. Specs ask this too, so it imports nothing."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


def needs_network(settings: Mapping[str, Any]) -> bool:
    """Rollouts need it only for priors, for their moves, or at a cutoff."""
    if settings.get("evaluator") != "rollout":
        return settings.get("evaluator") == "net"
    has_priors = settings["selection"] == "puct" and settings["algorithm"] != "halving"
    return has_priors or settings["playout"] == "net" or "cutoff" in settings
