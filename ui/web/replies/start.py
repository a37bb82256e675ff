"""The start screen: the choices for a new game, and the past games."""

from __future__ import annotations

from datetime import datetime
from functools import lru_cache
from pathlib import Path

from forest_shuffle.ai.bots.ladder import rungs
from forest_shuffle.engine.cards import EXPANSIONS
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.setup_rules import MAX_PLAYERS, MIN_PLAYERS
from forest_shuffle.play.history import level_results, mean_loss
from forest_shuffle.play.outcome import help_marks
from forest_shuffle.play.seats import LEVEL_NAMES, RATED, RIVAL_NAMES, chosen_rating, has_company, seat_names
from forest_shuffle.storage.past_games import PastGame, past_games
from forest_shuffle.storage.settings import DEFAULT_OPPONENT, Settings
from forest_shuffle.storage.tables import table_files
from forest_shuffle.storage.text_files import read_text
from forest_shuffle.text.language import _, printable
from forest_shuffle.text.names import box_name
from forest_shuffle.text.tables import TABLE_LIMIT, score_table
from forest_shuffle.ui.web.shelf import game_id
from forest_shuffle.ui.web.taps import Reply

PERSON, FRIEND = "person", "friend"  # at the host's screen; on a phone of their own
_LISTED = 200  # games


def setup_reply(settings: Settings, with_friends: bool) -> Reply:
    """Where friends can come, every person after the first is taken for one."""

    def player(seat: int, bot: str | None) -> str:
        if bot is None:
            return FRIEND if with_friends and None in settings.bots[:seat] else PERSON
        return bot if bot in RIVAL_NAMES else RATED if chosen_rating(bot) else DEFAULT_OPPONENT

    lowest, middle, highest = (round(rungs()[it].rating, -1) for it in (0, 2, -1))
    people = {PERSON: _("Person"), **({FRIEND: _("Friend's phone")} if with_friends else {})}
    return {
        "players": settings.players,
        "expansions": settings.expansions,
        "seats": [
            {
                "player": player(seat, bot),
                "name": printable(settings.names[seat] or ""),
                "rating": chosen_rating(bot or "") or middle,
            }
            for seat, bot in enumerate(settings.bots)
        ],
        "counts": list(range(MIN_PLAYERS, MAX_PLAYERS + 1)),
        "boxes": {box: box_name(box) for box in EXPANSIONS},
        "people": people,
        "levels": {level: _(name) for level, name in RIVAL_NAMES.items()} | {RATED: _("By rating")},
        "ratings": [lowest, highest],
    }


def _past_game(past: PastGame) -> Reply:
    entry = {"game": game_id(past.path), "played": past.played.isoformat(timespec="seconds"), "is_over": past.is_over}
    if not (saved := past.saved):
        return entry | {"seats": [], "note": _("Damaged: {file}").format(file=printable(past.path.name))}
    loss = mean_loss(past)
    notes = [
        *map(box_name, saved.start.expansions),
        help_marks(saved),
        "" if loss is None else _("loss {points:.1f}").format(points=loss),
    ]
    return entry | {
        "seats": [
            {"name": name, "score": score, "has_won": past.is_over and score == max(past.scores)}
            for name, score in zip(seat_names(saved), past.scores, strict=True)
        ],
        "note": " · ".join(filter(None, notes)),
        "is_secret": has_company(saved) and not past.is_over,
    }


@lru_cache(maxsize=_LISTED)
def _standings(changed: float, path: Path) -> list[Reply]:
    """Empty for a damaged file."""
    try:
        scores = score_table(read_text(path, 4 * TABLE_LIMIT), path.name)
    except ForestShuffleError:
        return []
    winners = scores.winners if any(it.score for it in scores.players) else []
    return [{"name": printable(it.name), "score": it.figure, "has_won": it.name in winners} for it in scores.players]


def _past_table(changed: float, path: Path) -> Reply:
    seats, played = _standings(changed, path), datetime.fromtimestamp(changed).isoformat(timespec="seconds")
    note = _("at a real table") if seats else _("Damaged: {file}").format(file=printable(path.name))
    return {"game": game_id(path), "played": played, "is_over": True, "is_table": True, "seats": seats, "note": note}


def past_reply() -> Reply:
    games = list(past_games())
    record = level_results(games).items()
    entries = [*map(_past_game, games[:_LISTED]), *(_past_table(*it) for it in table_files()[:_LISTED])]
    return {
        "games": sorted(entries, key=lambda it: it["played"], reverse=True)[:_LISTED],
        "record": [{"level": _(LEVEL_NAMES[level]), "wins": wins, "played": n} for level, (wins, n) in record if n],
    }
