"""New games, and the settings that they and the terminal's start screen share."""

from __future__ import annotations

import contextlib
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.setup_rules import MAX_PLAYERS, MIN_PLAYERS, checked_expansions
from forest_shuffle.play.controller import NotNowError
from forest_shuffle.play.new_games import from_other_seat, from_settings, rematch
from forest_shuffle.play.seats import RATED, RIVAL_NAMES
from forest_shuffle.storage.save_file import SaveFile
from forest_shuffle.storage.saves import NAME_LIMIT, SavedGame, read_saved_game
from forest_shuffle.storage.settings import DEFAULT_OPPONENT, Settings, read_settings, write_settings
from forest_shuffle.text.language import _
from forest_shuffle.ui.web.guests import FREE
from forest_shuffle.ui.web.replies.start import FRIEND, PERSON
from forest_shuffle.ui.web.rooms import Rooms
from forest_shuffle.ui.web.shelf import game_id, game_path

PlayerName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=NAME_LIMIT)]


def _known_player(player: str) -> str:
    """A browser chooses among these words, and so never gives a spec."""
    if player not in (PERSON, FRIEND, RATED, *RIVAL_NAMES):
        raise ValueError("no such player")
    return player


class SeatChoice(BaseModel):
    model_config = ConfigDict(extra="forbid")

    player: Annotated[str, AfterValidator(_known_player)]
    name: PlayerName = ""
    rating: int = Field(1000, ge=0, le=9999)

    @property
    def bot(self) -> str | None:
        if self.player == RATED:
            return f"{RATED}:rating={self.rating}"
        return self.player if self.player in RIVAL_NAMES else None


class GameChoice(BaseModel):
    model_config = ConfigDict(extra="forbid")

    seats: list[SeatChoice] = Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
    expansions: list[str] = []


def settings_or_fault() -> tuple[Settings, str]:
    """The usual settings and what is wrong, if the file is damaged. Play goes on without it."""
    try:
        return read_settings(), ""
    except ForestShuffleError as error:
        return Settings(), str(error)


def usual_rival() -> str:
    return next((bot for bot in settings_or_fault()[0].bots if bot in RIVAL_NAMES), None) or DEFAULT_OPPONENT


def remember(settings: Settings) -> None:
    with contextlib.suppress(ForestShuffleError):  # the start screen names a damaged file
        write_settings(settings)


def start_game(saved: SavedGame) -> str:
    """Saves it, and gives its id. The first page to ask for it opens it."""
    with contextlib.closing(SaveFile.new()) as file:
        file.write(saved)
    return game_id(file.path)


def start_chosen(rooms: Rooms, choice: GameChoice) -> str:
    settings, _fault = settings_or_fault()
    settings.players, settings.expansions = len(choice.seats), checked_expansions(choice.expansions)
    for seat, it in enumerate(choice.seats):
        settings.bots[seat], settings.names[seat] = it.bot, it.name or None
    game = start_game(from_settings(settings))
    remember(settings)
    if rooms.guests.are_admitted:
        rooms.guests.set_phones(game, {seat: FREE for seat, it in enumerate(choice.seats) if it.player == FRIEND})
    return game


def start_again(rooms: Rooms, game: str, same_deal: bool) -> str:
    """After a finished game. Guests keep their seats, and their pages follow."""
    saved, phones = read_saved_game(game_path(game)), rooms.guests.phones(game)
    if not saved.game().is_over:
        raise NotNowError(_("The game is not finished."))
    if same_deal and phones:
        raise NotNowError(_("A deal cannot be played again while people play at other screens."))
    following = start_game(from_other_seat(saved) if same_deal else rematch(saved))
    rooms.guests.set_phones(following, phones)
    for onlooker in rooms.open[game].onlookers if game in rooms.open else ():
        onlooker.follow(following)
    return following
