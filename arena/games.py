"""Games to be played, and how they came out."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from forest_shuffle.ai.referee import Luck
    from forest_shuffle.arena.entrants import Entrant
    from forest_shuffle.arena.schedule import Schedule

KEPT_LINES = 16  # of a search, in a record


class Forfeit(NamedTuple):
    seat: int
    reason: str


class Outcome(NamedTuple):
    """One game. The sequences go by seat."""

    series: str
    game: int
    bots: tuple[int, ...]
    scores: tuple[int, ...]  # after a forfeit: as they stood then
    seconds: tuple[float, ...]
    forfeit: Forfeit | None = None
    record: str = ""  # JSON, where it is wanted
    luck: Luck | None = None


@dataclass(frozen=True)
class Series:
    """Games of one schedule between the same bots: a whole match, or a part of a tuning run."""

    name: str
    schedule: Schedule
    entrants: tuple[Entrant, ...]
    games: range
    timeout: float  # seconds for one decision of an outside bot
    keeps_searches: bool = False  # in the records

    def holds(self, outcome: Outcome, game: int) -> bool:
        """Whether the outcome is of this game."""
        return outcome[:3] == (self.name, game, self.schedule.seats(game))


@dataclass(frozen=True)
class Batch:
    series: Series
    games: range
    with_records: bool
    referee: str | None = None  # the file of the weights that measure each game's luck

    @property
    def files(self) -> set[str]:
        names = {name for entrant in self.series.entrants for name in entrant.files.values()}
        return names | {self.referee} if self.referee else names


@dataclass(frozen=True)
class SavedBatch:
    """Games that were played earlier, with their records. Only their luck is wanted."""

    outcomes: list[Outcome]
    referee: str

    @property
    def games(self) -> list[int]:
        return [it.game for it in self.outcomes]

    @property
    def files(self) -> set[str]:
        return {self.referee}


Work = Batch | SavedBatch


class Played(NamedTuple):
    outcomes: list[Outcome]
    seconds: float
