"""`selfplay`: writes a bot's games as a data set."""

from __future__ import annotations

from pathlib import Path

import click

from forest_shuffle.commands import arena_options as shared
from forest_shuffle.commands.options import expansions_option, json_option, players_option, print_json, seed_option

_TEMPERATURE = 0.5


@click.command()
@click.argument("spec")
@click.option("--games", type=shared.GAMES, default=100, show_default=True, metavar="N", help="Each has its own deal.")
@click.option("--out", type=shared.FOLDER, required=True, metavar="DIR", help="The same command resumes.")
@players_option
@expansions_option
@click.option("--every-table", is_flag=True, help="Go round all 16 mixes of players and boxes.")
@seed_option
@shared.timeout_option
@shared.jobs_option
@shared.scheduler_option
@json_option
def command(
    spec: str,
    games: int,
    out: Path,
    players: int,
    expansions: tuple[str, ...],
    every_table: bool,
    seed: int | None,
    timeout: float,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Write a bot's games against itself as a data set, for pandas and NumPy.

    A row holds a decision's view, the search's lines and the result. To vary its play, the bot
    gets temperature=0.5 unless the spec gives one.

    \b
    Examples:
      forest-shuffle selfplay net --games 100 --out data
      forest-shuffle selfplay ismcts:iterations=400 --games 1000 --every-table --out searched
    """
    from forest_shuffle.ai.bots.specs import parse_spec
    from forest_shuffle.arena.conditions import Conditions
    from forest_shuffle.arena.run_folder import PART, POSITIONS
    from forest_shuffle.environments.self_play import self_play
    from forest_shuffle.ui.reports.arena.progress import Status, showing_progress

    if every_table and (shared.is_given("players") or shared.is_given("expansions")):
        raise click.UsageError("--every-table takes no --players or --expansions")
    bot, conditions = parse_spec(spec), Conditions(players, expansions, seed, timeout)
    if bot.takes("temperature") and "temperature" not in bot.given:
        bot = bot.changed({"temperature": _TEMPERATURE})
    with shared.resources(jobs, scheduler, [bot]) as resources, showing_progress() as show:

        def watch(done: int, earlier: int) -> None:
            show(lambda: Status(done, games, earlier, ""))

        result = self_play((spec, bot), games, conditions, every_table, resources, out, watch)
    if result.forfeits:
        click.echo(f"Warning: the bot forfeited {result.forfeits:,} games, which are left out.", err=True)
    if as_json:
        print_json(result._asdict())
    else:
        click.echo(
            f"{result.positions:,} positions of {result.games:,} games are in {out / POSITIONS} and {PART}*.npz."
        )
    if result.interrupted:
        click.get_current_context().exit(shared.INTERRUPTED)
