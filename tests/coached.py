"""Played games for the coach's tests."""

import contextlib
import os
from datetime import datetime
from functools import cache

from forest_shuffle import Game, make_bot
from forest_shuffle.ai.bots.seating import Seating
from forest_shuffle.storage.past_games import game_files
from forest_shuffle.storage.save_file import SaveFile
from forest_shuffle.storage.saves import saved_game_from

QUICK = "best:iterations=60,threads=1"


@cache
def _record(specs, expansions, seed):
    game = Game(len(specs), expansions, seed)
    Seating(game, [make_bot(spec, seed + seat) for seat, spec in enumerate(specs)]).play()
    return game.to_record()


def played_record(*specs, expansions=(), seed=1, moves=None):
    """The record of a game between those bots, or of its first `moves` moves."""
    record = _record(specs, expansions, seed)
    return {**record, "moves": record["moves"][:moves]}


def played_game(*specs, **options):
    return saved_game_from(played_record(*specs, **options))


def store_game(saved, bots, name=None):
    """Among the user's past games, as the latest. The name is the first seat's."""
    saved.bots, saved.names[0], saved.seated, saved.started = bots, name, True, datetime.now().astimezone()
    with contextlib.closing(SaveFile.new()) as file:
        file.write(saved)
    later = max(seconds for seconds, _path in game_files()) + 1
    os.utime(file.path, (later, later))
    return file.path
