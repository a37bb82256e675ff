"""How games become targets, and how those are fitted. docs/methods.md has what each is worth."""

from __future__ import annotations

from typing import NamedTuple

from forest_shuffle.training.settings import Recipe

_FIRST_LAMBDA, _LAMBDA, _LAST_LAMBDA = 0.95, 0.85, 0.65
_NOVICE_GAMES = 400_000  # in which a network goes halfway from the first to the last, as its opinions gain worth


class Method(NamedTuple):
    td_lambda: float = _LAMBDA
    kept: float = 1  # the share of decisions that become samples
    forked: float = 0  # and of turns whose first decision becomes a fork
    exploration: float = 1  # times the usual temperatures
    luck_weight: float = 0.8  # less than all of it is taken off, since it is only sampled
    hidden_hands: bool = True  # the rivals' luck too. The network then learns to take their hidden cards for average
    copying: bool = False  # the targets are the playing network's own opinions


class Diet(NamedTuple):
    forks: bool  # then a batch is counted in those, and the samples keep pace
    batch: int  # chains, for a network 128 wide
    uses: int  # of each chain
    reserve: float  # this share of the run so far is held back, so that batches are well mixed


def method_for(recipe: Recipe, games: int) -> Method:
    if recipe.teacher:
        return Method(kept=0.25, forked=0.6, luck_weight=0, copying=True)
    if recipe.targets == "search":
        return Method(kept=0.5, forked=0.3, hidden_hands=False)
    first = _LAMBDA if recipe.start else _FIRST_LAMBDA  # even given weights may know nothing of this table or rival
    return Method(_LAST_LAMBDA + (first - _LAST_LAMBDA) / (1 + games / _NOVICE_GAMES))


def diet_for(recipe: Recipe) -> Diet:
    return Diet(True, 256, 3, 0.04) if method_for(recipe, 0).forked else Diet(False, 512, 1, 0.01)
