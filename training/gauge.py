"""Measuring a checkpoint, and the gate that it must pass to become the best.

Its deals come from the match's seeds, which self-play never draws from.
"""

from __future__ import annotations

import itertools
import math
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.arena.conditions import TIMEOUT
from forest_shuffle.arena.entrants import Entrant, RefereeWeights, Registry
from forest_shuffle.arena.games import Outcome, Series
from forest_shuffle.arena.runner import Resources, Runner
from forest_shuffle.arena.schedule import Schedule
from forest_shuffle.arena.statistics import Sample, mean_estimate
from forest_shuffle.training.folder import Standing
from forest_shuffle.training.settings import Recipe, TableKind

EARLIER_BEST = "earlier best"
_YARDSTICKS = {"greedy": ("greedy", 20), "rollouts": ("ismcts:evaluator=rollout,iterations=100", 4)}  # and deals
_WORSE, _BETTER = -0.5, 1.0  # the gate's two hypotheses, in points
_SURE = math.log(19)  # both error rates are 0.05
_FEWEST_DEALS = 12  # from which their spread is trusted


class Verdict(NamedTuple):
    against: dict[str, Standing]
    passed: bool


def gate(gains: Sample) -> bool | None:
    """Wald's sequential test on the gain of each deal. None while it is open."""
    if gains.count < _FEWEST_DEALS:
        return None
    variance = max(gains.scatter / (gains.count - 1), 1e-9)
    ratio = gains.count * (_BETTER - _WORSE) * (gains.mean - (_BETTER + _WORSE) / 2) / variance
    return None if abs(ratio) < _SURE else ratio > 0


class _Record:
    """The first bot's results, deal by deal."""

    def __init__(self) -> None:
        self.leads, self._wins, self._games = Sample(), Sample(), 0

    def add(self, deal: Sequence[Outcome], less: float = 0) -> None:
        self.leads.add(_lead(deal) - less)
        self._wins.add(statistics.fmean(_win(game) for game in deal))
        self._games += len(deal)

    def standing(self) -> Standing:
        lead, _, high = mean_estimate(self.leads)
        return Standing(self._games, self._wins.mean, self.leads.mean, high - lead if high and lead else None)


def _lead(deal: Sequence[Outcome]) -> float:
    """Beside the table's mean lead, so that equal bots make 0 at any table. Luck that was measured is taken off."""
    total = 0.0
    for game in deal:
        best, second = sorted(game.scores, reverse=True)[:2]
        leads: list[float] = [score - (second if score == best else best) for score in game.scores]
        if game.luck:
            leads = [lead - luck for lead, luck in zip(leads, game.luck.leads, strict=True)]
        total += leads[game.bots.index(0)] - statistics.fmean(leads)
    return total / len(deal)


def _win(game: Outcome) -> float:
    return (game.scores[game.bots.index(0)] == max(game.scores)) / game.scores.count(max(game.scores))


def in_proportion(shares: Mapping[TableKind, float]) -> Iterator[TableKind]:
    """Without end, each time the table that is furthest behind its share."""
    owed = dict.fromkeys(shares, 0.0)
    while True:
        owed = {table: owed[table] + share for table, share in shares.items()}
        table = max(owed, key=owed.__getitem__)
        owed[table] -= 1
        yield table


class Gauge:
    """For one checkpoint, which also referees its games."""

    def __init__(self, weights: Path, recipe: Recipe, resources: Resources) -> None:
        self._weights, self._recipe, self._resources, self._registry = weights, recipe, resources, Registry()
        self._new = self._net(weights)

    def yardsticks(self, share: float) -> dict[str, Standing]:
        """`share` scales the number of games, so that a short run is not spent on measuring."""
        recipe, records = self._recipe, {name: _Record() for name in _YARDSTICKS}
        schedule = Schedule(2, recipe.players, recipe.expansions, seed=1)
        series = []
        for name, (spec, deals) in _YARDSTICKS.items():
            games = range(schedule.games_per_deal * math.ceil(deals * share))
            rival = self._registry.enter(name, parse_spec(spec))
            series.append(Series(name, schedule, (self._new, rival), games, TIMEOUT))
        for deal in self._deals(iter(series), None):
            records[deal[0].series].add(deal)
        return {name: record.standing() for name, record in records.items()}

    def challenge(self, best: Path, frozen: Path | None, seconds: float) -> Verdict:
        """At all the run's tables. An exploiter and the best so far each meet the frozen network on the same deals."""
        holder, until = self._net(best), time.monotonic() + seconds
        pairs = [(it, self._net(frozen)) for it in (self._new, holder)] if frozen else [(self._new, holder)]
        deals = self._deals(self._series(pairs), RefereeWeights.read(self._weights))
        gains, over_frozen, passed = _Record(), _Record(), None
        for deal in deals:
            gains.add(deal, _lead(next(deals)) if frozen else 0)
            over_frozen.add(deal)
            passed = gate(gains.leads)
            if passed is not None or (time.monotonic() > until and gains.leads.count >= _FEWEST_DEALS):
                break
        against = {EARLIER_BEST: gains.standing()} | ({"frozen": over_frozen.standing()} if frozen else {})
        return Verdict(against, bool(passed))

    def _series(self, pairs: list[tuple[Entrant, Entrant]]) -> Iterator[Series]:
        for number, (players, expansions) in enumerate(in_proportion(self._recipe.tables())):
            schedule = Schedule(2, players, expansions, self._recipe.seed or 0, deals=self._weights.name)
            for pair in pairs:
                yield Series("gate", schedule, pair, range(number * players, (number + 1) * players), TIMEOUT)

    def _deals(self, series: Iterator[Series], referee: RefereeWeights | None) -> Iterator[list[Outcome]]:
        with Runner(self._resources, self._registry.files, None, referee) as runner:
            outcomes = runner.outcomes(series, lambda: None)
            for first in outcomes:
                yield [first, *itertools.islice(outcomes, len(first.bots) - 1)]

    def _net(self, weights: Path) -> Entrant:
        return self._registry.enter(weights.name, parse_spec("net").changed({"weights": str(weights)}))
