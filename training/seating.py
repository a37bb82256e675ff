"""Who sits at a training game. Self-play alone settles on one style, so some seats are steered into others."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from forest_shuffle.engine.cards import SPECIES
from forest_shuffle.engine.setup_rules import dealt_cards
from forest_shuffle.training.settings import TableKind
from forest_shuffle.training.tastes import SLOW, TAG_TASTES, Taste, taste_for

# Shares of the seats, or for the pool of the games. Biases and rewards are in points.
_BIASED_SEATS, _LARGEST_BIAS = 0.2, 5
_STRAY_SPECIES = 4  # that a biased seat likes too, whatever their tags
_STARTED_SEATS, _STARTING_BIAS = 0.06, 8
_SLOW_SEATS = 0.06
_PUSHED_SEATS, _LARGEST_PUSH = 0.5, 20  # of an exploiter, or of a run with a favour
_POOL_GAMES = 0.25
_REWARD, _SLOW_REWARD = 6, 2


class Seat(NamedTuple):
    evaluator: int = 0  # the learner's network is 0, and only its seats give samples
    taste: Taste = Taste()
    bias: float = 0  # toward its taste. It only steers: the targets are those of the best moves
    until: int = 0  # the deck's size at which the bias ends
    stacked: int = 0  # cards to its taste in its first hand
    reward: float = 0  # for each play to its taste. That is in the targets, so it learns to play the style well


class Seating(NamedTuple):
    rivals: int = 0  # networks beside the learner's
    exploiting: bool = False  # then there is one, and it takes all seats but one
    varied: bool = False  # whether some seats start inside a strategy, or play slowly
    favour: Taste = Taste()
    favoured: float = 0  # how much of the reward is left

    def seats(self, table: TableKind, chance: Random) -> list[Seat]:
        players, deck = table[0], dealt_cards(*table)
        seats = [self._seat(deck, chance) for _ in range(players)]
        if self.exploiting or (self.rivals and chance.random() < _POOL_GAMES):
            seats[1:] = [Seat(chance.randint(1, self.rivals))] * (players - 1)
            chance.shuffle(seats)
        return seats

    def _seat(self, deck: int, chance: Random) -> Seat:
        """A network thinks so little of a card that it never plays that a reward alone would not get it tried."""
        push = chance.uniform(0, _LARGEST_PUSH) * (chance.random() < _PUSHED_SEATS)
        if self.favoured:
            reward = self.favoured * (_SLOW_REWARD if self.favour.slow else _REWARD)
            return Seat(taste=self.favour, reward=reward, bias=0 if self.favour.slow else push, until=deck // 3)
        if self.exploiting and push:
            taste = self.favour if self.favour.species else _tag_taste(chance)
            return Seat(taste=taste, bias=push, until=chance.randint(deck // 3, deck))
        return _learner(deck, self.varied, chance)


def _learner(deck: int, varied: bool, chance: Random) -> Seat:
    draw = chance.random()
    if (draw := draw - _BIASED_SEATS) < 0:
        species = _tag_taste(chance).species | taste_for(chance.sample([*SPECIES], _STRAY_SPECIES)).species
        return Seat(taste=Taste(species), bias=chance.uniform(0, _LARGEST_BIAS), until=deck // 3)
    if varied and (draw := draw - _STARTED_SEATS) < 0:
        until = chance.randint(deck // 3, deck)
        return Seat(taste=_tag_taste(chance), bias=_STARTING_BIAS, until=until, stacked=chance.randint(2, 4))
    if varied and draw < _SLOW_SEATS:
        return Seat(taste=SLOW, bias=chance.uniform(2, _STARTING_BIAS), until=chance.randint(0, deck // 2))
    return Seat()


def _tag_taste(chance: Random) -> Taste:
    return chance.choice([*TAG_TASTES.values()])
