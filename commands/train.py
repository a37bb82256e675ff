"""`train`: teach a network by self-play."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from forest_shuffle.commands.arena_options import scheduler_option
from forest_shuffle.commands.options import expansions_option, json_option, players_option, print_json, seed_option
from forest_shuffle.engine.processor import cores

if TYPE_CHECKING:
    from forest_shuffle.training.folder import Checkpoint, TrainingFolder
    from forest_shuffle.training.settings import Budget, Inputs

_Command = TypeVar("_Command", bound=Callable[..., Any])
_DISK = 1024


def _finite(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter(f"{value} is not a finite number")
    return value


def _positive(name: str, **more: Any) -> Callable[[_Command], _Command]:
    return click.option(name, type=click.FloatRange(0, min_open=True), callback=_finite, metavar="X", **more)


def _count(name: str, low: int, high: int, **more: Any) -> Callable[[_Command], _Command]:
    return click.option(name, type=click.IntRange(low, high), metavar="N", show_default=True, **more)


@click.command("train")
@_positive("--minutes", required=True, help="How long the run is, counting what the folder already holds.")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The run's folder.")
@click.option("--weights", metavar="FILE", help="Go on from these weights, or from 'shipped'.  [default: nothing]")
@players_option
@expansions_option
@click.option(
    "--every-table",
    type=click.FloatRange(0, 1),
    is_flag=False,
    flag_value=0.5,
    default=0.0,
    callback=_finite,
    metavar="[SHARE]",
    help="Spend half the games, or this share, on the other players and boxes.",
)
@click.option(
    "--targets",
    type=click.Choice(["play", "search"]),
    default="play",
    show_default=True,
    help="Learn from how games go on, or from lines compared on the same worlds, which refines a good network.",
)
@click.option("--teacher", metavar="FILE", help="Copy this network's opinions, as into one of another width.")
@click.option("--against", metavar="FILE", help="Learn only to beat this frozen network, by default starting from it.")
@click.option("--favour", metavar="NAME", multiple=True, help="Reward a tag, a species or 'slow' play, less and less.")
@click.option("--pool", metavar="FILE", multiple=True, help="A rival in a quarter of the games. Repeat it for several.")
@click.option("--no-fit", is_flag=True, help="Only play, and save the samples for later.")
@click.option(
    "--samples",
    type=click.Path(path_type=Path),
    metavar="DIR",
    multiple=True,
    help="Only fit, to the samples that this run saved.",
)
@_count("--width", 128, 2048, help="Of a new network's first layer: a multiple of 128.  [default: 128]")
@_positive("--rate", help="The first learning rate.  [default: 0.001; 0.0001 with --weights; 0.0005 with --against]")
@_positive("--final-rate", help="The learning rate at the end.  [default: a twentieth of --rate]")
@_count("--checkpoints", 1, 1000, default=8, help="In the run; but one at least every ten minutes.")
@_count("--memory", 8, 2**20, default=1024, help="Megabytes for samples that wait; on the GPU if there is one.")
@_count("--disk", 0, 2**30, help="Megabytes of the newest samples to keep.  [default: 1024, or all with --no-fit]")
@_count("--jobs", 1, 1024, help="Cores to use.  [default: all]")
@scheduler_option
@seed_option
@json_option
def command(minutes: float, out: Path, as_json: bool, **options: Any) -> None:
    """Teach a network by self-play. The same command resumes a run, and more --minutes extend it.

    \b
    Examples:
      forest-shuffle train --minutes 10 --out mine
      forest-shuffle match net:weights=mine/best.npz net --games 400
      forest-shuffle train --minutes 60 --out four --weights shipped --players 4
      forest-shuffle train --minutes 10 --out bats --against shipped --favour bat
    """
    from forest_shuffle.arena.run_folder import locked
    from forest_shuffle.commands.train_recipe import files_named, recipe_of
    from forest_shuffle.storage.outputs import refuse_overwriting
    from forest_shuffle.training.folder import BEST, CURVE, TrainingFolder, kept_files
    from forest_shuffle.training.settings import Budget
    from forest_shuffle.training.shards import FOLDER

    refuse_overwriting("--out", kept_files(out), files_named(options))
    recipe, inputs = recipe_of(options)
    disk = _DISK if options["disk"] is None and recipe.fits else options["disk"]
    jobs = options["jobs"] or cores()
    budget = Budget(minutes, options["checkpoints"], options["memory"], jobs, disk, options["scheduler"])
    with locked(out):
        folder = TrainingFolder(out, recipe)
        _train(folder, inputs, budget)
    result: dict[str, Any] = {"games": folder.done.games, "shards": str(out / FOLDER)}
    if recipe.fits:
        checkpoints = [dataclasses.asdict(checkpoint) for checkpoint in folder.checkpoints]
        result |= {"weights": str(out / BEST), "curve": str(out / CURVE), "checkpoints": checkpoints}
    if as_json:
        print_json(result)
    elif recipe.fits:
        click.echo(f"The best weights are in {out / BEST}, and the learning curve in {out / CURVE}.")
    else:
        click.echo(f"{folder.done.games:,} games are in {out / FOLDER}. To fit them, give `train` --samples {out}")


def _train(folder: TrainingFolder, inputs: Inputs, budget: Budget) -> None:
    from forest_shuffle.training.folder import CURVE
    from forest_shuffle.training.saving_up import save_up
    from forest_shuffle.ui.reports.training import TrainingDisplay, draw_curve

    with TrainingDisplay(budget.minutes) as display:

        def tell(checkpoint: Checkpoint) -> None:
            display.tell(checkpoint)
            draw_curve(folder.path / CURVE, folder.checkpoints)

        if folder.recipe.fits:
            from forest_shuffle.training.run import Run

            Run(folder, inputs, budget).train(display.watch, tell)
        else:
            save_up(folder, inputs, budget, display.watch)
