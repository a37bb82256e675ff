"""One game in progress, whoever is looking at it: it seats the bots, takes moves back and saves every move."""

from __future__ import annotations

import threading
from collections.abc import Collection, Sequence
from datetime import datetime

from forest_shuffle.ai.bots.seating import BotError, Seating
from forest_shuffle.engine.core import Move, View
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.steps import Step
from forest_shuffle.play.fitting_rival import with_fitted_rivals
from forest_shuffle.play.seats import people, seat_bots, seat_names
from forest_shuffle.play.sight import Sight
from forest_shuffle.storage.files import FileError
from forest_shuffle.storage.save_file import SaveFile
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.text.language import _
from forest_shuffle.text.steps import lacks_subject


class NotNowError(ForestShuffleError):
    """A person asked for something that the game does not allow at this moment. Nothing has changed."""


def forced_move(view: View) -> Move | None:
    """A step with only one outcome is not asked. A draw is, so that one press always draws one card."""
    first, *others = view.legal_moves()
    if others:
        return Move("skip") if lacks_subject(view) else None
    return None if first.kind == "draw" else first


class Controller:
    """It owns `file`, if there is one, and closes it at the game's end. Any thread may call it."""

    def __init__(
        self, saved: SavedGame, file: SaveFile | None = None, trusted: Collection[str] = (), seed: int | None = None
    ):
        self.saved, self.file = saved, file
        self.people = people(saved)
        self.game = saved.game()
        self.save_fault: FileError | None = None  # why the last move is not on disk; the next one tries again
        self._trusted, self._seed = trusted, seed
        self.lock = threading.RLock()  # hold it to read several things of one moment
        self._seating = Seating(self.game, [])
        try:
            if not self.game.is_over:
                saved.bots = with_fitted_rivals(saved)
                self._seating = seat_bots(self.game, saved.bots, trusted, seed)
                saved.started = saved.started or datetime.now().astimezone()
                self._make_forced_moves()
                if file:
                    file.write(saved)
        except BaseException:
            self.close()
            raise
        if self.game.is_over:
            self.close()

    @property
    def names(self) -> list[str]:
        return seat_names(self.saved)

    @property
    def bot_to_move(self) -> bool:
        return self.game.to_move is not None and self.game.to_move not in self.people

    @property
    def revision(self) -> tuple[int, int]:
        """It never comes again in this game, and is the same after the game is saved and opened."""
        return self.saved.undos, len(self.saved.moves)

    def sight(self, seat: int) -> Sight:
        with self.lock:
            return Sight.of(self.game, seat, self.names)

    def play(self, seat: int, moves: Sequence[Move]) -> list[Step]:
        """A person's moves, all or none. Gives the steps after them that were skipped, as no card fits."""
        with self.lock:
            trial = self.game.copy()
            for move in moves:
                if trial.to_move != seat:
                    raise NotNowError(_("It is not your turn."))
                trial.apply(move)
            for move in moves:
                self._apply(move)
            skipped = self._make_forced_moves()
            self._save()
            return skipped

    def play_bot_turn(self) -> None:
        """Until another seat is to move, or a move is dropped."""
        with self.lock:
            seating, seat = self._seating, self.game.to_move
        while self._seating is seating and self.game.to_move == seat and self.bot_to_move:
            self.play_bot_move()

    def play_bot_move(self) -> None:
        """If a bot is to move. After `undo` or `close`, the move that was being thought about is dropped."""
        with self.lock:
            seating, seat = self._seating, self.game.to_move
            if seat is None or seat in self.people:
                return
        try:
            move = seating.choose()
            with self.lock:
                if self._seating is seating:
                    self._apply_bot_move(move)
        except ValueError as error:
            if self._seating is not seating:
                return
            if isinstance(error, BotError):
                raise BotError(f"{self.names[seat]}: {error}") from None
            raise

    def undo(self) -> bool:
        """Back to the start of the latest turn in which a person has decided something. False if there is none."""
        with self.lock:
            at = self._undo_point()
            if at is None:
                return False
            game = self.saved.game(at)
            self._replace_seating(seat_bots(game, self.saved.bots, self._trusted, self._seed))
            self.game = game
            self.saved.note_help(at, len(self.saved.moves))
            del self.saved.moves[at:]
            self.saved.undos += 1
            self._make_forced_moves()
            self._save()
            return True

    def hand_over(self, seat: int, spec: str) -> None:
        """A bot plays that person's seat from now on."""
        with self.lock:
            if self.people == [seat]:
                raise NotNowError(_("At least one seat needs a person."))
            bots = [spec if it == seat else bot for it, bot in enumerate(self.saved.bots)]
            self._replace_seating(seat_bots(self.game, bots, self._trusted, self._seed))
            self.saved.bots, self.saved.names[seat] = bots, None
            self.people = people(self.saved)
            self._save()

    def rename(self, seat: int, name: str) -> None:
        with self.lock:
            self.saved.names[seat] = name
            self._save()

    def note_hint(self) -> None:
        with self.lock:
            self.saved.note_help(len(self.saved.moves), len(self.saved.moves) + 1)
            self.saved.hints += 1
            self._save()

    def close(self) -> None:
        with self.lock:
            self._replace_seating(Seating(self.game, []))
            if self.file:
                self.file.close()

    def _replace_seating(self, seating: Seating) -> None:
        old, self._seating = self._seating, seating
        for bot in old.bots:
            if isinstance(stop := getattr(bot, "stop", None), threading.Event):
                stop.set()
        old.close()

    def _apply(self, move: Move) -> None:
        self.game.apply(move)
        self.saved.moves.append(move)

    def _apply_bot_move(self, move: Move | str) -> None:
        self._seating.apply(move)
        self.saved.moves.append(Move(str(move)))
        self._make_forced_moves()
        self._save()

    def _make_forced_moves(self) -> list[Step]:
        """Gives the steps that were passed over."""
        skipped = []
        while (seat := self.game.to_move) in self.people and (move := forced_move(view := self.game.view(seat))):
            if move.kind in ("done", "skip") and view.step:
                skipped.append(view.step)
            self._apply(move)
        return skipped

    def _undo_point(self) -> int | None:
        game, turn_start, point = self.saved.start.copy(), 0, None
        for index, move in enumerate(self.saved.moves):
            if game.to_move in self.people:
                step = game.view(game.to_move).step
                if step and step.kind in ("turn", "mulligan"):
                    turn_start = index
                if len(game.legal_moves()) > 1:
                    point = turn_start
            game.apply(move)
        return point

    def _save(self) -> None:
        self.saved.mean_loss = None  # a review's figure is of other moves now
        try:
            if self.file:
                self.file.write(self.saved)
            self.save_fault = None
        except FileError as error:
            self.save_fault = error
        if self.game.is_over:
            self.close()  # a review writes to the file too
