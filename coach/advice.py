"""Advice on a typed table, or on a record at any move."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from forest_shuffle.coach.analyst import BOT, coaching_spec, search
from forest_shuffle.coach.hints import Hint, contenders, hint_from
from forest_shuffle.engine.core import View, position_of, view_of
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.setup_rules import whole_number
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.text.language import _
from forest_shuffle.text.tables import TableView

if TYPE_CHECKING:
    from forest_shuffle.ai.search.candidates import Twig

ADVICE_BUDGET = {"ms": 1800}  # by the clock, so that a slow machine answers within three seconds too


@dataclass(frozen=True)
class Advice:
    table: TableView  # its view includes the points counted by hand
    hint: Hint
    bot: str  # the spec that searched
    tree: tuple[Twig, ...] = ()  # its top, if that was asked for


def recorded_table(saved: SavedGame, names: list[str], at: int | None) -> TableView:
    """What the player to move knew before the move with index `at`, or knows after the last one."""
    game = saved.game(None if at is None else whole_number(at, "--at", 0, len(saved.moves)))
    if game.to_move is None:
        message = _("This game is over. Choose an earlier position with --at, from 0 to {last}.")
        raise ForestShuffleError(message.format(last=len(saved.moves) - 1))
    return TableView(game.view(game.to_move), tuple(names), (0,) * game.players, ())


def with_extra_points(table: TableView) -> View:
    if not any(table.extra):
        return table.view
    position = position_of(table.view)
    seats = tuple(seat._replace(extra=extra) for seat, extra in zip(position.seats, table.extra, strict=True))
    return view_of(replace(position, seats=seats))


def advise(table: TableView, bot: str = BOT, lines: int = 5, with_tree: bool = False) -> Advice:
    from forest_shuffle.ai.analysis import finished_search

    spec = coaching_spec(bot, ADVICE_BUDGET)
    table = table._replace(view=(view := with_extra_points(table)))
    if spec.algorithm is None and not with_tree:
        return Advice(table, hint_from(view, spec, search(view, spec, lines, (), 0, None), lines), str(spec))
    found = finished_search(view, spec, lines, contenders(view, spec, lines), 0, None)
    return Advice(table, hint_from(view, spec, found.lines(), lines), str(spec), (*found.top(),) if with_tree else ())
