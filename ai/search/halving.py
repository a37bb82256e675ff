"""Sequential halving among whole lines, all tried on the same worlds."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any

from forest_shuffle.ai.search.candidates import Line, Twig
from forest_shuffle.ai.search.core import MOST_LINES, Estimates, Playout, Rollout, Trials, find_lines
from forest_shuffle.ai.search.judges import Judges, win_points_at
from forest_shuffle.ai.search.limits import Effort, Limits, run_threads
from forest_shuffle.ai.search.shortlist import FINALISTS, endgame_lines, finished, shortlist
from forest_shuffle.engine.core import Move, View
from forest_shuffle.engine.errors import ForestShuffleError

_DEEPENING_WORLDS = 30  # worlds before a third round is played; four times as many before a fourth, and so on
_COUNTED_DEEPENING_WORLDS = 80  # the same for `iterations`, each of which should stay cheap
_LEAST_GAIN = 0.01  # points that a line must be expected to gain over the best, to be worth more worlds
_FEWEST_WORLDS = 20  # before that is asked
_LOOKS, _SHORTEST_LOOK = 4, 0.005  # a timed stage asks it up to so often, and at most once in so many seconds


class HalvingSearch:
    def __init__(
        self,
        view: View,
        judges: Judges,
        settings: Mapping[str, Any],
        limits: Limits,
        seed: int,
        wanted: int = 1,
        include: Sequence[Sequence[Move | str]] = (),
    ) -> None:
        """The best `wanted` lines and the included ones stay in the race to its end."""
        scorer, searches = judges.scorers[0], limits.iterations > 0
        included = {line.outcome: line for line in (finished(scorer, view, start) for start in include)}
        if len(included) + wanted > MOST_LINES:
            raise ForestShuffleError(f"at most {MOST_LINES} lines can be compared at once")
        sure, found = None, []
        if wanted and searches:
            sure, richest = endgame_lines(scorer, view, limits)
            sure = sure if settings["win_points"] else None
            found = [*filter(None, [sure]), *richest, *shortlist(scorer, view, settings, wanted)]
        elif wanted:
            found = find_lines(scorer, view, (), max(settings["beam"], 2 * wanted))[:wanted]
        lines = dict(included)
        for line in found:
            if len(lines) < MOST_LINES:
                lines.setdefault(line.outcome, line)
        self._lines, self._seat = list(lines.values()), view.seat
        self._sure = list(lines).index(sure.outcome) if sure else None
        self._included, self._wanted = len(included), wanted
        self._entrants = list(range(len(self._lines)))
        self._left_with: dict[int, float] = {}  # the lead of each line that has dropped out
        self._iterations, self._lanes = 0, judges.lanes
        self._trust = 0 if settings["evaluator"] == "rollout" else settings["trust"]  # points so far are no prior
        self._win_points = win_points_at(view, settings)
        players: Sequence[Rollout | Playout] = (judges.rollouts or judges.playouts(seed)) if searches else []
        deepening = _DEEPENING_WORLDS if "ms" in settings else _COUNTED_DEEPENING_WORLDS
        self._trials = [
            Trials(view, player, self._lines, settings["horizon"], deepening / len(players), seed + thread)
            for thread, player in enumerate(players)
        ]

    @property
    def effort(self) -> Effort:
        return Effort(self._iterations, len(self._lines))

    def run(self, limits: Limits, may_stop: bool = False) -> None:
        """With `may_stop`, it returns early once the choice is clear or makes no difference."""
        if not self._trials or (may_stop and self._sure is not None):
            return
        last = max(self._wanted, FINALISTS)
        fewest = 1 if may_stop else last
        for left in range(1 + max(math.ceil(math.log2(len(self._entrants) / last)), 0), 0, -1):
            start, before, stage = time.perf_counter(), self._iterations, limits.part(1 / left)
            half = max((len(self._entrants) + 1) // 2, last)
            looks = max(int(min(stage.seconds / _SHORTEST_LOOK, _LOOKS)), 1) if may_stop else 1
            for look in range(looks, 0, -1):
                rest = stage.less(0, time.perf_counter() - start)
                if not limits.seconds or (may_stop and len(self._entrants) == 1):
                    return
                self._try(rest.part(1 / look))
                if look > 1 or left > 1:
                    self._narrow(fewest, len(self._entrants) if look > 1 else half)
            limits = limits.less(self._iterations - before, time.perf_counter() - start)

    def best_line(self) -> tuple[Move, ...]:
        return self._lines[self._ranked(self._estimates())[0]].moves

    def lines(self) -> list[Line]:
        estimates = self._estimates()
        ranked, lines = self._ranked(estimates), []
        for rank, index in enumerate(ranked):
            if rank < self._wanted or index < self._included:
                lead, win = estimates.value(index)
                win = 1.0 if index == self._sure else min(max(win, 0), 1)
                uncertainty = estimates.uncertainty(index, ranked[0])
                lines.append(Line(self._lines[index].moves, lead, win, uncertainty, estimates.worlds(index)))
        return lines

    def top(self) -> list[Twig]:
        """Its tree is a root with all the lines. One that dropped out has the lead that it had then."""
        estimates = self._estimates()
        leads = {index: estimates.value(index)[0] for index in self._ranked(estimates)}
        leads |= reversed(self._left_with.items())
        worlds = max(map(estimates.worlds, leads))
        return [Twig(0, self._seat, self._lines[it].moves, estimates.worlds(it), worlds, leads[it]) for it in leads]

    def _try(self, limits: Limits) -> None:
        entrants, trials, lanes = self._entrants, self._trials, self._lanes

        def work(thread: int, count: int) -> None:
            lanes[thread].run(trials[thread], entrants, count) if lanes else trials[thread].run(entrants, count)

        stride = lanes[0].WIDTH if lanes else 0
        worlds = run_threads(work, len(trials), limits.iterations / len(entrants), limits, stride)
        self._iterations += len(entrants) * worlds

    def _narrow(self, fewest: int, most: int) -> None:
        estimates = self._estimates()
        ranked = self._ranked(estimates)
        kept = [*ranked[:fewest], *(it for it in ranked[fewest:] if self._may_gain(estimates, it, ranked[0]))][:most]
        dropped = [index for index in reversed(ranked) if index not in kept and index >= self._included]
        self._left_with |= {index: estimates.value(index)[0] for index in dropped}
        self._entrants = [index for index in self._entrants if index not in dropped]

    def _may_gain(self, estimates: Estimates, index: int, best: int) -> bool:
        """By its expected improvement, if the gap has a normal error."""
        if estimates.worlds(index) < _FEWEST_WORLDS:
            return True
        gap, normal = self._merit(estimates, best) - self._merit(estimates, index), NormalDist()
        doubt = estimates.doubt(index, best, self._win_points) + 1e-9
        return doubt * normal.pdf(gap / doubt) - gap * normal.cdf(-gap / doubt) > _LEAST_GAIN

    def _estimates(self) -> Estimates:
        return Estimates(self._lines, self._entrants, self._trials, self._trust)

    def _merit(self, estimates: Estimates, index: int) -> float:
        lead, win = estimates.value(index)
        return lead + self._win_points * win

    def _ranked(self, estimates: Estimates) -> list[int]:
        return sorted(self._entrants, key=lambda it: (it != self._sure, -self._merit(estimates, it)))
