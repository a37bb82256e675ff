"""The bot that samples no worlds: `net`, and the levels below `best`."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from forest_shuffle.ai.bots.planning import PlanningBot
from forest_shuffle.ai.search.candidates import Candidate, Twig
from forest_shuffle.ai.search.core import find_lines
from forest_shuffle.ai.search.judges import scorer_for
from forest_shuffle.engine.core import Move, View

_SAPLING_RELUCTANCE = 8  # points, for a bot with no foresight
_WINDOW = 4  # points behind, from which an unfinished line hardly ever turns out best


class BeamBot(PlanningBot):
    """Plays the line that its evaluator likes best."""

    def __init__(self, settings: Mapping[str, Any], seed: int) -> None:
        super().__init__(settings, seed)
        self._scorer = scorer_for(settings)
        # Short sight alone would bury good cards as saplings for a point or two, which no learner does.
        self._reluctance = _SAPLING_RELUCTANCE * max(1 - float(settings["foresight"]), 0)
        sees_ahead = settings["evaluator"] == "net" and settings["foresight"] == 1
        self._window = _WINDOW if sees_ahead and not settings["temperature"] else math.inf

    def _find_line(self, view: View, start: float) -> tuple[Move, ...]:
        lines = find_lines(self._scorer, view, (), self._settings["beam"], self._window)
        if self.considered is not None:
            self.considered += (Twig(0, view.seat, line.moves, 0, 0, line.lead) for line in lines)
        if self._settings["temperature"]:
            return self._by_softmax({line.moves: self._appeal(line) for line in lines})
        return (max(lines, key=self._appeal) if self._reluctance else lines[0]).moves

    def _appeal(self, line: Candidate) -> float:
        return line.merit - self._reluctance * (line.moves[0].kind == "sapling")
