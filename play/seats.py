"""Who sits where: names, and the bots that specs stand for."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Collection, Sequence

from forest_shuffle.ai.bots.catalogue import Bot
from forest_shuffle.ai.bots.ladder import within_ladder
from forest_shuffle.ai.bots.making import make_bot
from forest_shuffle.ai.bots.seating import Seating
from forest_shuffle.ai.bots.specs import Spec, SpecError, parse_spec
from forest_shuffle.engine.core import Game
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.processor import cores
from forest_shuffle.storage.saves import NAME_LIMIT, SavedGame
from forest_shuffle.text.language import N_, _, pgettext, printable

ADAPTIVE, RATED = "adaptive", "rated"
LEVEL_NAMES = {
    "beginner": N_("Beginner"),
    "easy": N_("Easy"),
    "medium": N_("Medium"),
    "hard": N_("Hard"),
    "best": N_("Best"),
}
RIVAL_NAMES = LEVEL_NAMES | {ADAPTIVE: N_("Adaptive")}  # what a start screen offers
PERSON = ("person", "human")  # what --opponent takes for somebody at the same screen


def chosen_rating(spec: str) -> int | None:
    """Of a bot that was set by its rating. The spec is not parsed, since it may name a file."""
    found = re.fullmatch(rf"(?:{ADAPTIVE}|{RATED}):rating=([0-9]{{1,4}})", spec)
    return within_ladder(int(found[1])) if found else None


def bot_name(spec: str) -> str:
    kind, _colon, rest = spec.partition(":")
    if kind == "py":
        return rest.partition(",")[0].rpartition(":")[2][:NAME_LIMIT] or kind
    if (rating := chosen_rating(spec)) is not None:
        return _("Bot {rating}").format(rating=rating)
    return _(RIVAL_NAMES[kind]) if kind in RIVAL_NAMES else kind[:NAME_LIMIT].capitalize()


def your_name() -> str:
    return pgettext("the name of the only person in a game, as the subject of the log's sentences", "You")


def people(saved: SavedGame) -> list[int]:
    """The seats without a bot."""
    return [seat for seat, bot in enumerate(saved.bots) if bot is None]


def has_company(saved: SavedGame) -> bool:
    """Whether several people play, so that the record would show each the others' cards."""
    return saved.seated and len(people(saved)) > 1


def seat_names(saved: SavedGame) -> list[str]:
    """A different name for each seat, safe to print."""
    alone = saved.bots.count(None) == 1
    you = your_name()
    names = [
        printable(name or (bot_name(bot) if bot else you if alone else _("Player {number}").format(number=seat + 1)))
        for seat, (name, bot) in enumerate(zip(saved.names, saved.bots, strict=True))
    ]
    copies = Counter(names)
    return [f"{name} {names[: seat + 1].count(name)}" if copies[name] > 1 else name for seat, name in enumerate(names)]


def typed_spec(text: str) -> str | None:
    """The spec as a saved game keeps it, or None for a person."""
    return None if text.strip().lower() in PERSON else str(parse_spec(text))


def fill_seats(players: int, seat: int, opponents: Sequence[str | None]) -> list[str | None]:
    """The person at `seat`, and the opponents in the other seats in order. The last one fills the rest."""
    if seat >= players:
        raise ForestShuffleError(f"--seat counts from 0, so with {players} players it is at most {players - 1}")
    if len(opponents) >= players:
        raise ForestShuffleError(f"{len(opponents)} opponents do not fit a game of {players} players")
    bots = [*opponents, *[opponents[-1]] * (players - 1 - len(opponents))]
    bots.insert(seat, None)
    return bots


def seat_bots(game: Game, specs: Sequence[str | None], trusted: Collection[str], seed: int | None) -> Seating:
    """A spec that runs code counts only if it is among the `trusted`, which the user has typed in this run."""
    parsed = [_playing_spec(spec, spec in trusted) if spec else None for spec in specs]
    seeds = random.Random(seed)  # not the seed itself, from which a bot could work out the deal
    bots: list[Bot | None] = []
    try:
        for spec in parsed:
            bots.append(make_bot(spec, seeds.getrandbits(64)) if spec else None)
    except BaseException:
        Seating(game, bots).close()
        raise
    return Seating(game, bots)


def _playing_spec(text: str, trusted: bool) -> Spec:
    try:
        spec = parse_spec(text, trusted)
    except SpecError as error:
        raise SpecError(f"{error} (--opponent names the bots of a game that is resumed)") from None
    if spec.name == "best" and "threads" not in spec.given:
        return spec.changed({"threads": cores()})
    return spec
