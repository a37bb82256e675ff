"""`forest-shuffle play`."""

from __future__ import annotations

import contextlib
import sys

import click
from click.core import ParameterSource

from forest_shuffle.commands.language import language_option
from forest_shuffle.commands.options import expansions_option, players_option, seed_option
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.setup_rules import MAX_PLAYERS
from forest_shuffle.text.language import known_language, printable, set_language

_LAST = "last"
_GAME_OPTIONS = ("opponents", "seat", "players", "expansions", "seed", "resume", "table")


def _given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT


def _use_remembered_language() -> str:
    """Gives what is wrong with the settings file, if anything. The game goes on without it."""
    from forest_shuffle.storage.settings import read_settings

    try:
        language = read_settings().language
    except ForestShuffleError as error:
        return printable(str(error))
    if not _given("lang") and language and known_language(language):
        set_language(language)
    return ""


@click.command("play")
@click.option(
    "--opponent",
    "opponents",
    multiple=True,
    metavar="SPEC",
    help="beginner, easy, medium, hard, best, adaptive, rated:rating=N, any other bot, or person. "
    "Repeat it for more seats.  [default: medium]",
)
@click.option("--seat", type=click.IntRange(0, MAX_PLAYERS - 1), metavar="N", help="Your seat; 0 moves first.")
@players_option
@expansions_option
@seed_option
@click.option("--plain", is_flag=True, help="Play line by line, as in a pipe. Good for screen readers.")
@click.option("--save", metavar="FILE", type=click.Path(readable=False), help="Save here, not in your data folder.")
@click.option(
    "--resume",
    metavar="[FILE]",
    type=click.Path(allow_dash=True, readable=False),
    is_flag=False,
    flag_value=_LAST,
    help="Go on with a saved game.  [default: the last unfinished one]",
)
@click.option(
    "--from",
    "table",
    metavar="TABLE",
    type=click.Path(allow_dash=True, readable=False),
    help="Play on from a typed table, with the unseen cards dealt at random.",
)
@language_option
def command(
    opponents: tuple[str, ...],
    seat: int | None,
    players: int,
    expansions: tuple[str, ...],
    seed: int | None,
    plain: bool,
    save: str | None,
    resume: str | None,
    table: str | None,
    lang: str | None,
) -> None:
    """Play against the computer, or with friends at one screen. Every move is saved.

    Without options, a start screen asks who plays.

    \b
    Examples:
      forest-shuffle play
      forest-shuffle play --opponent hard --expansions alpine,edge
      forest-shuffle play --opponent person --opponent easy
      forest-shuffle play --resume
      forest-shuffle play --plain --from table.txt
    """
    from forest_shuffle.play.opening import Opening
    from forest_shuffle.play.seats import typed_spec
    from forest_shuffle.storage.outputs import refuse_overwriting
    from forest_shuffle.storage.past_games import last_game
    from forest_shuffle.storage.save_file import SaveFile
    from forest_shuffle.storage.settings import settings_file

    if "" in (save, resume, table) or save == "-":
        raise click.UsageError("--save, --resume and --from need the name of a file.")
    if resume and table:
        raise click.UsageError("Give --resume or --from, not both.")
    if (resume or table) and (_given("players") or _given("expansions")):
        raise click.UsageError("--players and --expansions are for a new game; a saved game or a table has its own.")
    refuse_overwriting("--save", [save] if save else [], [settings_file()])  # `SaveFile` refuses any that exists
    settings_fault = _use_remembered_language()
    opening = Opening(
        opponents=[typed_spec(opponent) for opponent in opponents],
        seat=seat,
        players=players if _given("players") else None,
        expansions=expansions,
        seed=seed,
        save=save,
        resume=str(last_game(unfinished=True)) if resume == _LAST else resume,
        table=table,
    )
    if plain or "-" in (resume, table) or not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        from forest_shuffle.ui.terminal.plain.game import play_plain

        if settings_fault:
            click.echo(f"Warning: {settings_fault}", err=True)
        with contextlib.closing(opening.open()) as controller:
            play_plain(controller, opening.notes)
        return

    from forest_shuffle.ui.terminal.screens.running import play_full_screen

    if any(map(_given, _GAME_OPTIONS)):
        play_full_screen(opening, opening.open())
    else:
        if save:
            SaveFile.new(save).close()  # a name that is taken is refused now, not after the start screen
        play_full_screen(opening, None)
