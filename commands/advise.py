"""`forest-shuffle advise`."""

from __future__ import annotations

from contextlib import nullcontext
from typing import TYPE_CHECKING

import click

from forest_shuffle.commands.language import language_option, names_option
from forest_shuffle.commands.options import json_option, print_json
from forest_shuffle.engine.errors import ForestShuffleError, RecordError
from forest_shuffle.storage.files import file_name
from forest_shuffle.storage.json_files import RECORD_LIMIT, holds_json, parse_json
from forest_shuffle.storage.text_files import read_text
from forest_shuffle.text.language import ENGLISH, using_language

if TYPE_CHECKING:
    from forest_shuffle.text.tables import TableView


def _read(path: str, at: int | None, may_ask: bool) -> TableView:
    from forest_shuffle.coach.advice import recorded_table
    from forest_shuffle.play.seats import seat_names
    from forest_shuffle.storage.saves import saved_game_from
    from forest_shuffle.text.tables.viewing import sheet_view
    from forest_shuffle.ui.terminal.plain.questions import typed_sheet

    text, source = read_text(path, RECORD_LIMIT), file_name(path)
    if not holds_json(text):
        if at is not None:
            raise click.UsageError("--at needs a saved game or record, not a table.")
        return sheet_view(*typed_sheet(text, source, may_ask))
    data = parse_json(text, source)
    try:
        saved = saved_game_from(data)
    except ForestShuffleError as error:
        raise RecordError(f"{source}: {error}") from None
    return recorded_table(saved, seat_names(saved), at)


@click.command("advise")
@click.argument("table", metavar="TABLE|RECORD", type=click.Path(allow_dash=True, readable=False))
@click.option("--at", type=int, metavar="INDEX", help="For a record: the position before this move, from 0.")
@click.option("--bot", default="best", metavar="SPEC", help="Who advises.  [default: best, for about two seconds]")
@click.option("--lines", type=click.IntRange(1, 16), default=5, show_default=True, metavar="N", help="Lines to show.")
@click.option("--tree", is_flag=True, help="Also show the top of the search's tree, with its counts.")
@language_option
@names_option
@json_option
def command(table: str, at: int | None, bot: str, lines: int, tree: bool, lang: str | None, as_json: bool) -> None:
    """Get the best plays for a table or a saved game.

    TABLE is a typed table, in which one player's hand is listed; `score --example` prints one to start from.
    For a RECORD, the advice is for the player to move, from what that player knows. - is standard input.

    \b
    Examples:
      forest-shuffle advise table.txt
      forest-shuffle advise game.json --at 120
      forest-shuffle advise table.txt --bot best:ms=20000 --lines 10
      forest-shuffle advise table.txt --bot ismcts:algorithm=tree,ms=2000 --tree
    """
    from forest_shuffle.coach.advice import advise
    from forest_shuffle.ui.reports.coach.advice_report import advice_json, advice_report

    with using_language(ENGLISH) if as_json else nullcontext():
        advice = advise(_read(table, at, may_ask=table != "-" and not as_json), bot, lines, tree)
        if as_json:
            print_json(advice_json(advice))
        else:
            click.echo(advice_report(advice))
