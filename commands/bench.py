"""`forest-shuffle bench`."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from forest_shuffle import __version__
from forest_shuffle.commands.options import expansions_option, json_option, players_option, print_json, seed_option
from forest_shuffle.commands.perft import complete_position
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.storage.files import file_name, write_atomically

if TYPE_CHECKING:
    from forest_shuffle.benchmarks.comparison import SpeedComparison
    from forest_shuffle.benchmarks.jobs import BenchPlan, Job
    from forest_shuffle.benchmarks.runs import BenchRun

_THIS_BUILD = (sys.executable, "-P", "-c", "from forest_shuffle.cli import main; main()")
_ROUNDS = 20
_FROM_A_DEAL = ("playouts", "selfplay")


def _parse_seconds(ctx: click.Context, param: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not 0.001 <= seconds <= 3600:  # unlike a FloatRange, this refuses nan
        raise click.BadParameter(f"{seconds} is not in the range 0.001 to 3600.")
    return seconds


def _complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    from forest_shuffle.benchmarks.workloads import WORKLOADS

    workloads = [CompletionItem(name) for name in WORKLOADS if name.startswith(typed)]
    return workloads + [item for item in complete_position(ctx, param, typed) if not workloads or item.type != "file"]


def _sort_words(words: tuple[str, ...], scaling: bool, alternating: bool) -> tuple[list[str], list[str]]:
    """The workloads and the positions."""
    from forest_shuffle.benchmarks.positions import NAMES, is_position
    from forest_shuffle.benchmarks.workloads import IN_EVERY_RELEASE, WORKLOADS

    workloads = list(dict.fromkeys(word.lower() for word in words if word.lower() in WORKLOADS))
    positions = list(dict.fromkeys(word for word in words if word.lower() not in WORKLOADS))
    for word in positions:
        if not is_position(word):
            raise ForestShuffleError(
                f"{quoted(word)} is no workload ({', '.join(WORKLOADS)}), named position ({', '.join(NAMES)}) or file"
            )
    if positions and workloads and set(workloads) <= {*_FROM_A_DEAL}:
        raise click.UsageError(
            f"the games of {workloads[0]} start from a deal and take no position; use --players and --expansions."
        )
    usual = ["playouts", "search", "best"] if scaling else list(WORKLOADS)
    usual = [name for name in usual if name in IN_EVERY_RELEASE or not alternating]
    return workloads or [name for name in usual if not (positions and name in _FROM_A_DEAL)], positions


def _plan(words: list[str], players: int, expansions: tuple[str, ...], seed: int, threads: int) -> BenchPlan:
    from forest_shuffle.benchmarks.jobs import BenchPlan
    from forest_shuffle.benchmarks.positions import NAMES, halfway, playable_position
    from forest_shuffle.engine.core import Game

    counts = tuple(sorted({threads, *(2**power for power in range(threads.bit_length()))}))
    if not words and (players, expansions) != (2, ()):
        name = f"halfway {BenchPlan(players, expansions, positions={}).game_name}"
        positions = {name: halfway(Game(players, expansions, seed), seed)}
        return BenchPlan(players, expansions, seed, positions, counts, is_usual=False)
    chosen = words or (["middle"] if threads > 1 else NAMES)
    return BenchPlan(players, expansions, seed, dict(map(playable_position, chosen)), counts, is_usual=not words)


def _measure(jobs: list[Job], seconds: float | None, paced: bool = False) -> BenchRun:
    from forest_shuffle.benchmarks.alternation import wait_for_turn
    from forest_shuffle.benchmarks.machine import describe_build, describe_machine
    from forest_shuffle.benchmarks.runs import BenchRun
    from forest_shuffle.benchmarks.signatures import signatures_for
    from forest_shuffle.benchmarks.timing import measure, measure_paced
    from forest_shuffle.ui.reports.bench import showing_share_done

    seconds = seconds or max(2, 0.25 * len(jobs))
    with showing_share_done() as progress:
        figures = measure_paced(jobs, seconds, wait_for_turn) if paced else measure(jobs, seconds, progress)
        signatures = signatures_for([job.workload for job in jobs])
    return BenchRun(describe_machine(), describe_build(__version__), signatures, figures)


def _against(
    other: str, arguments: list[str], jobs: int, rounds: int, seconds: float | None
) -> tuple[BenchRun, SpeedComparison]:
    from forest_shuffle.benchmarks.alternation import alternate, pooled, split_command
    from forest_shuffle.benchmarks.comparison import compare_paired
    from forest_shuffle.ui.reports.bench import showing_share_done

    commands = _THIS_BUILD, split_command(other)
    with showing_share_done() as progress:
        pairs = alternate(commands, arguments, jobs, rounds, seconds or max(0.3, 0.04 * jobs), progress)
    return pooled([ours for ours, _ in pairs]), compare_paired(pairs, "the other build")


def _stored(path: str, jobs: list[Job], seconds: float | None) -> tuple[BenchRun, SpeedComparison]:
    from forest_shuffle.benchmarks.comparison import compare_with_stored, shared_keys
    from forest_shuffle.benchmarks.runs import read_run

    earlier = read_run(path)
    shared_keys(((job.workload, job.case, job.threads) for job in jobs), earlier, path)  # refuse before the wait
    run = _measure(jobs, seconds)
    return run, compare_with_stored(run, earlier, path)


def _two_stored(paths: list[str], others: bool, as_json: bool) -> None:
    from forest_shuffle.benchmarks.comparison import compare_with_stored
    from forest_shuffle.benchmarks.runs import read_run

    ctx = click.get_current_context()
    options = ctx.params.keys() - {"words", "compare", "as_json"}
    if len(paths) > 2 or others or any(ctx.get_parameter_source(it) is ParameterSource.COMMANDLINE for it in options):
        raise click.UsageError("--compare OLD NEW measures nothing, so it takes two stored runs and only --json.")
    old, new = map(read_run, paths)
    _show(new, compare_with_stored(new, old, file_name(paths[0]), file_name(paths[1])), as_json)


def _show(run: BenchRun, comparison: SpeedComparison | None, as_json: bool) -> None:
    from forest_shuffle.ui.reports.bench import bench_report

    if as_json:
        print_json(run.to_dict() | ({"comparison": comparison.to_dict()} if comparison else {}))
    else:
        click.echo(bench_report(run, comparison))


def _check_save(save: str, positions: list[str], compare: str | None, against: str | None) -> None:
    """--compare F --save F moves a baseline on. That takes the very same name, so that no link does it unawares."""
    from forest_shuffle.ai.bots.inputs import inputs_of, program_inputs
    from forest_shuffle.benchmarks.alternation import split_command
    from forest_shuffle.benchmarks.positions import NAMES, file_of
    from forest_shuffle.storage.outputs import check_output

    needed = inputs_of([])
    needed += map(file_of, NAMES)
    needed += [word for word in positions if word.lower() not in NAMES]
    needed += [] if against is None else program_inputs(split_command(against))
    needed += [compare] if compare and compare != save else []
    check_output("--save", save, needed)


@click.command("bench")
@click.argument("words", metavar="[WORKLOAD|NAME|RECORD]...", nargs=-1, shell_complete=_complete)
@players_option
@expansions_option
@seed_option
@click.option("--threads", type=click.IntRange(1, 1024), default=1, metavar="N", help="Show scaling: 1, 2, 4 ... N.")
@click.option("--seconds", type=float, callback=_parse_seconds, metavar="S", help="About how long to measure.")
@click.option("--save", type=click.Path(dir_okay=False, readable=False), metavar="FILE", help="Store this run.")
@click.option(
    "--compare",
    type=click.Path(readable=False),
    metavar="FILE [FILE]",
    help="Give ratios to a stored run: of a new run, or of a second stored one.",
)
@click.option("--against", metavar="COMMAND", help="Run by turns with another build's forest-shuffle command.")
@click.option("--rounds", type=click.IntRange(3, 1000), metavar="N", help=f"How often to do so.  [default: {_ROUNDS}]")
@click.option("--paced", is_flag=True, hidden=True)  # how --against runs each build
@json_option
def command(
    words: tuple[str, ...],
    players: int,
    expansions: tuple[str, ...],
    seed: int | None,
    threads: int,
    seconds: float | None,
    save: str | None,
    compare: str | None,
    against: str | None,
    rounds: int | None,
    paced: bool,
    as_json: bool,
) -> None:
    """Measure the engine's speed.

    WORKLOAD is playouts, perft, movegen, search, eval, best, selfplay or python; without one, all run in about
    fifteen seconds.
    NAME is opening, middle, end, payment, crowded or five, and RECORD is a saved game to use instead.

    \b
    Examples:
      forest-shuffle bench
      forest-shuffle bench playouts --players 5 --expansions alpine,edge
      forest-shuffle bench perft movegen crowded game.json
      forest-shuffle bench best --threads 8
      forest-shuffle bench --save before.json
      forest-shuffle bench --compare before.json
      forest-shuffle bench --compare before.json after.json
      forest-shuffle bench playouts --against ../old/.venv/bin/forest-shuffle
    """
    from forest_shuffle.benchmarks.positions import NAMES
    from forest_shuffle.benchmarks.runs import holds_run
    from forest_shuffle.benchmarks.workloads import WORKLOADS, jobs_for

    if rounds is not None and against is None:
        raise click.UsageError("--rounds goes with --against.")
    if against is not None and compare is not None:
        raise click.UsageError("Give --against or --compare, not both.")
    if against is not None and "-" in words:
        raise click.UsageError("With --against, a record must be a file: each run reads it again.")
    stored = [word for word in words if compare and word.lower() not in (*WORKLOADS, *NAMES) and holds_run(word)]
    if compare and stored:
        _two_stored([compare, *stored], len(words) > len(stored), as_json)
        return
    workloads, positions = _sort_words(words, scaling=threads > 1, alternating=against is not None)
    if save is not None:
        _check_save(save, positions, compare, against)
    seed = 1 if seed is None else seed
    jobs = jobs_for(workloads, _plan(positions, players, expansions, seed, threads))
    if not jobs:
        raise ForestShuffleError("there is nothing to search: the position has only one distinct move")
    comparison = None
    if against is not None:
        game = [f"--players={players}", f"--expansions={','.join(expansions)}", f"--seed={seed}"]
        arguments = [*game, f"--threads={threads}", "--", *workloads, *positions]
        run, comparison = _against(against, arguments, len(jobs), rounds or _ROUNDS, seconds)
    elif compare is not None:
        run, comparison = _stored(compare, jobs, seconds)
    else:
        run = _measure(jobs, seconds, paced)
    try:
        if save is not None:
            write_atomically(save, json.dumps(run.to_dict()) + "\n")
    finally:  # a full disk must not hide the result
        _show(run, comparison, as_json)
