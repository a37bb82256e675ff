"""Running two builds of `bench` by turns."""

from __future__ import annotations

import shlex
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace

from forest_shuffle.benchmarks.runs import RUN_LIMIT, Run, RunError, run_from
from forest_shuffle.engine.errors import quoted
from forest_shuffle.storage.files import decode, parse_json


def split_command(text: str) -> list[str]:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise RunError(f"cannot split the command {quoted(text)}: {str(error).lower()}") from None
    if not words:
        raise RunError("--against needs the other build's command, such as ../old/.venv/bin/forest-shuffle")
    return words


def _run(command: Sequence[str], arguments: Sequence[str], timeout: float) -> Run:
    name = quoted(shlex.join(command), 200)
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
        try:
            status = subprocess.call(
                [*command, *arguments], stdin=subprocess.DEVNULL, stdout=out, stderr=errors, timeout=timeout
            )
        except subprocess.TimeoutExpired:
            raise RunError(f"{name} did not finish a run within {timeout:.0f} seconds") from None
        except OSError as error:
            raise RunError(f"cannot run {name}: {error.strerror}") from None
        if status:
            errors.seek(max(0, errors.tell() - 500))
            last_words = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise RunError(f"{name} ended with status {status}" + (last_words and f": {last_words}"))
        if out.tell() > RUN_LIMIT:
            raise RunError(f"{name} printed more than the limit of {RUN_LIMIT:,} bytes")
        out.seek(0)
        source = f"the output of {name}"
        return run_from(parse_json(decode(out.read(), source), source), source)


def alternate(
    ours: Sequence[str],
    theirs: Sequence[str],
    arguments: Sequence[str],
    rounds: int,
    seconds: float,
    progress: Callable[[float], None],
) -> list[tuple[Run, Run]]:
    """Each run is a fresh process, so that no build keeps a lucky layout in memory. They take turns to go first."""
    arguments, timeout = ["bench", "--json", f"--seconds={seconds}", *arguments], 120 + 10 * seconds
    pairs = []
    for index in range(rounds):
        progress(index / rounds)
        order = 1 if index % 2 else -1
        first, second = [_run(command, arguments, timeout) for command in (ours, theirs)[::order]][::order]
        pairs.append((first, second))
    return pairs


def pooled(runs: Sequence[Run]) -> Run:
    """Runs of the same jobs as one, with all their repeats."""
    figures = [
        replace(
            same[0],
            rates=tuple(rate for figure in same for rate in figure.rates),
            cpu_rates=tuple(rate for figure in same for rate in figure.cpu_rates),
        )
        for same in zip(*(run.figures for run in runs), strict=True)
    ]
    return replace(runs[0], figures=figures)
