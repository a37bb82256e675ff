"""`forest-shuffle drill`."""

from __future__ import annotations

import sys

import click

from forest_shuffle.commands.habits import name_option, reviewed_pupil
from forest_shuffle.commands.language import language_option


@click.command("drill")
@click.option("--puzzles", "wants_puzzles", is_flag=True, help="The 100 puzzles, from easy to hard.")
@name_option
@click.option("--plain", is_flag=True, help="Line by line, as in a pipe. Good for screen readers.")
@language_option
def command(wants_puzzles: bool, name: str | None, plain: bool, lang: str | None) -> None:
    """Retry your own mistakes with the answer hidden, or solve puzzles.

    One that you fail comes back after ten minutes, a day, and four days.

    \b
    Examples:
      forest-shuffle drill
      forest-shuffle drill --puzzles
    """
    from forest_shuffle.coach.drills import puzzles
    from forest_shuffle.play.drilling import Drilling

    drilling = Drilling(puzzles() if wants_puzzles else reviewed_pupil(name).drills)
    if plain or not drilling.drill or not (sys.stdin.isatty() and sys.stdout.isatty()):
        from forest_shuffle.ui.terminal.plain.drills import drill_plain

        drill_plain(drilling)
        return

    from forest_shuffle.play.opening import Opening
    from forest_shuffle.ui.terminal.screens.running import play_full_screen

    play_full_screen(Opening(), None, drilling)
