"""A tuning run: waves of candidates, a pick from the fit, and a match that confirms it or does not."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from forest_shuffle.ai.bots.spec_files import write_spec_file
from forest_shuffle.ai.bots.specs import Spec
from forest_shuffle.arena.entrants import Entrant, Registry
from forest_shuffle.arena.fingerprint import build
from forest_shuffle.arena.game_log import GameLog
from forest_shuffle.arena.games import Series
from forest_shuffle.arena.match import Conditions, saved_schedule
from forest_shuffle.arena.run_folder import GAMES, SETTINGS, RunFolderError, open_run, read_run, reading, write_json
from forest_shuffle.arena.runner import Resources, Runner, StoppedError
from forest_shuffle.arena.schedule import Schedule
from forest_shuffle.arena.statistics import Estimate
from forest_shuffle.arena.tuning import race
from forest_shuffle.arena.tuning.history import History, Trial, TuneResult
from forest_shuffle.arena.tuning.space import Parameter, start_value
from forest_shuffle.arena.tuning.steps import Candidate, Confirmation, Steps, Values, Wave, read_steps
from forest_shuffle.arena.tuning.study import DATABASE, Study
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.storage.files import at_home

BEST = "best.toml"
_VERDICTS = {"gain": "The gain was confirmed.", "loss": "It proved weaker than the start."}


@dataclass(frozen=True)
class Task:
    start: tuple[str, Spec]  # a label and a spec
    against: tuple[str, Spec]
    parameters: tuple[Parameter, ...]
    games: int
    conditions: Conditions
    out: Path
    storage: str | None = None  # a database URL for the study, in place of the file in `out`


class TuneProgress(NamedTuple):
    games: int
    total: int
    replayed: int
    trials: int
    elo: Estimate | None  # of the pick, once it is being confirmed


Watch = Callable[[Callable[[], TuneProgress]], None]


def tune(task: Task, resources: Resources, watch: Watch = lambda progress: None) -> TuneResult:
    """Writes `best.toml` and `result.json`, also when it is stopped."""
    players, folder = task.conditions.players, task.out
    budget = -(-task.games // players) * players
    if budget < race.SMALLEST_BUDGET * players:
        raise ForestShuffleError(
            f"--games must be at least {race.SMALLEST_BUDGET * players}; a useful run takes thousands"
        )
    registry = Registry()
    entrants = registry.enter(*task.start), registry.enter(*task.against)
    settings = _settings(task, entrants, registry)
    with open_run(folder, "tune", settings) as (seed, log), Runner(resources, registry.files, log) as runner:
        steps = _steps(folder, task.parameters, budget)
        history = History(task.parameters, Schedule(2, players, task.conditions.expansions, seed))
        interrupted = False
        with closing(Study(steps.study, folder, task.storage, task.parameters, seed)) as study:
            try:
                _Tuner(task, registry, entrants, steps, history, study, runner, watch).run()
            except StoppedError:
                interrupted = True
        result = history.result(settings | {"seed": seed}, budget, interrupted, build())
        if result.best and next(iter(log), None) is None:  # stopped while replaying, it knows less than the files
            _write_best(folder / BEST, task.start[1].changed(result.best), result.verdict)
            write_json(folder / "result.json", result_json(result))
    return result


def report_tuning(folder: Path) -> TuneResult:
    """Whatever code or weights it was made with, and also while it is running."""
    run = read_run(folder, "tune")
    with reading(folder / SETTINGS):
        settings, made_by = run["settings"], {key: str(it) for key, it in run["build"].items()}
        parameters = [Parameter(**it | {"choices": tuple(it["choices"])}) for it in settings["parameters"]]
        history = History(parameters, saved_schedule(settings))
    steps = read_steps(folder, parameters)
    for step in steps.taken:
        history.begin_wave(step) if isinstance(step, Wave) else history.begin_confirmation(step)
    with reading(folder / GAMES):
        for outcome in GameLog(folder / GAMES):
            if history.expects(outcome):  # a run that is going on may have taken another step since
                history.add(outcome)
        return history.result(settings, steps.budget, False, made_by)


def result_json(result: TuneResult) -> dict[str, Any]:
    return {key: value for key, value in asdict(result).items() if key != "curves"}


def _settings(task: Task, entrants: Sequence[Entrant], registry: Registry) -> dict[str, Any]:
    start = entrants[0].spec
    variants = [
        registry.enter("", start.changed({it.name: value}))
        for it in task.parameters
        for value in it.choices
        if it.name in ("weights", "evaluator")
    ]
    return task.conditions.settings([*entrants, *variants]) | {
        "bots": [it.description() for it in entrants],
        "weights and code among the choices": [[it.weights_hash, it.code_hash] for it in variants],
        "parameters": [asdict(it) for it in task.parameters],
        "start": {it.name: start_value(start, it.name) for it in task.parameters},
    }


def _steps(folder: Path, parameters: Sequence[Parameter], budget: int) -> Steps:
    if not (folder / GAMES).exists() or not (folder / GAMES).stat().st_size:
        (folder / DATABASE).unlink(missing_ok=True)
        return Steps(budget)
    steps = read_steps(folder, parameters)
    if budget < steps.budget:
        raise RunFolderError(
            f"{folder} was made with --games {steps.budget}; give that to resume it, or more to extend it"
        )
    return replace(steps, budget=budget)


def _write_best(path: Path, spec: Spec, verdict: str | None) -> None:
    """With the defaults too, which a later release may change. Threads and memory are left to the machine."""
    settings = {key: it for key, it in spec.effective.items() if key in spec.given or key not in ("threads", "memory")}
    if "weights" in settings and not spec.is_outside:
        settings["weights"] = os.path.abspath(at_home(str(settings["weights"])))
    comment = f"The pick of forest-shuffle tune. {_VERDICTS.get(verdict or '', 'No gain was confirmed.')}"
    write_spec_file(path, f"{spec.name}:{spec.target}" if spec.is_outside else spec.name, settings, comment)


@dataclass
class _Tuner:
    task: Task
    registry: Registry
    entrants: tuple[Entrant, Entrant]  # the start and the opponent
    steps: Steps
    history: History
    study: Study
    runner: Runner
    watch: Watch

    def run(self) -> None:
        waves = [step for step in self.steps.taken if isinstance(step, Wave)]
        self.study.keep_only({candidate.trial for wave in waves for candidate in wave.candidates})
        for step in self.steps.taken:
            self._take(step)
        while self.history.games < self.steps.budget:
            self.steps.taken.append(step := self._next_step())
            self.steps.save(self.task.out)
            self._take(step)

    def _next_step(self) -> Wave | Confirmation:
        players, history = self.history.schedule.players, self.history
        left = (self.steps.budget - history.games) // players
        shares = race.shares_of(self.steps.budget // players, len(history.parameters))
        count = min(shares.wave * (1 if history.trials else 2), (left - shares.confirmation) // shares.deals)
        if count > 0:
            return self._ask_for_wave(count, shares.deals)
        if history.check:
            return replace(history.check.step, deals=left)
        with history.surface() as surface:
            pick = surface.pick()
        return Confirmation(left, pick, [self._entrant(pick).description(), self.entrants[0].description()])

    def _ask_for_wave(self, count: int, deals: int) -> Wave:
        trials = self.history.trials
        if not trials:
            self.study.cover(count)
        used = [(it.candidate.values, it.candidate.first_deal + it.leads.deals) for it in trials]
        candidates = []
        for index in range(len(trials), len(trials) + count):
            number, values = self.study.ask(index)
            first_deal = max((end for tried, end in used if tried == values), default=0)
            used.append((values, first_deal + deals))
            candidates.append(Candidate(number, values, first_deal))
        return Wave(deals, candidates)

    def _take(self, step: Wave | Confirmation) -> None:
        if isinstance(step, Wave):
            self._race(step)
            return
        check, start = self.history.begin_confirmation(step), self.entrants[0]
        deals = range(check.planned - step.deals, check.planned)
        self._play([self._series(check.series, check.tally.schedule, (self._entrant(step.values), start), deals)])

    def _race(self, wave: Wave) -> None:
        racing = trials = self.history.begin_wave(wave)
        for stage in race.stages(wave.deals):
            self._play([self._trial_series(trial, stage) for trial in racing])
            losers = race.clear_losers([it.leads for it in racing], [it.leads for it in self.history.trials])
            racing = [trial for trial, lost in zip(racing, losers, strict=True) if not lost]
        for trial in trials:
            self.study.tell(trial.candidate.trial, trial.leads, trial.leads.deals < wave.deals)

    def _trial_series(self, trial: Trial, stage: range) -> Series:
        # The cards are shared but the bots' dice are not, or near-equal candidates would repeat one another's luck.
        schedule = replace(self.history.schedule, deals="search", dice=str(self.history.trials.index(trial)))
        deals = range(trial.candidate.first_deal + stage.start, trial.candidate.first_deal + stage.stop)
        return self._series(trial.series, schedule, (self._entrant(trial.candidate.values), self.entrants[1]), deals)

    def _series(self, name: str, schedule: Schedule, entrants: tuple[Entrant, Entrant], deals: range) -> Series:
        games = range(deals.start * schedule.players, deals.stop * schedule.players)
        return Series(name, schedule, entrants, games, self.task.conditions.timeout)

    def _entrant(self, values: Values) -> Entrant:
        spec = self.entrants[0].spec.changed(values)
        return self.registry.enter(str(spec), spec)

    def _play(self, wanted: Iterable[Series]) -> None:
        for outcome in self.runner.outcomes(wanted, lambda: self.watch(self._progress)):
            self.history.add(outcome)

    def _progress(self) -> TuneProgress:
        history = self.history
        elo = history.check.tally.ratings()[0] if history.check else None
        return TuneProgress(history.games, self.steps.budget, self.runner.replayed, len(history.trials), elo)
