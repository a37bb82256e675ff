"""The search for a learned evaluator: sequential halving among whole lines, all tried on the same worlds."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from forest_shuffle.ai.search.candidates import Candidate
from forest_shuffle.ai.search.limits import Effort, Limits, run_threads
from forest_shuffle.ai.search.lines import find_lines
from forest_shuffle.ai.search.lookahead import Scout
from forest_shuffle.ai.search.trials import MOST_LINES, Trials
from forest_shuffle.engine.core import Move, View
from forest_shuffle.engine.errors import ForestShuffleError

_VARIANTS = 3  # lines that may begin with the same card, so that its payments do not crowd out other plays
_FINALISTS = 2
_SPREAD = 8.0  # points by which two lines differ on one world, assumed while there are too few to tell


@dataclass(frozen=True)
class Line:
    """A way to go on, up to the end of the turn or the first move that takes a card off the deck.

    `uncertainty` is the standard error, in points, of the difference between its lead and the best line's.
    """

    moves: tuple[Move, ...]
    lead: float
    win_probability: float
    uncertainty: float


class _Tally(NamedTuple):
    worlds: float
    merit: float
    lead: float
    win: float
    squares: float


class PairedSearch:
    def __init__(
        self,
        view: View,
        scouts: Sequence[Scout],
        settings: Mapping[str, Any],
        limits: Limits,
        seed: int,
        wanted: int = 1,
        include: Sequence[Sequence[Move | str]] = (),
    ) -> None:
        """The best `wanted` lines and the included ones stay in the race to its end."""
        included = {line.outcome: line for line in (find_lines(scouts[0], view, start, 4)[0] for start in include)}
        found = find_lines(scouts[0], view, (), max(settings["beam"], 2 * wanted)) if wanted else []
        shortlist = _shortlist(found, settings, wanted) if limits.iterations else found[:wanted]
        self._lines = [*included.values(), *(line for line in shortlist if line.outcome not in included)]
        if len(self._lines) > MOST_LINES:
            raise ForestShuffleError(f"at most {MOST_LINES} lines can be compared at once")
        self._included, self._wanted = len(included), wanted
        self._entrants = list(range(len(self._lines)))
        self._iterations = 0
        horizon = settings["horizon"] or _horizon_for(limits, len(scouts), view.players)
        self._trust = settings["trust"] * horizon
        moves = [line.moves for line in self._lines]
        self._trials = [
            Trials(view, scout, moves, horizon, settings["win_points"], seed + thread)
            for thread, scout in enumerate(scouts if limits.iterations else ())
        ]

    @property
    def effort(self) -> Effort:
        return Effort(self._iterations, len(self._lines))

    def run(self, limits: Limits) -> None:
        last = max(self._wanted, _FINALISTS)
        stages = 1 + max(math.ceil(math.log2(len(self._entrants) / last)), 0)
        for left in range(stages if self._trials else 0, 0, -1):
            if not limits.seconds:
                return
            start, entrants, share = time.perf_counter(), self._entrants, limits.part(1 / left)
            worlds = share.iterations / len(entrants)
            tried = len(entrants) * run_threads(self._try_worlds, len(self._trials), worlds, share)
            self._iterations += tried
            limits = limits.less(tried, time.perf_counter() - start)
            if left > 1:
                kept = self._ranked(entrants)[: max((len(entrants) + 1) // 2, last)]
                self._entrants = [index for index in entrants if index in kept or index < self._included]

    def best_line(self) -> tuple[Move, ...]:
        return self._lines[self._ranked(self._entrants)[0]].moves

    def lines(self) -> list[Line]:
        ranked = self._ranked(self._entrants)
        chosen = [index for rank, index in enumerate(ranked) if rank < self._wanted or index < self._included]
        return [self._line(index, ranked[0]) for index in chosen]

    def _try_worlds(self, thread: int, worlds: int) -> None:
        self._trials[thread].run(self._entrants, worlds)

    def _tally(self, line: int, beside: int) -> _Tally:
        parts = [trials.tally(line, beside) for trials in self._trials]
        return _Tally(*map(sum, zip((0,) * len(_Tally._fields), *parts, strict=True)))

    def _blend(self, first_opinion: float, total: float, worlds: float) -> float:
        """The evaluator's first opinion counts as some worlds."""
        return float((total + self._trust * first_opinion) / (worlds + self._trust)) if worlds else first_opinion

    def _ranked(self, entrants: list[int]) -> list[int]:
        def merit(index: int) -> float:
            tally = self._tally(index, index)
            return self._blend(self._lines[index].merit, tally.merit, tally.worlds)

        return sorted(entrants, key=merit, reverse=True) if self._iterations else self._by_first_opinion(entrants)

    def _by_first_opinion(self, entrants: list[int]) -> list[int]:
        return sorted(entrants, key=lambda index: self._lines[index].merit, reverse=True)

    def _line(self, index: int, best: int) -> Line:
        line, own, top = self._lines[index], self._tally(index, best), self._tally(best, index)
        scatter = max(own.squares - (own.lead - top.lead) ** 2 / max(own.worlds, 1), 0)
        variance = (scatter + _SPREAD**2) / max(own.worlds, 1)
        uncertainty = 0.0 if index == best else math.sqrt(variance / max(own.worlds + self._trust, 1))
        win = self._blend(line.win, own.win, own.worlds)
        return Line(line.moves, self._blend(line.lead, own.lead, own.worlds), win, uncertainty)


def _shortlist(found: list[Candidate], settings: Mapping[str, Any], wanted: int) -> list[Candidate]:
    """The best few, of several kinds, and none that the evaluator thinks hopeless."""
    needed = max(wanted, _FINALISTS)
    variants: Counter[object] = Counter()
    kept: list[Candidate] = []
    for line in found:
        first = line.moves[0]
        variants[kind := (first.kind, first.card, first.side)] += 1
        if len(kept) >= needed and (
            len(kept) >= settings["candidates"] or line.lead < found[0].lead - settings["window"]
        ):
            break
        if variants[kind] <= _VARIANTS:
            kept.append(line)
    return kept


def _horizon_for(limits: Limits, threads: int, players: int) -> int:
    """Looking further corrects more of the evaluator's error but lets in more luck, so it takes a larger budget.

    One round finds most of that error. With two players, a second pays from about a third of a second on.
    """
    if math.isinf(limits.seconds):
        return max(1, min(round((limits.iterations / 800) ** 0.5), 6))
    return max(1, min(round((20 * limits.seconds * threads / players) ** (1 / 3)), 6))
