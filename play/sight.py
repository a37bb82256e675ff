"""All that a screen may show to one seat. Screens draw from this alone, so they cannot give a secret away."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from forest_shuffle.engine.cards import Card
from forest_shuffle.engine.core import Game, View, points_by_card
from forest_shuffle.engine.events import MOVE_KINDS, Event
from forest_shuffle.engine.position import Points
from forest_shuffle.text.log import Entry, log_entries
from forest_shuffle.text.points import PointsRow, points_rows

_LATEST_TURNS = 16


@dataclass(frozen=True)
class Sight:
    view: View
    events: Sequence[Event]
    names: Sequence[str]

    @classmethod
    def of(cls, game: Game, seat: int, names: Sequence[str]) -> Sight:
        return cls(game.view(seat), game.events(seat), names)

    def log_from(self, start: int) -> list[Entry]:
        """The log from that event on. The deal is left out."""
        start = max(start, next((i for i, it in enumerate(self.events) if it.kind in MOVE_KINDS), len(self.events)))
        entries = log_entries(self.events[start:], self.names, self.view.forests, self.view.winters)
        return [entry._replace(start=start + entry.start, end=start + entry.end) for entry in entries]

    @cached_property
    def latest_log(self) -> list[Entry]:
        """Enough to fill a tall window, and quick to make however long the game is."""
        turns = [index for index, event in enumerate(self.events) if event.kind == "turn"]
        return self.log_from(turns[-_LATEST_TURNS] if len(turns) > _LATEST_TURNS else 0)

    @cached_property
    def points(self) -> list[list[Points]]:
        return points_by_card(self.view.forests, self.view.caves)

    def points_rows(self, seat: int) -> list[PointsRow]:
        """They add up to the score, also where a typed table gave extra points."""
        points, cave = self.points[seat], self.view.caves[seat]
        return points_rows(points, cave, self.view.scores()[seat] - cave - sum(row.points for row in points))

    @cached_property
    def news_start(self) -> int:
        """The index of the first event after the seat's own last move."""
        own = (i for i in reversed(range(len(self.events))) if self._is_own(self.events[i], MOVE_KINDS))
        return next(own, -1) + 1

    @cached_property
    def fresh(self) -> frozenset[Card]:
        """Cards that rivals have played since the seat last moved, and those that it gained in its latest turn."""
        cards = [event.card for event in self.events[self.news_start :] if event.kind in ("place", "plant")]
        turns = (i for i in reversed(range(self.news_start)) if self._is_own(self.events[i], ("turn", "extra_turn")))
        latest_turn = self.events[next(turns, len(self.events)) :]
        cards += [event.card for event in latest_turn if self._is_own(event, ("drew", "take"))]
        return frozenset(card for card in cards if card)

    @cached_property
    def fresh_in_clearing(self) -> frozenset[Card]:
        """Those that have come since the seat last moved."""
        came = {event.card for event in self.events[self.news_start :] if event.kind in ("pay", "revealed")}
        return frozenset(card for card in self.view.clearing if card in came)

    @cached_property
    def fresh_saplings(self) -> frozenset[tuple[int, int | None]]:
        """The seat and number of each that has been planted since the seat last moved."""
        return frozenset((it.seat, it.tree) for it in self.events[self.news_start :] if it.kind == "sapling")

    def _is_own(self, event: Event, kinds: Sequence[str]) -> bool:
        return event.seat == self.view.seat and event.kind in kinds
