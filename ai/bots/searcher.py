"""The searching bot: it spends its budget over a turn's decisions, and follows the line that it found."""

from __future__ import annotations

import math
import random
import threading
import time
from collections.abc import Mapping
from typing import Any

from forest_shuffle.ai.search.evaluators import RolloutEvaluator
from forest_shuffle.ai.search.limits import Effort, Limits
from forest_shuffle.ai.search.plans import Plan, ends_turn, only_choice, starts_turn
from forest_shuffle.ai.search.tree_search import TreeSearch
from forest_shuffle.engine.core import Move, View


class Searcher:
    def __init__(self, settings: Mapping[str, Any], seed: int) -> None:
        self.stop = threading.Event()
        self.last_search = Effort()
        self._settings = settings
        self._seeds = random.Random(seed)
        self._plan: Plan | None = None
        self._turn_seconds = math.inf if settings.get("ms") is None else settings["ms"] / 1000
        self._seconds_left = self._turn_seconds

    def choose(self, view: View) -> Move:
        start = time.perf_counter()
        forced = only_choice(view)
        if starts_turn(view):
            self._seconds_left = self._turn_seconds
        move = (self._plan and self._plan.follow(view)) or forced or self._search(view, start)
        self._seconds_left = max(self._seconds_left - (time.perf_counter() - start), 0)
        return move

    def _search(self, view: View, start: float) -> Move:
        timed = self._turn_seconds < math.inf
        limits = Limits(math.inf if timed else self._settings["iterations"], self._seconds_left, self.stop)
        seed = self._seeds.getrandbits(60)
        search = TreeSearch(view, lambda thread: RolloutEvaluator(~(seed + thread)), self._settings, limits, seed)
        search.run(limits.part(self._settings["first_share"]) if timed else limits)
        line = search.best_line()
        # The rest of the turn's time is kept for a later decision, unless the best line leaves none.
        if timed and ends_turn(view, line):
            search.run(limits.less(0, time.perf_counter() - start))
            line = search.best_line()
        self.last_search = search.effort
        self._plan = Plan(view, line if timed else line[:1])
        self._plan.follow(view)
        return line[0]
