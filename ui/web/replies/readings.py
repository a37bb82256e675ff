"""What there is to read on request, and at the end of a game."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from forest_shuffle.play.knowledge import faces_by_place, rival_hands, unseen_note
from forest_shuffle.play.outcome import help_note, result_text, scores_by_turn
from forest_shuffle.play.sight import Sight
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.text.points import PointsRow, group_name
from forest_shuffle.ui.web.replies.table import log_reply
from forest_shuffle.ui.web.taps import Reply, not_understood


def groups_reply(points: Iterable[PointsRow]) -> list[Reply]:
    groups = []
    for group, grouped in groupby(points, lambda row: row.group):
        rows = list(grouped)
        groups.append(
            {
                "name": group_name(group),
                "points": sum(row.points for row in rows),
                "rows": [{"name": row.name, "reason": row.reason, "points": row.points} for row in rows],
            }
        )
    return groups


def _points(sight: Sight) -> list[Reply]:
    """The best score first."""
    scores = sight.view.scores()
    return [
        {
            "seat": seat,
            "name": sight.names[seat],
            "score": scores[seat],
            "groups": groups_reply(sight.points_rows(seat)),
        }
        for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat])
    ]


def _known(sight: Sight) -> Reply:
    view = sight.view
    rivals = [seat for seat in range(view.players) if seat != view.seat]
    return {
        "rivals": [
            {"seat": seat, "name": name, "text": text, "cards": view.known[seat]}
            for seat, (name, text) in zip(rivals, rival_hands(sight), strict=True)
        ],
        "unseen_note": unseen_note(sight),
        "unseen": faces_by_place(view.unseen),
    }


def reading_reply(sight: Sight, kind: str) -> Reply:
    match kind:
        case "log":
            return {"log": log_reply(sight.log_from(0), sight)}
        case "known":
            return {"known": _known(sight)}
        case "points":
            return {"points": _points(sight)}
    raise not_understood()


def result_reply(saved: SavedGame, sight: Sight, can_swap: bool) -> Reply:
    return {
        "text": result_text(sight.view.scores(), sight.names),
        "note": help_note(saved),
        "course": scores_by_turn(saved),
        "points": _points(sight),
        "can_swap": can_swap,
    }
