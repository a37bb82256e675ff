"""One game of a vector environment: how each of its episodes begins, and the rivals that play in Python."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gymnasium.utils.seeding import np_random

from forest_shuffle.ai.bots.making import make_bot
from forest_shuffle.ai.bots.seating import Seating
from forest_shuffle.ai.bots.specs import Spec
from forest_shuffle.engine.core import Game, View
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.environments.core import SITTERS, Stepper
from forest_shuffle.environments.episode import Episodes

Start = Game | View | Mapping[str, Any]


def checked_starts(starts: Iterable[Start], episodes: Episodes) -> list[Game | View]:
    if isinstance(starts, str | Mapping) or not isinstance(starts, Iterable):
        raise ForestShuffleError(f"starts must be a list of games, views or records, not {quoted(starts)}")
    found = [
        it if isinstance(it, View) else it.copy() if isinstance(it, Game) else Game.from_record(it) for it in starts
    ]
    for number, start in enumerate(found):
        if start.to_move is None or (start.players, start.expansions) != (episodes.players, episodes.expansions):
            raise ForestShuffleError(f"start {number} is over, or has other players or expansions than the options")
    return found


class Lineup(NamedTuple):
    rivals: Sequence[Spec]  # none for self-play
    seat: int | None
    starts: Sequence[Game | View]

    @property
    def is_compiled(self) -> bool:
        return all(spec.name in SITTERS for spec in self.rivals)


class Slot:
    def __init__(self, index: int, stepper: Stepper, episodes: Episodes, lineup: Lineup) -> None:
        self.episodes, self.generator = episodes, np_random()[0]
        self.seating: Seating | None = None
        self._index, self._stepper, self._lineup, self._is_compiled = index, stepper, lineup, lineup.is_compiled

    def begin(self, seed: int | None = None) -> None:
        """It draws from its generator just what the single environment draws."""
        self.close()
        rivals, seat, starts = self._lineup
        generator = self.generator = self.generator if seed is None else np_random(seed)[0]
        if starts:
            start = starts[int(generator.integers(len(starts)))]
            game = start.copy() if isinstance(start, Game) else start.sample(int(generator.integers(2**63)))
            seat = self.episodes.begin(game).to_move or 0
        else:
            game = self.episodes.deal(seed, generator)
            seat = int(generator.integers(game.players)) if seat is None else seat
        seeds = [int(generator.integers(2**63)) for _ in rivals]
        sitters = [(spec.name if self._is_compiled else "", it) for spec, it in zip(rivals, seeds, strict=True)]
        self._stepper.seat(self._index, game, seat, [*sitters[:seat], None, *sitters[seat:]] if rivals else [None] * 5)
        if not self._is_compiled:
            bots = [*map(make_bot, rivals, seeds)]
            self.seating = Seating(game, [*bots[:seat], None, *bots[seat:]])

    def close(self) -> None:
        if self.seating:
            self.seating.close()
        self.seating = None
