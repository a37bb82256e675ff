"""The searching bot: it spends its budget over a turn's decisions, and follows the line that it found."""

from __future__ import annotations

import math
import random
import threading
import time
from collections.abc import Mapping
from typing import Any

from forest_shuffle.ai.search.candidates import Candidate
from forest_shuffle.ai.search.evaluators import RolloutEvaluator
from forest_shuffle.ai.search.judges import scouts_for
from forest_shuffle.ai.search.limits import Effort, Limits
from forest_shuffle.ai.search.lines import find_lines
from forest_shuffle.ai.search.paired_search import PairedSearch
from forest_shuffle.ai.search.plans import Plan, ends_turn, only_choice, starts_turn
from forest_shuffle.ai.search.tree_search import TreeSearch
from forest_shuffle.engine.core import Move, View

_SAPLING_RELUCTANCE = 6  # points, for a bot with no foresight


class Searcher:
    def __init__(self, settings: Mapping[str, Any], seed: int) -> None:
        self.stop = threading.Event()
        self.last_search = Effort()
        self._busy = threading.Lock()
        self._settings = settings
        self._seeds = random.Random(seed)
        self._scouts = [] if settings["evaluator"] == "rollout" else scouts_for(settings)
        self._plan: Plan | None = None
        self._budget = Limits.of(settings, self.stop)
        self._seconds_left = self._budget.seconds

    def choose(self, view: View) -> Move:
        with self._busy:  # its scouts work without the GIL, so two callers must not share them
            return self._choose(view)

    def _choose(self, view: View) -> Move:
        start = time.perf_counter()
        forced = only_choice(view)
        if starts_turn(view):
            self._seconds_left = self._budget.seconds
        move = (self._plan and self._plan.follow(view)) or forced or self._search(view, start)
        self._seconds_left = max(self._seconds_left - (time.perf_counter() - start), 0)
        return move

    def _search(self, view: View, start: float) -> Move:
        if self._scouts and not self._budget.iterations:
            lines = find_lines(self._scouts[0], view, (), self._settings["beam"])
            return self._begin(view, max(lines, key=self._appeal).moves)
        limits = Limits(self._budget.iterations, self._seconds_left, self.stop)
        timed = math.isfinite(limits.seconds)
        search = self._new_search(view, limits)
        first = limits.part(self._settings["first_share"]) if timed else limits
        search.run(first.less(0, time.perf_counter() - start))
        line = search.best_line()
        # The rest of the turn's time is kept for a later decision, unless the best line leaves none.
        if timed and ends_turn(view, line):
            search.run(limits.less(0, time.perf_counter() - start))
            line = search.best_line()
        self.last_search = search.effort
        # A tree's later moves rest on few visits, so they are searched afresh when that takes nothing from this one.
        return self._begin(view, line if timed or self._scouts else line[:1])

    def _appeal(self, line: Candidate) -> float:
        """Short sight alone would bury good cards as saplings for a point or two, which no learner does."""
        reluctance = _SAPLING_RELUCTANCE * max(1 - float(self._settings["foresight"]), 0)
        return line.merit - reluctance * (line.moves[0].kind == "sapling")

    def _begin(self, view: View, line: tuple[Move, ...]) -> Move:
        self._plan = Plan(view, line)
        self._plan.follow(view)
        return line[0]

    def _new_search(self, view: View, limits: Limits) -> PairedSearch | TreeSearch:
        seed = self._seeds.getrandbits(60)
        if self._scouts:
            return PairedSearch(view, self._scouts, self._settings, limits, seed)
        return TreeSearch(view, lambda thread: RolloutEvaluator(~(seed + thread)), self._settings, limits, seed)
