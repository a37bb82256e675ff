"""Plays the games of a data set, or resumes them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from forest_shuffle.ai.bots.inputs import inputs_of
from forest_shuffle.ai.bots.specs import Spec
from forest_shuffle.arena.conditions import Conditions
from forest_shuffle.arena.entrants import Registry
from forest_shuffle.arena.games import Series
from forest_shuffle.arena.run_folder import write_json
from forest_shuffle.arena.runner import Resources, StoppedError
from forest_shuffle.arena.runs import running
from forest_shuffle.arena.schedule import Schedule
from forest_shuffle.engine.setup_rules import TABLES
from forest_shuffle.environments.data_sets import FORMAT, write_data_set


class SelfPlayResult(NamedTuple):
    games: int
    positions: int
    forfeits: int  # games that were left out
    seed: int
    interrupted: bool


def self_play(
    bot: tuple[str, Spec],
    games: int,
    conditions: Conditions,
    every_table: bool,
    resources: Resources,
    out: Path,
    watch: Callable[[int, int], None],
) -> SelfPlayResult:
    """`watch` is told the games so far, and how many of them an earlier run played."""
    registry, interrupted = Registry(), False
    entrant = registry.enter(*bot)
    settings = conditions.settings([entrant]) | {"every_table": every_table, "data_format": FORMAT}
    with running(out, "selfplay", settings, inputs_of([bot[1]]), registry.files, resources, None) as run:

        def wanted() -> Iterator[Series]:
            for game in range(games):
                table = TABLES[game % len(TABLES)] if every_table else (conditions.players, conditions.expansions)
                schedule = Schedule(2, *table, run.seed, deals=str(game))
                yield Series(str(game), schedule, (entrant, entrant), range(1), conditions.timeout, keeps_searches=True)

        runner = run.runner
        try:
            for _outcome in runner.outcomes(wanted(), lambda: watch(runner.replayed + runner.played, runner.replayed)):
                pass
        except StoppedError:
            interrupted = True
        result = SelfPlayResult(*write_data_set(out), run.seed, interrupted)
        write_json(out / "result.json", result._asdict())
    return result
