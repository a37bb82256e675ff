"""The Optuna study, through ask and tell. Only the caller touches it; workers never do."""

from __future__ import annotations

import random
import sqlite3
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution
from optuna.storages import RDBStorage
from optuna.trial import TrialState

from forest_shuffle.arena.schedule import derived_seed
from forest_shuffle.arena.tuning.race import Leads
from forest_shuffle.arena.tuning.space import Parameter
from forest_shuffle.arena.tuning.steps import Values
from forest_shuffle.engine.errors import ForestShuffleError

DATABASE = "study.db"


class Study:
    def __init__(self, name: str, folder: Path, url: str | None, parameters: Sequence[Parameter], seed: int) -> None:
        self._parameters, self._seed = parameters, seed
        self._place = "the storage" if url else str(folder / DATABASE)  # a URL may hold a password
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        with self._guard():
            # Handed over apart from the URL, a path may hold ? or %.
            engine = None if url else {"creator": lambda: _sqlite(folder / DATABASE)}
            self._storage = RDBStorage(url or "sqlite:///" + DATABASE, engine)
            self._study = optuna.create_study(
                storage=self._storage, study_name=name, direction="maximize", load_if_exists=True
            )
            self._id = self._storage.get_study_id_from_name(name)

    def keep_only(self, trials: set[int]) -> None:
        """A kill leaves trials running. Those that the run had written down go on; any other has failed."""
        with self._guard():
            found = self._study.get_trials(deepcopy=False)
            if trials - {trial.number for trial in found}:
                raise ForestShuffleError(f"{self._place} lacks this run's trials; was it made with another --storage?")
            for trial in found:
                if trial.number not in trials and not trial.state.is_finished():
                    self._storage.set_trial_state_values(self._trial_id(trial.number), TrialState.FAIL)

    def cover(self, count: int) -> None:
        """Queues candidates that cover each range evenly (a Latin hypercube), for the sampler to learn from."""
        dice = random.Random(derived_seed(self._seed, "cover"))
        columns = [dice.sample(range(count), count) for _ in self._parameters]
        with self._guard():
            for row in zip(*columns, strict=True):
                places = zip(self._parameters, row, strict=True)
                self._study.enqueue_trial({it.name: it.value_at((cell + 0.5) / count) for it, cell in places})

    def ask(self, index: int) -> tuple[int, Values]:
        """The trial's number and values for the run's candidate `index`.

        A study keeps no sampler state, so each candidate gets a new sampler, seeded by its index.
        """
        with self._guard():
            seed = derived_seed(self._seed, "sampler", index, bits=32)
            self._study.sampler = optuna.samplers.TPESampler(
                seed=seed, n_startup_trials=2, multivariate=True, constant_liar=True
            )
            trial = self._study.ask({it.name: _distribution(it) for it in self._parameters})
        raw = trial.params
        return trial.number, {
            it.name: raw[it.name] if it.choices else it.rounded(raw[it.name]) for it in self._parameters
        }

    def tell(self, number: int, leads: Leads, stopped_early: bool) -> None:
        """Telling twice, as a resumed run does, changes nothing."""
        with self._guard():
            trial_id = self._trial_id(number)
            if self._storage.get_trial(trial_id).state.is_finished():
                return
            if stopped_early:
                self._storage.set_trial_intermediate_value(trial_id, leads.deals, leads.mean)
                self._study.tell(number, state=TrialState.PRUNED)
            else:
                self._study.tell(number, leads.mean)

    def close(self) -> None:
        self._storage.remove_session()
        self._storage.engine.dispose()

    def _trial_id(self, number: int) -> int:
        return self._storage.get_trial_id_from_study_id_trial_number(self._id, number)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
                yield
        except ForestShuffleError:
            raise
        except Exception as error:  # each database driver has errors of its own
            cause: BaseException = error
            while cause.__cause__:
                cause = cause.__cause__
            reason = str(cause).partition("\n")[0]
            raise ForestShuffleError(f"cannot use {self._place}: {reason}. Finished games are kept") from None


def _sqlite(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, check_same_thread=False)


def _distribution(parameter: Parameter) -> BaseDistribution:
    if parameter.choices:
        return CategoricalDistribution(parameter.choices)
    if parameter.whole:
        return IntDistribution(int(parameter.low), int(parameter.high), log=parameter.log)
    return FloatDistribution(parameter.low, parameter.high, log=parameter.log)
