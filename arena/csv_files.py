"""A run's results as CSV."""

from __future__ import annotations

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from forest_shuffle.arena.games import Outcome
from forest_shuffle.arena.tally import BotResult
from forest_shuffle.engine.leads import lead_of
from forest_shuffle.storage.files import replacing


def cell(value: object) -> object:
    """Text stays text: a spreadsheet must not take it for a formula, nor a terminal for an escape code."""
    if not isinstance(value, str):
        return value
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def figures_of(bot: BotResult) -> dict[str, object]:
    """Those that fit in a cell."""
    return {key: value for key, value in bot.flat().items() if not isinstance(value, (dict, list))}


def table_csv(rows: Sequence[Mapping[str, object]]) -> str:
    """An empty cell stands for an unbounded or unknown figure."""
    text, columns = io.StringIO(), [*dict.fromkeys(key for row in rows for key in row)]
    cells = [[cell(row.get(column)) for column in columns] for row in rows]
    csv.writer(text, lineterminator="\n").writerows([map(cell, columns), *cells])
    return text.getvalue()


def results_csv(bots: Sequence[BotResult]) -> str:
    return table_csv([figures_of(bot) for bot in bots])


def write_games_csv(path: Path, outcomes: Iterable[Outcome], bots: Sequence[BotResult], games_per_deal: int) -> None:
    """A row for each seat of each game. It is streamed, since it can be large, and then put in place at once."""
    with replacing(path) as file:
        text = codecs.getwriter("utf-8")(file)
        csv.writer(text, lineterminator="\n").writerows(_game_rows(outcomes, bots, games_per_deal))


def _game_rows(outcomes: Iterable[Outcome], bots: Sequence[BotResult], games_per_deal: int) -> Iterator[list[object]]:
    names, adjusted = [cell(bot.spec) for bot in bots], bots[0].adjusted is not None
    columns = ["game", "deal", "seat", "bot", "spec", "score", "lead", "seconds", "forfeit"]
    yield [*columns, *["lead_luck", "win_luck"] * adjusted]
    for it in outcomes:
        for seat, bot in enumerate(it.bots):
            reason = cell(it.forfeit.reason) if it.forfeit and it.forfeit.seat == seat else ""
            figures = it.scores[seat], lead_of(it.scores, seat), it.seconds[seat]
            luck = (it.luck.leads[seat], it.luck.wins[seat]) if adjusted and it.luck else ()
            yield [it.game, it.game // games_per_deal, seat, bot, names[bot], *figures, reason, *luck]
