"""What a player's reviewed games add up to: a rating, its trend, and what costs them most."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from forest_shuffle.coach.hints import play_of
from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.coach.rating import Rating, rated_loss, rating_of
from forest_shuffle.engine.core import Move
from forest_shuffle.text.language import N_

RATED_GAMES = 20  # the latest, so that the rating follows a player who improves
KINDS = {
    "hasty": N_("Playing a card where drawing was better"),
    "idle": N_("Drawing where playing a card was better"),
    "card": N_("Which card to play"),
    "place": N_("Where to put a card"),
    "payment": N_("What to pay with"),
    "taking": N_("Which cards to draw"),
    "sapling": N_("Planting a sapling"),
    "effect": N_("Using effects and bonuses"),
    "mulligan": N_("Keeping or swapping the first hand"),
}
_PLAYS, _DRAWS = ("plant", "place", "sapling"), ("draw", "take")


class Habit(NamedTuple):
    name: str  # one of the kinds, or a species
    mistakes: int
    points: float  # for a game
    lately: float | None  # the same in the later half of the games, once there are four


class Habits(NamedTuple):
    games: int
    rating: Rating | None
    trend: list[Rating]  # of each game that has one, the oldest first
    halves: tuple[Rating, Rating] | None  # of the earlier games and the later
    kinds: list[Habit]  # the costliest first
    cards: list[Habit]


def kind_of(mistake: Judgement) -> str:
    own, best, step = mistake.own.moves, mistake.best.moves, mistake.play.view.step
    if own[0].kind in ("keep", "mulligan"):
        return "mulligan"
    if own[0].kind == best[0].kind == "pay":
        return "payment"
    if step and step.kind not in ("turn", "second_draw"):
        return "effect"
    if own[0].kind in _DRAWS:
        return "taking" if best[0].kind in _DRAWS else "idle"
    if own[0].kind == "sapling":
        return "sapling"
    if best[0].kind in _DRAWS or play_of(own) != play_of(best):
        return "hasty" if best[0].kind in _DRAWS else "card"
    return "payment" if _paid(own) != _paid(best) else "place" if own[0].tree != best[0].tree else "effect"


def _paid(moves: Sequence[Move]) -> list[str]:
    return sorted(move.card.name for move in moves if move.kind == "pay" and move.card)


def card_of(mistake: Judgement) -> str | None:
    """The card that its first reason is about, or else the species that was played or should have been."""
    for finding in mistake.reasons[0].findings[:1] if mistake.reasons else ():
        if finding.kind in ("keeps", "takes", "pays", "leaves"):
            return finding.cards[0].name
    plays = (move for move in (mistake.own.moves[0], mistake.best.moves[0]) if move.kind in ("plant", "place"))
    return next((move.card.face(move.side).name for move in plays if move.card), None)


def habits_of(games: Sequence[Sequence[Judgement]]) -> Habits:
    """From the player's own decisions in each game, the oldest first."""
    half, losses = len(games) // 2, [[*map(rated_loss, game)] for game in games]
    earlier, later = _rating(losses[:half]), _rating(losses[half:])
    return Habits(
        len(games),
        _rating(losses[-RATED_GAMES:]),
        [rating for game in losses if (rating := rating_of(game))],
        (earlier, later) if earlier and later else None,
        _ranked(games, kind_of),
        _ranked(games, card_of),
    )


def _rating(games: Iterable[Sequence[float]]) -> Rating | None:
    return rating_of([loss for losses in games for loss in losses])


def _ranked(games: Sequence[Sequence[Judgement]], sort: Callable[[Judgement], str | None]) -> list[Habit]:
    losses: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for number, game in enumerate(games):
        for judgement in game:
            if judgement.is_mistake and (name := sort(judgement)):
                losses[name].append((number, judgement.loss))

    def mean(found: list[tuple[int, float]], first: int) -> float:
        return sum(loss for number, loss in found if number >= first) / (len(games) - first)

    habits = [
        Habit(name, len(found), mean(found, 0), mean(found, len(games) // 2) if len(games) >= 4 else None)
        for name, found in losses.items()
    ]
    return sorted(habits, key=lambda habit: -habit.points)
