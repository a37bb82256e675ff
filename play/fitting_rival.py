"""The adaptive opponent: its rating is the one that a person's results so far have earned."""

from __future__ import annotations

from collections.abc import Iterable
from statistics import fmean

from forest_shuffle.ai.bots.ladder import rungs, within_ladder
from forest_shuffle.play.seats import ADAPTIVE, chosen_rating
from forest_shuffle.storage.past_games import PastGame, past_games
from forest_shuffle.storage.saves import SavedGame

_START = 1000
_FIRST_K, _LEAST_K = 260, 70  # Elo's K: large at first, so that a few games find the level


def with_fitted_rivals(saved: SavedGame) -> list[str | None]:
    """A rating is fixed once, so that a resumed game has the same rival."""
    if ADAPTIVE not in saved.bots:
        return saved.bots
    name = saved.names[saved.bots.index(None)] if None in saved.bots else None
    fitted = f"{ADAPTIVE}:rating={earned_rating(reversed([*past_games()]), name)}"
    return [fitted if bot == ADAPTIVE else bot for bot in saved.bots]


def earned_rating(games: Iterable[PastGame], name: str | None) -> int:
    """By Elo's rule, over that person's finished games against bots of known strength. The oldest come first."""
    rating, played, levels = _START, 0, {rung.bot: rung.rating for rung in rungs()}
    for past in games:
        if not (saved := past.saved) or not past.is_over or saved.from_table or saved.bots.count(None) != 1:
            continue
        seat = saved.bots.index(None)
        surprises = [
            (past.scores[seat] > score) + (past.scores[seat] == score) / 2 - 1 / (1 + 10 ** ((theirs - rating) / 400))
            for bot, score in zip(saved.bots, past.scores, strict=True)
            if bot and (theirs := levels.get(bot) or chosen_rating(bot))
        ]
        if surprises and saved.names[seat] == name:
            played += 1
            rating = within_ladder(rating + max(_FIRST_K / played**0.5, _LEAST_K) * fmean(surprises))
    return round(rating, -1)
