"""`forest-shuffle habits`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from forest_shuffle.commands.language import language_option
from forest_shuffle.commands.options import json_option, print_json
from forest_shuffle.text.language import _

if TYPE_CHECKING:
    from forest_shuffle.play.pupil import Pupil

name_option = click.option("--name", metavar="NAME", help="Whose games.  [default: whoever played last]")


def reviewed_pupil(name: str | None) -> Pupil:
    from forest_shuffle.play.pupil import pupil_named
    from forest_shuffle.ui.reports.coach.progress import progress_bar

    with progress_bar(_("The coach is going through your games…"), _("Games reviewed: {done} of {total}")) as show:
        return pupil_named(0 if name is None else name, lambda done, total: show(done, total, ""))


@click.command("habits")
@name_option
@language_option
@json_option
def command(name: str | None, lang: str | None, as_json: bool) -> None:
    """See your rating, and which decisions and cards cost you most.

    It covers all your finished games. One that has not been reviewed takes a second or two, once.

    \b
    Examples:
      forest-shuffle habits
      forest-shuffle habits --name Anna --json
    """
    from forest_shuffle.ui.reports.coach.habits_report import habits_json, habits_report

    pupil = reviewed_pupil(name)
    if as_json:
        print_json(habits_json(pupil))
    else:
        click.echo(habits_report(pupil))
