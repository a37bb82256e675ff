"""The bot that searches sampled worlds, and how it spends a turn's budget."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping
from typing import Any

from forest_shuffle.ai.bots.planning import PlanningBot
from forest_shuffle.ai.search.algorithms import ALGORITHMS, Search
from forest_shuffle.ai.search.core import ends_turn
from forest_shuffle.ai.search.judges import Judges, win_points_at
from forest_shuffle.ai.search.limits import Limits
from forest_shuffle.engine.core import Move, View

_SEED_BITS = 60  # which leaves room to add a thread's number
_LINES_AT_A_TEMPERATURE = 8


class SearchBot(PlanningBot):
    def __init__(self, settings: Mapping[str, Any], seed: int) -> None:
        super().__init__(settings, seed)
        self._judges = Judges(settings)

    def _begin_turn(self) -> None:
        super()._begin_turn()
        self._judges.begin_turn()

    def _find_line(self, view: View, start: float) -> tuple[Move, ...]:
        settings, is_timed = self._settings, math.isfinite(self._turn_seconds)
        limits, seed = Limits(self._iterations, self._seconds_left, self.stop), self._seeds.getrandbits(_SEED_BITS)
        wanted = _LINES_AT_A_TEMPERATURE if settings["temperature"] else 1
        search = ALGORITHMS[settings["algorithm"]](view, self._judges, settings, limits, seed, wanted)
        first, may_stop = limits.part(settings["first_share"] if is_timed else 1), is_timed and wanted == 1
        search.run(first.less(0, time.perf_counter() - start), may_stop)
        # The rest of the turn's time is kept for a later decision, unless the best line leaves none.
        if is_timed and ends_turn(view, search.best_line()):
            search.run(limits.less(0, time.perf_counter() - start), may_stop)
        self.last_search = search.effort
        if self.considered is not None:
            self.considered += (twig for twig in search.top() if not twig.depth)
        line = self._picked(view, search) if settings["temperature"] else search.best_line()
        # A tree's later moves rest on few visits, so they are searched afresh when that takes nothing from this one.
        return line if is_timed or settings["algorithm"] == "halving" else line[:1]

    def _picked(self, view: View, search: Search) -> tuple[Move, ...]:
        win_points = win_points_at(view, self._settings)
        return self._by_softmax({it.moves: it.lead + win_points * it.win_probability for it in search.lines()})
