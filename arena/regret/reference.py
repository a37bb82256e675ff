"""Reference values: plain means over many shared worlds, with no trust in the network's prior."""

from __future__ import annotations

import math
import threading
from collections import defaultdict
from collections.abc import Sequence

from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.ai.search.candidates import Candidate
from forest_shuffle.ai.search.core import Estimates, Rollout, Trials, find_lines
from forest_shuffle.ai.search.judges import scorer_for
from forest_shuffle.ai.search.limits import Limits, run_threads
from forest_shuffle.arena.regret.suite import ValuedLine
from forest_shuffle.engine.core import Move, View

_WIDEST_BEAM = 32
_HEATS = ((1000, 0.2), (8, 0.3), (3, 0.5))  # the lines that go on, and their share of the rollouts


class Reference:
    """For one position, on one thread. Setting `stop` makes it raise KeyboardInterrupt."""

    def __init__(self, view: View, horizon: int, seed: int, stop: threading.Event) -> None:
        self._view, self._horizon, self._seed, self._stop = view, horizon, seed, stop
        self._scorer = scorer_for(parse_spec("best").settings)

    def lines_from(self, start: Sequence[Move] = ()) -> list[Candidate]:
        """Best first, as the network has them."""
        return find_lines(self._scorer, self._view, start, _WIDEST_BEAM)

    def leads(self, lines: Sequence[Candidate], worlds: int) -> list[float]:
        """Each call meets fresh worlds."""
        self._seed += 1
        trials = Trials(self._view, Rollout(self._scorer), lines, self._horizon, math.inf, self._seed)
        entrants = range(len(lines))
        run_threads(
            lambda _, count: trials.run(entrants, count), 1, worlds, Limits.of({"iterations": worlds}, self._stop)
        )
        if self._stop.is_set():
            raise KeyboardInterrupt
        estimates = Estimates(lines, entrants, [trials], trust=0)
        return [estimates.value(index)[0] for index in entrants]

    def valued(self, lines: Sequence[Candidate], iterations: int) -> tuple[ValuedLine, ...]:
        """Best first. A line's loss is its mean gap to the best, over all the worlds that the two met together."""
        heats: list[tuple[int, dict[Candidate, float]]] = []
        ranked = list(lines)
        for size, share in _HEATS:
            entrants = ranked[:size]
            worlds = max(round(iterations * share / len(entrants)), 1)
            heats.append((worlds, dict(zip(entrants, self.leads(entrants, worlds), strict=True))))
            ranked = sorted(entrants, key=_losses(heats, entrants[0]).__getitem__)
        losses = _losses(heats, ranked[0])
        return tuple(ValuedLine(line.moves, losses[line]) for line in sorted(lines, key=lambda it: it != ranked[0]))


def _losses(heats: Sequence[tuple[int, dict[Candidate, float]]], best: Candidate) -> dict[Candidate, float]:
    totals: dict[Candidate, float] = defaultdict(float)
    met: dict[Candidate, int] = defaultdict(int)
    for worlds, leads in heats:
        for line, lead in leads.items():
            totals[line] += worlds * (leads[best] - lead)
            met[line] += worlds
    return {line: totals[line] / met[line] for line in totals}
