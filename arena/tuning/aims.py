"""What a tuning run aims at, and what one game tells of it."""

from __future__ import annotations

from collections.abc import Sequence

from forest_shuffle.arena.games import Outcome
from forest_shuffle.arena.standings import wins_of
from forest_shuffle.engine.leads import lead_of

LEAD, WINS = "lead", "wins"
FORFEIT_LEAD = 200  # points that a forfeit counts as, about the gap between a fair bot and a hopeless one


def plain_lead(outcome: Outcome) -> float:
    """The first bot's."""
    seat = outcome.bots.index(0)
    if outcome.forfeit:
        return -FORFEIT_LEAD if outcome.forfeit.seat == seat else FORFEIT_LEAD
    return lead_of(outcome.scores, seat)


def advantage(outcome: Outcome, aim: str) -> float:
    """The first bot's lead in points, or its wins in 100 games, less the table's mean and less any measured luck.

    So a bot that meets itself expects 0 at any table, although with three seats it seldom leads.
    """
    seat, luck = outcome.bots.index(0), outcome.luck
    if aim == WINS:
        return 100 * (_above_mean(wins_of(outcome), seat) - (luck.wins[seat] if luck else 0))
    leads = [lead_of(outcome.scores, it) for it in range(len(outcome.bots))]
    result = plain_lead(outcome) if outcome.forfeit else _above_mean(leads, seat)
    return result - (_above_mean(luck.leads, seat) if luck else 0)


def _above_mean(values: Sequence[float], seat: int) -> float:
    return values[seat] - sum(values) / len(values)
