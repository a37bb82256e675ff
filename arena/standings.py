"""Who led, won and finished ahead in a match's deals: as the games fell, or with their luck taken off."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Sequence

from forest_shuffle.arena import statistics
from forest_shuffle.arena.games import Outcome
from forest_shuffle.arena.statistics import Counts, Estimate, Sample
from forest_shuffle.engine.leads import lead_of


def wins_of(outcome: Outcome) -> list[float]:
    """Each seat's share of the win."""
    ranks = _ranks(outcome)
    best = max(ranks)
    return [1 / ranks.count(best) if it == best else 0.0 for it in ranks]


def _ranks(outcome: Outcome) -> list[float]:
    """The higher, the better. Whoever forfeits is last."""
    ranks: list[float] = list(outcome.scores)
    if outcome.forfeit:
        ranks[outcome.forfeit.seat] = -math.inf
    return ranks


class Standings:
    """The lists go by bot, and a sample has a value for each deal."""

    def __init__(self, bots: int, adjusted: bool) -> None:
        self._adjusted = adjusted
        self.deals = 0
        self.counts: Counter[float] = Counter()  # the deals, by the first bot's score against the last
        self._scores = Sample()  # the same, where it is adjusted
        self.wins = [Sample() for _ in range(bots)]
        self._leads = [Sample() for _ in range(bots)]
        self._stray_luck = [Sample() for _ in range(bots)]  # of the deals in which forfeits left a bot no lead
        self.ahead = [[0.0] * bots for _ in range(bots)]
        self._products = [[0.0] * bots for _ in range(bots)]

    @property
    def scores(self) -> Counts | Sample:
        return self._scores if self._adjusted else self.counts

    def leads(self, bot: int) -> Sample:
        """Forfeited games have no lead. Their luck counts all the same, or bots that forfeit when they are unlucky
        would have only good luck taken off.
        """
        leads, stray = self._leads[bot], self._stray_luck[bot]
        if not leads.count or not stray.count:
            return leads
        total = leads.total - stray.total
        return Sample(leads.count, total, leads.scatter + stray.squares + total * total / leads.count)

    def rating(self, bot: int) -> Estimate:
        if bot == len(self.wins) - 1:
            return Estimate(0.0, 0.0, 0.0)
        if len(self.wins) > 2 and self.deals:
            from forest_shuffle.arena.ratings import rating

            return rating(bot, self.ahead, self._products, self.deals, self._adjusted)
        return (
            statistics.adjusted_elo_estimate(self._scores) if self._adjusted else statistics.elo_estimate(self.counts)
        )

    def smallest_gain(self, deals: int) -> float | None:
        if self._adjusted:
            return statistics.smallest_adjusted_gain(self._scores, deals)
        return statistics.smallest_gain(self.counts, deals)

    def add_deal(self, outcomes: Sequence[Outcome]) -> None:
        self._add_comparisons(outcomes)
        self._add_results(outcomes)
        self.deals += 1

    def _add_comparisons(self, outcomes: Sequence[Outcome]) -> None:
        bots = range(len(self.wins))
        ahead = [[0.0] * len(bots) for _ in bots]
        for outcome in outcomes:
            ranks, luck = _ranks(outcome), outcome.luck if self._adjusted else None
            for (seat, bot), (other, rival) in itertools.permutations(enumerate(outcome.bots), 2):
                if bot != rival:
                    result = 0.5 if ranks[seat] == ranks[other] else float(ranks[seat] > ranks[other])
                    ahead[bot][rival] += result - luck.ahead[seat][other] if luck else result
        totals = [sum(row) for row in ahead]
        for bot, rival in itertools.product(bots, bots):
            self.ahead[bot][rival] += ahead[bot][rival]
            self._products[bot][rival] += totals[bot] * totals[rival]
        score = ahead[0][-1] / (ahead[0][-1] + ahead[-1][0])
        if self._adjusted:
            self._scores.add(score)
        else:
            self.counts[score] += 1

    def _add_results(self, outcomes: Sequence[Outcome]) -> None:
        wins, leads, lucks = ([Sample() for _ in self.wins] for _ in range(3))
        for outcome in outcomes:
            luck = outcome.luck if self._adjusted else None
            for seat, (bot, win) in enumerate(zip(outcome.bots, wins_of(outcome), strict=True)):
                wins[bot].add(win - luck.wins[seat] if luck else win)
                if luck:
                    lucks[bot].add(luck.leads[seat])
                if not outcome.forfeit:
                    leads[bot].add(lead_of(outcome.scores, seat))
        for bot, (won, led, lucky) in enumerate(zip(wins, leads, lucks, strict=True)):
            self.wins[bot].add(won.mean)
            if led.count:
                self._leads[bot].add(led.mean - (lucky.mean if lucky.count else 0))
            elif lucky.count:
                self._stray_luck[bot].add(lucky.mean)
