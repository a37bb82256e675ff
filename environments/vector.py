"""The Gymnasium vector environment: many games, all stepped in one compiled call."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from forest_shuffle.ai.evaluation.observation_layout import ACTIONS
from forest_shuffle.engine.errors import ForestShuffleError, MalformedMoveError, quoted
from forest_shuffle.engine.refusals import IllegalMoveError
from forest_shuffle.engine.setup_rules import whole_number
from forest_shuffle.environments.coding import Observation
from forest_shuffle.environments.core import Arrays, Stepper
from forest_shuffle.environments.episode import (
    FORFEITS,
    RENDER_MODES,
    Episodes,
    action_space,
    observation_space,
    rival_specs,
)
from forest_shuffle.environments.vector_seats import Lineup, Slot, Start, checked_starts

MOST_GAMES, _MOST_THREADS = 2**14, 256
_Info = dict[str, Any]


class ManyEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    def __init__(
        self,
        num_envs: int = 1,
        opponent: str | Sequence[str] | None = "greedy",
        players: int = 2,
        expansions: Iterable[str] = (),
        seat: int | None = None,
        reward: str = "win",
        render_mode: str | None = None,
        *,
        starts: Iterable[Start] = (),
        critic: bool = False,
        strict: bool = False,
        threads: int = 1,
        copy: bool = True,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self._slots: list[Slot] = []
        self._pool: ThreadPoolExecutor | None = None
        self.num_envs = count = whole_number(num_envs, "num_envs", 1, MOST_GAMES)
        first = Episodes(players, expansions, reward, render_mode)
        seat = None if seat is None else whole_number(seat, "the seat", 0, players - 1)
        rivals = [] if opponent is None else rival_specs(opponent, players)
        self._lineup, self._stepper = Lineup(rivals, seat, checked_starts(starts, first)), Stepper(count)
        if seat is not None and any(start.to_move != seat for start in self._lineup.starts):
            raise ForestShuffleError(f"the learner is to move in a start, so with seat={seat} that seat must be")
        for index in range(count):
            episodes = Episodes(players, first.expansions, reward, render_mode)
            self._slots.append(Slot(index, self._stepper, episodes, self._lineup))
        threads = min(whole_number(threads, "threads", 1, _MOST_THREADS), count)
        self._ranges = [*itertools.pairwise(count * thread // threads for thread in range(threads + 1))]
        self._pool = ThreadPoolExecutor(threads - 1) if threads > 1 else None
        self._critic, self._strict, self._copy, self._busy = bool(critic), bool(strict), copy, threading.Lock()
        self._arrays = Arrays(count, self._critic)
        self._spare: Arrays | None = None
        self._ended: set[int] = set()  # games that wait for a reset
        self._has_games = False
        self.autoreset_mode, self.render_mode = AutoresetMode(autoreset_mode), render_mode
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": [*RENDER_MODES], "render_fps": 4}
        self.single_observation_space, self.single_action_space = observation_space(), action_space()
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, _Info]:
        seeds = self._seeds(seed)
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool or not (self._has_games or chosen.all()):
            raise ForestShuffleError(f"reset_mask must be {self.num_envs} booleans, and all true the first time")
        with self._changing():
            for index in np.flatnonzero(chosen).tolist():
                self._slots[index].begin(seeds[index])
                self._ended.discard(index)
            self._advance(None)
            return self._shown(chosen.copy())

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        if not self._has_games or (self._ended and self.autoreset_mode is AutoresetMode.DISABLED):
            raise ResetNeeded("a game has ended or was never dealt; call reset()")
        with self._busy:
            numbers = self._checked(actions)
        with self._changing():
            self._deal_again()
            ended = self._advance(numbers)
            rewards, terminated = np.zeros(self.num_envs), np.zeros(self.num_envs, bool)
            results = self._results(ended, rewards, terminated) if ended else {}
            if ended and self.autoreset_mode is AutoresetMode.SAME_STEP:
                results = self._finals(results, terminated)
                self._deal_again()
                self._advance(None)
            observation, info = self._shown()
        return observation, rewards, terminated, np.zeros(self.num_envs, bool), info | results

    def action_masks(self) -> NDArray[np.bool_]:
        return self._arrays.masks.astype(bool)

    def to_record(self) -> tuple[dict[str, Any], ...]:
        with self._busy:
            return tuple(slot.episodes.to_record() for slot in self._slots)

    def render(self) -> tuple[Any, ...]:
        for index, slot in enumerate(self._slots):
            slot.episodes.placing = self._stepper.placing(index)
        return tuple(
            slot.episodes.render(int(seat)) for slot, seat in zip(self._slots, self._arrays.seats, strict=True)
        )

    def call(self, name: str) -> tuple[Any, ...]:
        """As on Gymnasium's own vector environments, for `action_masks`, `to_record` and `render`."""
        return tuple(getattr(self, name)())

    def close_extras(self, **kwargs: Any) -> None:
        self._has_games = False
        for slot in self._slots:
            slot.close()
        if self._pool:
            self._pool.shutdown(wait=False)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """One thread at a time. A rival that fails leaves games half stepped, so then all need a reset."""
        with self._busy:
            self._has_games = False
            yield
            self._has_games = True

    def _seeds(self, seed: object) -> list[int | None]:
        if isinstance(seed, Sequence | np.ndarray) and len(seed) == self.num_envs:
            return [None if it is None else whole_number(it, "a seed", 0, 2**64 - 1) for it in seed]
        first = None if seed is None else whole_number(seed, "the seed", 0, 2**64 - 1 - self.num_envs)
        super().reset(seed=first)
        return [None if first is None else first + index for index in range(self.num_envs)]

    def _checked(self, actions: Any) -> NDArray[np.int64]:
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError):
            given = np.asarray(None)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise MalformedMoveError(f"the actions must be {self.num_envs} whole numbers, not {quoted(actions)}")
        numbers = given.astype(np.int64)
        if (index := self._stepper.first_refused(numbers, self._strict)) is not None:
            cause = (
                "its place in the mask is 0" if 0 <= given[index] < ACTIONS else f"it is not from 0 to {ACTIONS - 1}"
            )
            raise IllegalMoveError(f"action {given[index]} is not allowed in game {index}: {cause}")
        return numbers

    def _deal_again(self) -> None:
        while self._ended:
            self._slots[self._ended.pop()].begin()

    def _advance(self, actions: NDArray[np.int64] | None) -> list[tuple[int, bool]]:
        if self._copy and not self._arrays.is_free():  # a usual loop holds one set while it asks for the next
            spare, self._spare = self._spare, self._arrays
            self._arrays = spare if spare and spare.is_free() else Arrays(self.num_envs, self._critic)
        if not self._pool:
            return self._run(0, self.num_envs, actions)
        others = [self._pool.submit(self._run, *it, actions) for it in self._ranges[1:]]
        try:
            ended = self._run(*self._ranges[0], actions)
        finally:
            wait(others)
        return [*ended, *(it for other in others for it in other.result())]

    def _run(self, first: int, end: int, actions: NDArray[np.int64] | None) -> list[tuple[int, bool]]:
        if not self._lineup.is_compiled:
            self._stepper.run(first, end, actions, None)
            for slot in self._slots[first:end]:
                if slot.seating:
                    slot.seating.play()
            actions = None
        return self._stepper.run(first, end, actions, self._arrays)

    def _shown(self, flags: NDArray[np.bool_] | None = None) -> tuple[Observation, _Info]:
        arrays, flags = self._arrays, np.ones(self.num_envs, bool) if flags is None else flags
        if self.render_mode == "human":
            self.render()
        info = {"seat": arrays.seats.copy(), "_seat": flags, "action_mask": arrays.masks, "_action_mask": flags}
        if self._critic:
            info |= {"critic_state": arrays.secrets, "_critic_state": flags}
        return {"action_mask": arrays.masks, "observation": arrays.observations}, info

    def _results(self, ended: list[tuple[int, bool]], rewards: NDArray[Any], terminated: NDArray[Any]) -> _Info:
        scores, illegal = np.empty(self.num_envs, object), np.zeros(self.num_envs, bool)
        by_seat = None if self._lineup.rivals else np.zeros((self.num_envs, self._slots[0].episodes.players))
        for index, is_forfeit in ended:
            slot, seat = self._slots[index], self._arrays.seats[index]
            slot.close()
            self._ended.add(index)
            episodes, terminated[index], illegal[index] = slot.episodes, True, is_forfeit
            rewards[index] = FORFEITS[episodes.reward] if is_forfeit else episodes.final_reward(seat)
            scores[index] = (*episodes.game.scores(),)
            if by_seat is not None:
                by_seat[index] = 0 if is_forfeit else [*map(episodes.final_reward, range(episodes.players))]
                by_seat[index, seat] = rewards[index]
        flags = terminated.copy()
        results = {"scores": scores, "_scores": flags, "illegal": illegal, "_illegal": flags}
        return results if by_seat is None else results | {"rewards": by_seat, "_rewards": flags}

    def _finals(self, results: _Info, terminated: NDArray[Any]) -> _Info:
        (observation, info), last, flags = self._shown(terminated), np.empty(self.num_envs, object), terminated.copy()
        for index in self._ended:
            last[index] = {name: rows[index].copy() for name, rows in observation.items()}
        info = {name: rows.copy() for name, rows in info.items()}
        return {"final_obs": last, "_final_obs": flags, "final_info": info | results, "_final_info": flags}
