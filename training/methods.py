"""How games become targets, and how those are fitted. docs/methods.md has what each is worth."""

from __future__ import annotations

from typing import NamedTuple

from forest_shuffle.training.settings import Recipe

_FIRST_LAMBDA, _LAMBDA = 0.95, 0.85
_NOVICE_GAMES = 200_000  # over which a new network goes from one to the other, as its opinions gain worth


class Method(NamedTuple):
    td_lambda: float = _LAMBDA
    kept: float = 0.5  # the share of decisions that become samples
    forked: float = 0  # and of turns whose first decision becomes a fork
    exploration_rate: float = 1
    luck_weight: float = 0.8  # less than all of it is taken off, since it is only sampled
    hidden_hands: bool = True  # the rivals' luck too. The network then learns to take their hidden cards for average
    copying: bool = False  # the targets are the playing network's own opinions


class Diet(NamedTuple):
    """The last two are about forks, if there are any."""

    samples: int  # chains in a batch, for a network 128 wide
    forks: int
    uses: float  # of a chain, on average; the learner waits for more games rather than pass this
    window: float  # a batch is drawn from this newest share of all that the run has met


def method_for(recipe: Recipe, games: int) -> Method:
    if recipe.teacher:
        return Method(kept=0.25, forked=0.6, luck_weight=0, copying=True)
    if recipe.targets == "search":
        return Method(forked=0.3, hidden_hands=False)
    return Method(_LAMBDA + (_FIRST_LAMBDA - _LAMBDA) * max(1 - games / _NOVICE_GAMES, 0) * (not recipe.start))


def diet_for(recipe: Recipe) -> Diet:
    diet = Diet(64, 256, 3, 0.25) if recipe.teacher or recipe.targets == "search" else Diet(512, 0, 1.6, 0.04)
    return diet if recipe.plays else diet._replace(window=1)
