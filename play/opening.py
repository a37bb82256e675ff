"""From the options of `play` to a game that is ready: a new one, a resumed one, or one from a typed table."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.setup_rules import MAX_PLAYERS
from forest_shuffle.play.controller import Controller
from forest_shuffle.play.new_games import new_game
from forest_shuffle.play.seats import fill_seats
from forest_shuffle.storage.files import file_name
from forest_shuffle.storage.json_files import holds_json
from forest_shuffle.storage.save_file import SaveFile
from forest_shuffle.storage.saves import NAME_LIMIT, SavedGame, read_saved_game
from forest_shuffle.storage.settings import DEFAULT_OPPONENT
from forest_shuffle.storage.text_files import read_text
from forest_shuffle.text.language import _

if TYPE_CHECKING:
    from forest_shuffle.text.tables import TableView


def game_from_table(table: TableView, seed: int | None, rival: str) -> SavedGame:
    """The unseen cards are dealt at random."""
    from forest_shuffle.coach.advice import with_extra_points

    names: list[str | None] = [name[:NAME_LIMIT] for name in table.names]
    bots = fill_seats(table.view.players, table.view.seat, [rival])
    return SavedGame(with_extra_points(table).sample(seed), names, bots, from_table=True)


@dataclass
class Opening:
    """None is an option that was not given."""

    opponents: list[str | None] = field(default_factory=list)  # checked specs; None for another person
    seat: int | None = None
    players: int | None = None
    expansions: tuple[str, ...] = ()
    seed: int | None = None
    save: str | None = None
    resume: str | None = None
    table: str | None = None
    typed_before: frozenset[str] = frozenset()  # specs that the user gave for an earlier game of this run
    notes: list[str] = field(default_factory=list)  # for the person: what was assumed

    @property
    def trusted(self) -> frozenset[str]:
        return self.typed_before.union(filter(None, self.opponents))

    def open(self) -> Controller:
        if self.resume:
            return self._resume(self.resume)
        saved = self._from_table(self.table) if self.table else self._new()
        return Controller(saved, SaveFile.new(self.save), self.trusted, self.seed)

    def _seat(self, saved: SavedGame, usual_seat: int) -> SavedGame:
        seat = usual_seat if self.seat is None else self.seat
        saved.bots, saved.seated = fill_seats(saved.start.players, seat, self.opponents or [DEFAULT_OPPONENT]), True
        if not self.opponents:
            self.notes.append(
                _("You play against the medium level. Choose another with --opponent easy, hard or best.")
            )
        return saved

    def _new(self) -> SavedGame:
        players = self.players or min(max(len(self.opponents), self.seat or 0, 1) + 1, MAX_PLAYERS)
        return self._seat(new_game(players, self.expansions, self.seed), 0)

    def _from_table(self, path: str) -> SavedGame:
        from forest_shuffle.text.tables import TABLE_LIMIT, table_view

        text = read_text(path, TABLE_LIMIT)
        if holds_json(text):
            raise ForestShuffleError(f"{file_name(path)} is a saved game, not a table; go on with it by --resume")
        table = table_view(text, file_name(path))
        self.notes += table.assumptions
        return self._seat(game_from_table(table, self.seed, DEFAULT_OPPONENT), table.view.seat)

    def _resume(self, path: str) -> Controller:
        in_place = path != "-" and (self.save is None or os.path.realpath(self.save) == os.path.realpath(path))
        saved = read_saved_game(path)  # first, so that a missing file is called that
        with contextlib.ExitStack() as on_failure:
            file = SaveFile(path) if in_place else SaveFile.new(self.save)
            on_failure.callback(file.close)
            saved = self._reseat(read_saved_game(path) if in_place else saved)  # again, now that nobody else writes
            on_failure.pop_all()
        return Controller(saved, file, self.trusted, self.seed)

    def _reseat(self, saved: SavedGame) -> SavedGame:
        """The saved players stay, but --opponent replaces the bots, and --seat moves the person."""
        if not saved.seated or None not in saved.bots:
            return self._seat(saved, saved.game().to_move or 0)
        bots = list(filter(None, saved.bots))
        if self.seat is not None:
            first = saved.bots.index(None)
            others = self.opponents or [*saved.bots[:first], *saved.bots[first + 1 :]]
            saved.bots = fill_seats(saved.start.players, self.seat, others)
        elif len(self.opponents) > len(bots):
            raise ForestShuffleError(f"{len(self.opponents)} opponents were given, but that game has {len(bots)} bots")
        elif self.opponents:
            given = iter(self.opponents)
            saved.bots = [bot and next(given, self.opponents[-1]) for bot in saved.bots]
        return saved
