"""What the bots that think in whole lines share: they follow the line that they found, and search only without one."""

from __future__ import annotations

import math
import random
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from forest_shuffle.ai.search.candidates import Twig
from forest_shuffle.ai.search.core import Plan, only_choice, starts_turn
from forest_shuffle.ai.search.limits import Effort, Limits
from forest_shuffle.engine.core import Move, View, preview


class PlanningBot(ABC):
    def __init__(self, settings: Mapping[str, Any], seed: int) -> None:
        self.stop = threading.Event()
        self.last_search = Effort()
        self.considered: list[Twig] | None = None  # if it is given a list, it adds the lines of each search
        self._busy = threading.Lock()
        self._settings = settings
        self._seeds = random.Random(seed)
        self._plan: Plan | None = None
        budget = Limits.of(settings, self.stop)
        self._iterations, self._turn_seconds = budget.iterations, budget.seconds
        self._seconds_left = budget.seconds

    def choose(self, view: View) -> Move:
        with self._busy:  # a search works without the GIL, so two callers must not share its tables
            start = time.perf_counter()
            forced = only_choice(view)
            if starts_turn(view):
                self._begin_turn()
            move = (self._plan and self._plan.follow(view)) or forced or self._begin_plan(view, start)
            self._seconds_left = max(self._seconds_left - (time.perf_counter() - start), 0)
            return move

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("stop", "_busy")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, stop=threading.Event(), _busy=threading.Lock())

    @abstractmethod
    def _find_line(self, view: View, start: float) -> tuple[Move, ...]:
        """`start` is when the bot was asked, by `time.perf_counter`."""

    def _begin_turn(self) -> None:
        self._seconds_left = self._turn_seconds

    def _by_softmax(self, merits: Mapping[tuple[Move, ...], float]) -> tuple[Move, ...]:
        best, temperature = max(merits.values()), self._settings["temperature"]
        return self._seeds.choices(list(merits), [math.exp((it - best) / temperature) for it in merits.values()])[0]

    def _begin_plan(self, view: View, start: float) -> Move:
        line = self._find_line(view, start)
        self._plan = Plan(preview(view, line[:1]), line[1:]) if len(line) > 1 else None
        return line[0]
