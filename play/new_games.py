"""Games that are about to begin: a fresh deal, or one that follows from an earlier game."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable

from forest_shuffle.engine.core import Game
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.seats import ADAPTIVE
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.storage.settings import Settings
from forest_shuffle.text.language import _


def new_game(players: int, expansions: Iterable[str], seed: int | None = None) -> SavedGame:
    """With people in every seat, until `bots` says otherwise."""
    return SavedGame(Game(players, expansions, seed), [None] * players, [None] * players)


def from_settings(settings: Settings) -> SavedGame:
    saved = new_game(settings.players, settings.expansions)
    saved.bots = settings.bots[: settings.players]
    saved.names = [None if bot else name for name, bot in zip(settings.names, saved.bots, strict=False)]
    if None not in saved.bots:
        raise ForestShuffleError(_("At least one seat needs a person."))
    return saved


def rematch(saved: SavedGame) -> SavedGame:
    """The same players and boxes, and a new deal."""
    bots = [ADAPTIVE if bot and bot.partition(":")[0] == ADAPTIVE else bot for bot in saved.bots]
    return SavedGame(Game(saved.start.players, saved.start.expansions), list(saved.names), bots)


def from_other_seat(saved: SavedGame) -> SavedGame:
    """The same deal, with everybody moved on by one seat."""
    names, bots = ([seats[-1], *seats[:-1]] for seats in (saved.names, saved.bots))
    return SavedGame(saved.start, names, bots, from_table=saved.from_table)


def branch(saved: SavedGame, at: int) -> SavedGame:
    """A game of its own that goes on from before move `at`. That is taking moves back, and is marked so."""
    new = dataclasses.replace(saved, moves=saved.moves[:at], bots=list(saved.bots), started=None, mean_loss=None)
    new.undos, new.helped = saved.undos + 1, [(0, len(saved.moves))]  # the old game has these moves, and shows the deck
    return new
