"""`forest-shuffle review`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from forest_shuffle.commands.language import language_option
from forest_shuffle.commands.options import json_option, print_json
from forest_shuffle.engine.setup_rules import whole_number
from forest_shuffle.storage.files import FileError, write_atomically
from forest_shuffle.text.language import ENGLISH, _, printable, using_language

if TYPE_CHECKING:
    from forest_shuffle.coach.judgements import Judgement


def _check_page(page: str, record: str | Path, bot: str) -> None:
    from forest_shuffle.ai.bots.inputs import inputs_of
    from forest_shuffle.ai.bots.specs import parse_spec
    from forest_shuffle.storage.outputs import check_output, is_same_file

    if page.lower().endswith(".json") or is_same_file(page, record):
        raise FileError(f"--html names the page to write, and {page} looks like a game; try --html review.html")
    check_output("--html", page, ["-"] if bot.startswith("-") else inputs_of([parse_spec(bot)]))  # - reads only once


@click.command("review")
@click.argument("record", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option("--bot", default="best", metavar="SPEC", help="Who judges. A budget is for each search.  [default: best]")
@click.option("--seat", type=int, metavar="N", help="Judge only this seat, from 0.")
@click.option(
    "--html", "page", type=click.Path(dir_okay=False, readable=False), help="Also write the review as a page."
)
@language_option
@json_option
def command(record: str | None, bot: str, seat: int | None, page: str | None, lang: str | None, as_json: bool) -> None:
    """Find the costliest mistakes in a saved game, and why they cost.

    RECORD is a saved game, by default the last one, or - for standard input. Each play is judged only by what its
    player could know then.

    \b
    Examples:
      forest-shuffle review
      forest-shuffle review game.json --seat 0 --html review.html
      forest-shuffle review game.json --bot best:iterations=10000
    """
    from forest_shuffle.play.reviewed import found_so_far, found_text, review_game
    from forest_shuffle.storage.past_games import last_game
    from forest_shuffle.storage.saves import read_saved_game
    from forest_shuffle.ui.reports.coach.progress import progress_bar
    from forest_shuffle.ui.reports.coach.review_page import review_page
    from forest_shuffle.ui.reports.coach.review_report import review_json, review_report

    path = last_game() if record is None else record
    saved = read_saved_game(path)
    if page is not None:
        _check_page(page, path, bot)
    if seat is not None:
        whole_number(seat, "--seat", 0, saved.start.players - 1)
    if record is None:
        click.echo(_("The last game: {path}").format(path=printable(str(path))), err=True)
    with progress_bar(_("The coach is going through the game…"), _("Plays judged: {done} of {total}")) as show:

        def progress(done: Sequence[Judgement], total: int) -> None:
            show(len(done), total, "".join(found_text(saved, it) for it in found_so_far(saved, done[-1:])))

        game = review_game(saved, path, bot, seat=seat, progress=progress)
    try:
        if page is not None:
            write_atomically(page, review_page(game))
            click.echo(_("The page is written: {path}").format(path=printable(page)), err=True)
    finally:  # a page that cannot be written does not cost the report
        if as_json:
            with using_language(ENGLISH):
                print_json(review_json(game))
        else:
            click.echo(review_report(game))
