"""Measures each level's rating and its loss for a decision, or checks the ratings that reviews give.

python -m forest_shuffle.coach.studies.ladder
python -m forest_shuffle.coach.studies.ladder easy net:temperature=3
"""

from __future__ import annotations

import json
import math
import sys
from itertools import pairwise
from statistics import fmean

from forest_shuffle.ai.bots.ladder import FILE, Rung, rungs
from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.ai.referee import Referee
from forest_shuffle.coach.rating import rated_loss, rating_of
from forest_shuffle.coach.review import review
from forest_shuffle.coach.studies.games import played, side_by_side
from forest_shuffle.storage.files import write_atomically

_LEVELS = ("beginner", "easy", "medium", "hard", "net", "best:iterations=200,threads=1")  # more finds next to nothing
_ANCHOR, _ITS_RATING = "easy", 1000
_GAMES, _SEARCHED_GAMES, _REVIEWS, _CHECKED_REVIEWS = 1000, 120, 40, 12
_RIVAL = "medium"  # in the games that are reviewed
_FITTING_SEED, _CHECKING_SEED = 700_000, 710_000


def _ahead(task: tuple[str, str, int]) -> float:
    """Whether the first bot won, with the luck taken off. Two games in a row share a deal."""
    *specs, number = task
    seat = number % 2
    game = played([str(it) for it in specs][:: -1 if seat else 1], (), number // 2).game()
    lead = game.scores()[seat] - game.scores()[1 - seat]
    return (lead > 0) + (lead == 0) / 2 - Referee().luck_of(game).ahead[seat][1 - seat]


def elo_gap(bot: str, rival: str, seed: int, games: int) -> float:
    share = fmean(side_by_side(_ahead, ((bot, rival, 2 * seed + number) for number in range(games))))
    share = min(max(share, 1 / games), 1 - 1 / games)
    return 400 * math.log10(share / (1 - share))


def reviewed_losses(task: tuple[str, int]) -> list[float]:
    bot, seed = task
    saved = played([bot, _RIVAL][:: -1 if seed % 2 else 1], (), seed)
    return [rated_loss(it) for it in review(saved, "best:threads=1", seats=[seed % 2]).judgements]


def _losses(bot: str, seed: int, games: int) -> list[float]:
    return [it for game in side_by_side(reviewed_losses, ((bot, seed + n) for n in range(games))) for it in game]


def fit() -> None:
    ratings = {_LEVELS[0]: 0.0}
    for rival, bot in pairwise(_LEVELS):
        games = _SEARCHED_GAMES if parse_spec(bot).settings["iterations"] else _GAMES
        ratings[bot] = ratings[rival] + elo_gap(bot, rival, _FITTING_SEED, games)
    ladder = []
    for bot, rating in ratings.items():
        # A review cannot tell a search's play from the network's, so the scale ends at no loss at all.
        loss = 0.0 if bot == _LEVELS[-1] else round(fmean(_losses(bot, _FITTING_SEED, _REVIEWS)), 3)
        spec = parse_spec(bot)
        settings = float(spec.settings["foresight"]), int(spec.settings["iterations"])
        ladder.append(Rung(spec.name, *settings, round(rating - ratings[_ANCHOR] + _ITS_RATING), loss))
        print(ladder[-1], flush=True)
    write_atomically(FILE, json.dumps({"rungs": [rung._asdict() for rung in ladder]}, indent=1) + "\n")


def check(bot: str) -> None:
    rating = rating_of(_losses(bot, _CHECKING_SEED, _CHECKED_REVIEWS))
    assert rating
    near = min(rungs()[:-1], key=lambda rung: abs(rung.rating - rating.rating))
    by_results = near.rating + elo_gap(bot, near.bot, _CHECKING_SEED, 400)
    print(f"{bot}: {rating.rating} ({rating.low} to {rating.high}) by reviews, {by_results:.0f} against {near.bot}")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        check(name)
    if not sys.argv[1:]:
        fit()
