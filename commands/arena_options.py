"""What `match`, `sweep`, `tune` and `selfplay` share: options, outputs, and stopping in good order."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from forest_shuffle.arena.workers import MAX_JOBS
from forest_shuffle.commands.options import print_json

if TYPE_CHECKING:
    from forest_shuffle.ai.bots.specs import Spec
    from forest_shuffle.arena.runner import Resources
    from forest_shuffle.arena.runs import Adjustment
    from forest_shuffle.ui.reports.arena.progress import Show

GAMES = click.IntRange(1, 10**9)
FOLDER = click.Path(path_type=Path)
INTERRUPTED = 130
_LONGEST_TIMEOUT = 10**6


def _checked_timeout(ctx: click.Context, param: click.Parameter, seconds: float) -> float:
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise click.BadParameter(f"it must be above 0 and at most {_LONGEST_TIMEOUT:,} seconds")
    return seconds


jobs_option = click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Games played at once.  [default: all cores]"
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
timeout_option = click.option(
    "--timeout",
    default=60.0,
    metavar="SECONDS",
    show_default=True,
    callback=_checked_timeout,
    help="A py: or exec: bot that takes longer over one decision forfeits the game.",
)
report_option = click.option(
    "--report", type=FOLDER, metavar="DIR", help="Play nothing; show the results in a run's folder again."
)
against_option = click.option("--against", metavar="SPEC", help="The opponent.  [default: SPEC]")
csv_option = click.option("--csv", metavar="FILE", help="Write the results as CSV too; - prints only that.")
adjust_by_default_option = click.option(
    "--adjust/--no-adjust",
    default=True,
    show_default=True,
    help="Take the luck of the cards off. It does not pay for bots that are much quicker than `net`.",
)
referee_option = click.option(
    "--referee",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The weights that measure luck.  [default: the folder's, or the shipped network]",
)


def is_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def refuse_others(*allowed: str) -> None:
    """With --report, an option that sets up games would silently do nothing."""
    ctx = click.get_current_context()
    for param in ctx.command.params:
        name = param.name or ""
        if is_given(name) and name not in ("report", "as_json", *allowed) and ctx.params[name] != ():
            raise click.UsageError(f"--report takes no {param.get_error_hint(ctx)}: the folder has the settings")


def adjustment(wanted: bool, referee: Path | None, show: Show) -> Adjustment | None:
    from forest_shuffle.arena.runs import Adjustment
    from forest_shuffle.ui.reports.arena.progress import Status

    def watch(games: int, total: int, earlier: int) -> None:
        show(lambda: Status(games, total, earlier, "Measuring the luck of the saved games."))

    if referee and not wanted:
        raise click.UsageError("--referee goes with --adjust")
    return Adjustment(referee, watch) if wanted else None


def check_outputs(kind: str, folder: Path | None, specs: Iterable[Spec]) -> None:
    """The files of the command's --csv and --plot."""
    from forest_shuffle.ai.bots.inputs import inputs_of
    from forest_shuffle.arena.run_folder import own_files
    from forest_shuffle.storage.outputs import check_output

    given = click.get_current_context().params
    if given["as_json"] and given["csv"] == "-":
        raise click.UsageError("--json and --csv - cannot both have standard output")
    needed = [folder, *folder.parents, *own_files(folder, kind)] if folder else []
    others = [*inputs_of(specs), *filter(None, [given["referee"]])]
    for name in ("csv", "plot"):
        if (path := given.get(name)) and path != "-":
            check_output(f"--{name}", path, [*needed, *others], folder)
            others.append(path)


def print_result(figures: dict[str, Any], text: str, table: str, csv: str | None, as_json: bool) -> None:
    """`table` is the result as CSV."""
    from forest_shuffle.storage.files import write_atomically

    if csv == "-":
        click.echo(table, nl=False)
        return
    print_json(figures) if as_json else click.echo(text)
    if csv:
        write_atomically(csv, table)


@contextmanager
def resources(jobs: int | None, scheduler: str | None, specs: Iterable[Spec]) -> Iterator[Resources]:
    """Within it, Ctrl-C asks the run to stop, so that it can report. A second one does not wait for that."""
    from forest_shuffle.arena.runner import Resources
    from forest_shuffle.engine.processor import cores

    threads = max((int(spec.settings["threads"]) for spec in specs if spec.takes("threads")), default=1)
    stop = threading.Event()

    def ask_to_stop(number: int, frame: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    stoppers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, ask_to_stop) for number in stoppers}
    try:
        yield Resources(jobs or max(1, cores() // threads), scheduler, stop)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
