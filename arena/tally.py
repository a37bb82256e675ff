"""The running sums of a match, in constant memory, and the result that they give."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from forest_shuffle.arena.games import Outcome
from forest_shuffle.arena.schedule import Schedule
from forest_shuffle.arena.statistics import Estimate, elo_estimate, mean_estimate

_REASONS_KEPT = 10  # for each bot; the log has them all


@dataclass(frozen=True)
class BotResult:
    """Means are for one seat in one game. Scores and leads leave out the games that somebody forfeited."""

    spec: str
    full_spec: str
    weights_hash: str | None
    code_hash: str | None
    win_rate: float | None
    mean_score: float | None
    lead: float | None
    lead_low: float | None
    lead_high: float | None
    elo: float | None
    elo_low: float | None
    elo_high: float | None
    seconds_per_game: float | None
    forfeits: int
    forfeit_reasons: dict[str, int]
    ahead_of: list[float | None]  # how often it finished ahead of each bot


def lead_of(scores: Sequence[int], seat: int) -> int:
    return scores[seat] - max(score for other, score in enumerate(scores) if other != seat)


@dataclass
class _Sums:
    seats: int = 0
    wins: float = 0.0
    seconds: float = 0.0
    scored_seats: int = 0
    score: int = 0
    lead_deals: int = 0
    lead: float = 0.0  # of each deal's mean
    lead_squares: float = 0.0
    forfeits: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    against_last: Counter[float] = field(default_factory=Counter)  # deals by their score


class Tally:
    """Takes a schedule's outcomes in order. A deal counts once all its games are in."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self.deals = 0
        self._open: list[Outcome] = []
        self._sums = [_Sums() for _ in range(schedule.bots)]
        self._ahead = [[0.0] * schedule.bots for _ in range(schedule.bots)]
        self._products = [[0.0] * schedule.bots for _ in range(schedule.bots)]

    @property
    def games(self) -> int:
        return self.deals * self.schedule.games_per_deal

    @property
    def counts(self) -> Counter[float]:
        """The deals, by the first bot's score against the last."""
        return self._sums[0].against_last

    def add(self, outcome: Outcome) -> bool:
        """Whether this ended a deal."""
        self._open.append(outcome)
        if len(self._open) < self.schedule.games_per_deal:
            return False
        self._count_deal(self._open)
        self._open = []
        return True

    def ratings(self) -> list[Estimate]:
        ratings = [elo_estimate(sums.against_last) for sums in self._sums[:-1]]
        if len(ratings) > 1 and self.deals:
            from forest_shuffle.arena.ratings import fit_ratings

            for bot, fitted in fit_ratings(self._ahead, self._products, self.deals).items():
                direct = ratings[bot]
                ratings[bot] = fitted if fitted.low is not None else _widened(direct, fitted.value or 0.0)
        return [*ratings, Estimate(0.0, 0.0, 0.0)]

    def results(self, descriptions: Sequence[Mapping[str, Any]]) -> list[BotResult]:
        """`descriptions` are those of the entrants."""
        return [self._result(bot, descriptions[bot], rating) for bot, rating in enumerate(self.ratings())]

    def _result(self, bot: int, description: Mapping[str, Any], rating: Estimate) -> BotResult:
        sums, ahead = self._sums[bot], self._ahead
        return BotResult(
            str(description["spec"]),
            str(description["full_spec"]),
            description["weights_hash"] and str(description["weights_hash"]),
            description["code_hash"] and str(description["code_hash"]),
            _ratio(sums.wins, sums.seats),
            _ratio(sums.score, sums.scored_seats),
            *mean_estimate(sums.lead_deals, sums.lead, sums.lead_squares),
            *rating,
            _ratio(sums.seconds, sums.seats),
            sums.forfeits,
            dict(sums.reasons),
            [_ratio(ahead[bot][rival], ahead[bot][rival] + ahead[rival][bot]) for rival in range(len(ahead))],
        )

    def _count_deal(self, outcomes: list[Outcome]) -> None:
        bots = range(self.schedule.bots)
        ahead = [[0.0] * len(bots) for _ in bots]
        leads: list[list[int]] = [[] for _ in bots]
        for outcome in outcomes:
            self._count_game(outcome, ahead, leads)
        totals = [sum(row) for row in ahead]
        for bot, sums in enumerate(self._sums):
            for rival in bots:
                self._ahead[bot][rival] += ahead[bot][rival]
                self._products[bot][rival] += totals[bot] * totals[rival]
            if met := ahead[bot][-1] + ahead[-1][bot]:
                sums.against_last[ahead[bot][-1] / met] += 1
            if leads[bot]:
                lead = sum(leads[bot]) / len(leads[bot])
                sums.lead_deals += 1
                sums.lead += lead
                sums.lead_squares += lead * lead
        self.deals += 1

    def _count_game(self, outcome: Outcome, ahead: list[list[float]], leads: list[list[int]]) -> None:
        standing: list[float] = list(outcome.scores)
        if outcome.forfeit:
            standing[outcome.forfeit.seat] = -math.inf
            self._count_forfeit(self._sums[outcome.bots[outcome.forfeit.seat]], outcome.forfeit.reason)
        best = max(standing)
        for seat, bot in enumerate(outcome.bots):
            sums = self._sums[bot]
            sums.seats += 1
            sums.seconds += outcome.seconds[seat]
            if standing[seat] == best:
                sums.wins += 1 / standing.count(best)
            if not outcome.forfeit:
                sums.scored_seats += 1
                sums.score += outcome.scores[seat]
                leads[bot].append(lead_of(outcome.scores, seat))
        for (bot, own), (rival, theirs) in itertools.permutations(zip(outcome.bots, standing, strict=True), 2):
            if bot != rival and own >= theirs:
                ahead[bot][rival] += 1.0 if own > theirs else 0.5

    @staticmethod
    def _count_forfeit(sums: _Sums, reason: str) -> None:
        sums.forfeits += 1
        sums.reasons[reason if reason in sums.reasons or len(sums.reasons) < _REASONS_KEPT else "other reasons"] += 1


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _widened(direct: Estimate, elo: float) -> Estimate:
    """Too few deals for the fit to know its error: the interval of the direct comparisons stands in."""
    low, high = direct.low, direct.high
    return Estimate(elo, None if low is None else min(low, elo), None if high is None else max(high, elo))
