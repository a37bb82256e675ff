"""The PettingZoo environment: an agent in every seat."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from forest_shuffle.environments.coding import Observation
from forest_shuffle.environments.episode import RENDER_MODES, Episodes, action_space, observation_space


class TableEnv(AECEnv):  # type: ignore[misc]
    """It checks actions and the order of calls itself, so it needs none of PettingZoo's slower wrappers."""

    def __init__(self, players: int, expansions: Iterable[str], reward: str, render_mode: str | None) -> None:
        super().__init__()
        self._episodes = Episodes(players, expansions, reward, render_mode)
        self._generator = np_random()[0]
        self._seats = {f"player_{seat}": seat for seat in range(players)}
        self.metadata = {"name": "forest_shuffle_v0", "render_modes": list(RENDER_MODES), "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        self.observation_spaces = {agent: observation_space() for agent in self._seats}
        self.action_spaces = {agent: action_space() for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._generator = np_random(int(seed))[0]
        self._episodes.deal(seed, self._generator)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        return self._episodes.observe(self._seats[agent])

    def step(self, action: SupportsIndex) -> None:
        """An action that the mask forbids raises an IllegalMoveError, and changes nothing."""
        if not self.agents:
            raise ResetNeeded("no game is in progress; call reset()")
        game = self._episodes.game
        if game.is_over:
            self._was_dead_step(action)
            return
        self._episodes.act(self._seats[self.agent_selection], action)
        if (seat := game.to_move) is None:
            self._finish()
        else:
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        return self._episodes.render(self._seats[self.agent_selection])

    def close(self) -> None:
        """There is nothing to release."""

    def to_record(self) -> dict[str, Any]:
        return self._episodes.to_record()

    def _finish(self) -> None:
        for agent, seat in self._seats.items():
            self.rewards[agent] = self._episodes.final_reward(seat)
            self.terminations[agent] = True
            self.infos[agent] = {"scores": tuple(self._episodes.game.scores())}
        self._accumulate_rewards()
