"""The workloads that bots do. They import the bots when they run, so that the others start without them."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from forest_shuffle.benchmarks.jobs import BenchPlan, Job
from forest_shuffle.engine.cards import EXPANSIONS
from forest_shuffle.engine.core import Game, View

if TYPE_CHECKING:
    from forest_shuffle.ai.bots.search_bots import SearchBot

ROLLOUTS = "ismcts:evaluator=rollout"
_ITERATIONS = 1000
_SCALING_ITERATIONS = 5000  # for each thread: long enough that starting the threads does not count
_BEST_ITERATIONS, _BEST_SCALING_ITERATIONS = 500, 2000
_BEST_PLAYERS = (2, 3, 5)
_LINES, _ROUNDS = 4, 3  # that `eval` plays on


def searched(view: View, spec: str, seed: int) -> tuple[str, SearchBot]:
    """The move that a fresh bot chooses, and the bot. A used one might have a plan, and not search."""
    from forest_shuffle.ai.bots.making import make_bot
    from forest_shuffle.ai.bots.search_bots import SearchBot

    bot = make_bot(spec, seed)
    assert isinstance(bot, SearchBot)
    return str(bot.choose(view)), bot


def _iterate(views: Sequence[View], spec: str, seed: int, searches: int) -> int:
    bots = (searched(view, spec, seed + index)[1] for index in range(searches) for view in views)
    return sum(bot.last_search.iterations for bot in bots)


def _with_a_choice(plan: BenchPlan) -> Iterator[tuple[str, View]]:
    from forest_shuffle.ai.search.core import only_choice

    return ((name, view) for name, view in plan.views() if only_choice(view) is None)


def _search_job(workload: str, name: str, views: list[View], spec: str, threads: int, plan: BenchPlan) -> Job:
    work = partial(_iterate, views, f"{spec},threads={threads}", plan.seed)
    return Job(workload, name if plan.threads == (1,) else f"{name}, long", "iterations", work, threads)


def rollout_jobs(plan: BenchPlan) -> Iterator[Job]:
    for (name, view), threads in product(_with_a_choice(plan), plan.threads):
        iterations = _ITERATIONS if plan.threads == (1,) else _SCALING_ITERATIONS * threads
        yield _search_job("search", name, [view], f"{ROLLOUTS},iterations={iterations}", threads, plan)


def best_jobs(plan: BenchPlan) -> Iterator[Job]:
    """Every number of threads shares the same search, since a longer one would look further ahead."""
    if plan.is_usual:
        tables = _BEST_PLAYERS if plan.threads == (1,) else _BEST_PLAYERS[:1]
        plans = [BenchPlan(players, EXPANSIONS, plan.seed, {}) for players in tables]
        cases = {each.game_name: _three_turns(each) for each in plans}
    else:
        cases = {name: [view] for name, view in _with_a_choice(plan)}
    iterations = _BEST_ITERATIONS if plan.threads == (1,) else _BEST_SCALING_ITERATIONS * plan.threads[-1]
    for name, threads in product(cases, plan.threads):
        yield _search_job("best", name, cases[name], f"best:iterations={iterations}", threads, plan)


def _self_play(plan: BenchPlan, seed: int) -> Iterator[View]:
    from forest_shuffle.ai.bots.making import make_bot

    game = Game(plan.players, plan.expansions, seed)
    bots = [make_bot("net", seed) for _ in range(plan.players)]
    while (seat := game.to_move) is not None:
        yield (view := game.view(seat))
        game.apply(bots[seat].choose(view))


def _three_turns(plan: BenchPlan) -> list[View]:
    """An early, a middle and a late one."""
    from forest_shuffle.ai.search.core import only_choice, starts_turn

    turns = [view for view in _self_play(plan, plan.seed) if starts_turn(view) and only_choice(view) is None]
    return [turns[len(turns) * sixth // 6] for sixth in (1, 3, 5)]


def _play_games(plan: BenchPlan, games: int) -> int:
    for index in range(games):
        deque(_self_play(plan, plan.seed + index), maxlen=0)
    return games


def self_play_jobs(plan: BenchPlan) -> Iterator[Job]:
    yield Job("selfplay", plan.game_name, "games", partial(_play_games, plan))


def _evaluate(view: View, seed: int, worlds: int) -> int:
    from forest_shuffle.ai.evaluation.core import NetEvaluator
    from forest_shuffle.ai.evaluation.networks import network_for
    from forest_shuffle.ai.search.core import MoveScorer, Rollout, Trials, find_lines

    scorer = MoveScorer(evaluator := NetEvaluator(network_for(None)), 0)
    lines = find_lines(scorer, view, (), _LINES)[:_LINES]
    Trials(view, Rollout(scorer), lines, _ROUNDS, math.inf, seed).run(range(len(lines)), worlds)
    return evaluator.evaluations


def evaluation_jobs(plan: BenchPlan) -> Iterator[Job]:
    for name, view in plan.views():
        yield Job("eval", f"worlds of {name}", "positions", partial(_evaluate, view, plan.seed))
