"""What `score` prints. It needs no rich, which would double the command's running time."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from forest_shuffle.text.language import _, printable
from forest_shuffle.text.names import box_name, listed, points_count
from forest_shuffle.text.points import group_name
from forest_shuffle.text.tables import PlayerScore, Scores


def _points_text(player: PlayerScore) -> str:
    return f"{player.score}–" * bool(player.doubts) + points_count(player.most)


def _questions(scores: Scores) -> Iterator[str]:
    yield click.style(_("The score is not settled. It depends on:"), bold=True)
    for player in scores.players:
        for it in player.questions:
            where = _("line {line}: {fault}").format(line=it.line, fault=f"{it.text} {it.how_to_write}")
            yield f"  {printable(player.name)}, {where}"
        if player.doubts and not player.doubts.is_last:
            yield f"  {printable(player.name)}: " + _("How many cards show that colour may be asked next.")


def _player_lines(player: PlayerScore) -> Iterator[str]:
    yield click.style(f"{printable(player.name)}: {_points_text(player)}", bold=True)
    for group, grouped in groupby(player.rows, key=lambda row: row.group):
        rows = list(grouped)
        yield f"  {group_name(group)}: {sum(row.points for row in rows)}"
        yield from (f"  {row.points:>5}  {row}" for row in rows)


def _standings(scores: Scores) -> Iterator[str]:
    for player in sorted(scores.players, key=lambda player: -player.score):
        place = 1 + sum(other.score > player.score for other in scores.players)
        yield f"{place}. {player.figure:>4}  {printable(player.name)}"
    winners = [printable(name) for name in scores.winners]
    verdict = _("Winner: {names}") if len(winners) == 1 else _("The win is shared: {names}")
    if winners:
        yield click.style(verdict.format(names=listed(winners)), bold=True)


def score_report(scores: Scores) -> str:
    boxes = _("Boxes: {boxes}").format(boxes=listed([box_name(box) for box in ("base", *scores.expansions)]))
    blocks = [[*map(printable, scores.titles), boxes], *(list(_player_lines(player)) for player in scores.players)]
    if len(scores.players) > 1:
        blocks.append(list(_standings(scores)))
    if scores.questions:
        blocks.append(list(_questions(scores)))
    return "\n\n".join("\n".join(block) for block in blocks)


def score_json(scores: Scores) -> dict[str, Any]:
    players = [
        {
            "name": player.name,
            "score": None if player.doubts else player.score,
            "score_low": player.score,
            "score_high": player.most,
            "questions": [{"line": it.line, "text": it.text, "choices": it.choices} for it in player.questions],
            "points": [{"name": row.name, "points": row.points, "reason": row.reason} for row in player.rows],
        }
        for player in scores.players
    ]
    result = {"players": players, "winners": scores.winners, "expansions": list(scores.expansions)}
    return result | {"settled": not scores.questions}
