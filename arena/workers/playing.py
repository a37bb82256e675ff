"""What a worker does: it plays a batch of games, and measures their luck."""

from __future__ import annotations

import contextlib
import json
import threading
import time
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from forest_shuffle.ai.bots.external.hosted_bot import HostedBot
from forest_shuffle.ai.bots.external.program_bot import ProgramBot
from forest_shuffle.ai.bots.making import make_bot
from forest_shuffle.ai.bots.planning import PlanningBot
from forest_shuffle.ai.bots.seating import BotError, Seating
from forest_shuffle.ai.bots.specs import Spec
from forest_shuffle.ai.search.candidates import Twig
from forest_shuffle.ai.user_code import describe
from forest_shuffle.arena.games import KEPT_LINES, Batch, Forfeit, Outcome, Played, SavedBatch, Work
from forest_shuffle.engine.core import Game
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.storage.json_files import parse_json

if TYPE_CHECKING:
    from forest_shuffle.ai.bots.catalogue import Bot
    from forest_shuffle.ai.referee import Luck, Referee


def play_batch(batch: Work, folder: Path) -> Played | ForestShuffleError:
    """`folder` holds the batch's files. A failure is returned, or the caller would take it for a lost worker."""
    start = time.perf_counter()
    entrants = batch.series.entrants if isinstance(batch, Batch) else ()
    try:
        if isinstance(batch, SavedBatch):
            outcomes = [it._replace(luck=_luck(_replayed(it), folder / batch.referee)) for it in batch.outcomes]
        else:
            specs = [entrant.spec_at(folder) for entrant in entrants]
            outcomes = [_play(batch, specs, number, folder) for number in batch.games]
    except ForestShuffleError as error:
        message = str(error)
        for entrant in entrants:
            message = entrant.in_users_terms(message, folder)
        return ForestShuffleError(message)
    except Exception as error:
        return ForestShuffleError(f"a game could not be played: {describe(error)}")
    return Played(outcomes, time.perf_counter() - start)


def _play(batch: Batch, specs: list[Spec], number: int, folder: Path) -> Outcome:
    series, schedule, forfeit = batch.series, batch.series.schedule, None
    game = Game(schedule.players, schedule.expansions, schedule.deal_seed(number))
    seats, searches = schedule.seats(number), list[object]()
    bots = [_seated(specs[bot], schedule.bot_seed(number, seat), series.timeout) for seat, bot in enumerate(seats)]
    with contextlib.closing(Seating(game, bots)) as seating:
        try:
            _play_and_note(seating, searches) if series.keeps_searches else seating.play()
        except BotError as error:
            # One of our own bots that fails is a fault to be shown, and so is a spec that cannot be loaded.
            if error.seat is None or not specs[seats[error.seat]].runs_code:
                raise
            if refusal := getattr(bots[error.seat], "refusal", None):
                raise refusal from None
            forfeit = Forfeit(error.seat, str(error))
    seconds = tuple(round(it, 6) for it in seating.seconds)
    noted = {"searches": searches} if series.keeps_searches else {}
    record = json.dumps(game.to_record() | noted, separators=(",", ":")) if batch.with_records else ""
    luck = _luck(game, folder / batch.referee) if batch.referee else None
    return Outcome(series.name, number, seats, tuple(game.scores()), seconds, forfeit, record, luck)


def _play_and_note(seating: Seating, searches: list[object]) -> None:
    """For each move, the lines that its bot weighed: their moves, visits and leads."""
    while (seat := seating.game.to_move) is not None:
        lines = list[Twig]()
        if isinstance(bot := seating.bots[seat], PlanningBot):
            bot.considered = lines
        seating.apply(seating.choose())
        searches.append([[[*map(str, it.moves)], it.visits, round(it.lead, 2)] for it in lines[:KEPT_LINES]])


def _replayed(outcome: Outcome) -> Game:
    try:
        game = Game.from_record(parse_json(outcome.record, "its record"))
        if tuple(game.scores()) != outcome.scores:
            raise ForestShuffleError("its moves do not lead to its scores")
    except ForestShuffleError as error:
        place = f"game {quoted(outcome.game)} of {quoted(outcome.series)}"
        raise ForestShuffleError(f"cannot measure the luck of {place}: {error}") from None
    return game


def _luck(game: Game, weights: Path) -> Luck:
    """Rounded, so that it takes little room in a folder."""
    luck = _referee(weights, threading.get_ident()).luck_of(game)
    leads, wins, *ahead = (tuple(round(it, 4) for it in row) for row in (luck.leads, luck.wins, *luck.ahead))
    return luck._replace(leads=leads, wins=wins, ahead=tuple(ahead))


@lru_cache
def _referee(weights: Path, thread: int) -> Referee:
    from forest_shuffle.ai.referee import Referee

    return Referee(weights)


def _seated(spec: Spec, seed: int, timeout: float) -> Bot:
    if not spec.runs_code:
        return make_bot(spec, seed)
    return (ProgramBot if spec.name == "exec" else HostedBot)(spec, seed, timeout)
