"""`forest-shuffle score`."""

from __future__ import annotations

from contextlib import nullcontext
from typing import TYPE_CHECKING

import click

from forest_shuffle.commands.language import language_option, names_option
from forest_shuffle.commands.options import json_option, print_json
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.setup_rules import whole_number
from forest_shuffle.storage.files import file_name
from forest_shuffle.storage.json_files import RECORD_LIMIT, holds_json, parse_json
from forest_shuffle.storage.text_files import read_text
from forest_shuffle.text.language import ENGLISH, _, ngettext, using_language

if TYPE_CHECKING:
    from forest_shuffle.engine.core import View
    from forest_shuffle.text.tables import Scores


def _recorded(text: str, source: str, at: int | None, seat: int | None) -> tuple[View, list[str]]:
    """A record's position from one seat's side, and the players' names."""
    from forest_shuffle.storage.saves import saved_game_from

    data = parse_json(text, source)
    try:
        saved = saved_game_from(data)
    except ForestShuffleError as error:
        raise ForestShuffleError(f"{source}: {error}") from None
    game = saved.game(None if at is None else whole_number(at, "--at", 0, len(saved.moves)))
    seat = (game.to_move or 0) if seat is None else whole_number(seat, "--seat", 0, game.players - 1)
    names = [name or _("Player {number}").format(number=index + 1) for index, name in enumerate(saved.names)]
    return game.view(seat), names


def _scores(text: str, source: str, at: int | None, may_ask: bool) -> Scores:
    from forest_shuffle.text.tables import Scores
    from forest_shuffle.text.tables.scoring import player_scores, score_sheet
    from forest_shuffle.ui.terminal.plain.questions import typed_sheet

    if not holds_json(text):
        return score_sheet(*typed_sheet(text, source, may_ask))
    view, names = _recorded(text, source, at, None)
    return Scores(player_scores(names, view.forests, view.caves), view.expansions)


@click.command("score")
@click.argument("table", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option("--example", is_flag=True, help="Print a table to start from.")
@click.option("--at", type=int, metavar="INDEX", help="For a record: the position before this move, from 0.")
@click.option("--as-table", is_flag=True, help="For a record: print the position as a table, to edit and read back.")
@click.option("--seat", type=int, metavar="N", help="Whose side --as-table takes, from 0.  [default: who is to move]")
@language_option
@names_option
@json_option
def command(
    table: str | None, example: bool, at: int | None, as_table: bool, seat: int | None, lang: str | None, as_json: bool
) -> None:
    """Count the points on a real table, card by card.

    TABLE is a text file with a line for each tree, in any of nine languages, or - for standard input.
    It may also be a saved game. At a terminal you are asked about slips, and about colours that change the score.
    To enter a table by taps, use `web`.

    \b
    Examples:
      forest-shuffle score --example > table.txt
      forest-shuffle score table.txt
      forest-shuffle score game.json --at 120 --as-table > table.txt
    """
    from forest_shuffle.text.tables import example_text, table_text
    from forest_shuffle.ui.reports.score import score_json, score_report

    if example == (table is not None):
        raise click.UsageError("Give either a TABLE, or --example to print one.")
    if seat is not None and not as_table:
        raise click.UsageError("--seat goes with --as-table.")
    text, source = ("", "") if table is None else (read_text(table, RECORD_LIMIT), file_name(table))
    if (as_table or at is not None) and not holds_json(text):
        raise click.UsageError("--at and --as-table need a saved game or record.")
    with using_language(ENGLISH) if as_json else nullcontext():
        if example or as_table:
            written = example_text() if example else table_text(*_recorded(text, source, at, seat))
            if as_json:
                print_json({"table": written})
            else:
                click.echo(written.encode(), nl=False)  # UTF-8 whatever the terminal's encoding: it is meant for a file
            return
        scores = _scores(text, source, at, may_ask=table != "-" and not as_json)
        if as_json:
            print_json(score_json(scores))
        else:
            click.echo(score_report(scores))
    if n := len(scores.questions):
        message = ngettext(
            "the score is not settled: {n} question is open", "the score is not settled: {n} questions are open", n
        )
        raise ForestShuffleError(message.format(n=n))
