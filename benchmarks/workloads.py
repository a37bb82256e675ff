"""What is measured. A workload makes jobs."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from forest_shuffle.benchmarks import loops, searches
from forest_shuffle.benchmarks.jobs import BenchPlan, Job
from forest_shuffle.benchmarks.perft import timing_depth
from forest_shuffle.engine.core import Game


def _playouts(plan: BenchPlan) -> Iterator[Job]:
    def play(games: int) -> int:
        return loops.playouts(games, plan.seed, plan.players, plan.expansions)[0]

    yield Job("playouts", plan.game_name, "moves", play)


def _count(game: Game, depth: int, repeats: int) -> int:
    return sum(game.perft(depth) for _ in range(repeats))


def _perft(plan: BenchPlan) -> Iterator[Job]:
    for name, game in plan.positions.items():
        depth = timing_depth(game)
        yield Job("perft", f"{name}, depth {depth}", "nodes", partial(_count, game, depth))


def _movegen(plan: BenchPlan) -> Iterator[Job]:
    for half, loop in (("list", loops.list_repeatedly), ("apply", loops.apply_repeatedly)):
        for name, game in plan.positions.items():
            yield Job("movegen", f"{half} {name}", "moves", partial(loop, game))


def _play_in_python(plan: BenchPlan, games: int) -> int:
    moves, fraction = 0, random.Random(plan.seed).random
    for index in range(games):
        game = Game(plan.players, plan.expansions, plan.seed + index)
        while legal := game.legal_moves():
            game.apply(legal[int(fraction() * len(legal))])
            moves += 1
    return moves


def _call(function: Callable[[], object], calls: int) -> int:
    for _ in range(calls):
        function()
    return calls


def _python(plan: BenchPlan) -> Iterator[Job]:
    yield Job("python", f"legal_moves, apply {plan.game_name}", "moves", partial(_play_in_python, plan))
    name = "middle" if "middle" in plan.positions else next(iter(plan.positions))
    game = plan.positions[name]
    calls: dict[str, Callable[[], object]] = {
        "copy": game.copy,
        "view": partial(game.view, 0),
        "sample": partial(game.view(0).sample, plan.seed),
    }
    for call, function in calls.items():
        yield Job("python", f"{call} {name}", "calls", partial(_call, function))


WORKLOADS: dict[str, Callable[[BenchPlan], Iterator[Job]]] = {
    "playouts": _playouts,
    "perft": _perft,
    "movegen": _movegen,
    "search": searches.rollout_jobs,
    "eval": searches.evaluation_jobs,
    "best": searches.best_jobs,
    "selfplay": searches.self_play_jobs,
    "python": _python,
}
IN_EVERY_RELEASE = ("playouts", "perft", "movegen", "search", "python")  # the same work in any other build
_OWN_THREADS = ("search", "best")


def _side_by_side(run: Callable[[int], int], threads: int, size: int) -> int:
    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(run, [size] * threads))


def jobs_for(workloads: Sequence[str], plan: BenchPlan) -> list[Job]:
    """A search brings its own threads. Any other job runs once in each thread."""
    jobs = []
    for workload in workloads:
        for job in WORKLOADS[workload](plan):
            jobs.append(job)
            for threads in plan.threads[1:] if workload not in _OWN_THREADS else ():
                jobs.append(replace(job, run=partial(_side_by_side, job.run, threads), threads=threads))
    return jobs
