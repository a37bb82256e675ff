"""The Gymnasium environment: one agent, with bots in the other seats."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from forest_shuffle.ai.bots.making import make_bot
from forest_shuffle.ai.bots.seating import Seating
from forest_shuffle.ai.bots.specs import Spec
from forest_shuffle.ai.user_code import load_class
from forest_shuffle.engine.refusals import IllegalMoveError
from forest_shuffle.engine.setup_rules import whole_number
from forest_shuffle.environments.coding import Observation
from forest_shuffle.environments.episode import (
    FORFEITS,
    RENDER_MODES,
    Episodes,
    action_space,
    observation_space,
    rival_specs,
)


def _unfilled(kind: type[SoloEnv], rivals: list[Spec]) -> SoloEnv:
    """For pickle, which finds the class of a `py:` bot only once its file has been run."""
    for spec in rivals:
        if spec.name == "py":
            load_class(spec.target)
    return kind.__new__(kind)


class SoloEnv(gymnasium.Env[Observation, SupportsIndex]):
    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 4}  # noqa: RUF012 (Gymnasium's own attribute)

    def __init__(
        self,
        opponent: str | Sequence[str] = "greedy",
        players: int = 2,
        expansions: Iterable[str] = (),
        seat: int | None = None,
        reward: str = "win",
        render_mode: str | None = None,
    ) -> None:
        self._episodes = Episodes(players, expansions, reward, render_mode)
        self._rivals = rival_specs(opponent, players)
        self._fixed_seat = None if seat is None else whole_number(seat, "the seat", 0, players - 1)
        self._seat = 0
        self._seating: Seating | None = None  # None between episodes
        self.render_mode = render_mode
        self.observation_space, self.action_space = observation_space(), action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.close()
        game, generator = self._episodes.deal(seed, self.np_random), self.np_random
        self._seat = int(generator.integers(game.players)) if self._fixed_seat is None else self._fixed_seat
        bots = [make_bot(spec, int(generator.integers(2**63))) for spec in self._rivals]
        self._seating = Seating(game, [*bots[: self._seat], None, *bots[self._seat :]])
        self._let_rivals_move(self._seating)
        return self._show()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask forbids ends the episode as a loss."""
        if self._seating is None:
            raise ResetNeeded("no game is in progress; call reset()")
        try:
            self._episodes.act(self._seat, action)
        except IllegalMoveError:
            return self._finish(illegal=True)
        self._let_rivals_move(self._seating)
        if self._episodes.game.is_over:
            return self._finish(illegal=False)
        observation, info = self._show()
        return observation, 0.0, False, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that Stable-Baselines3's MaskablePPO asks for."""
        return self._episodes.observe(self._seat)["action_mask"].astype(bool)

    def render(self) -> Any:
        """The table as the agent sees it."""
        return self._episodes.render(self._seat)

    def close(self) -> None:
        if self._seating:
            self._seating.close()
        self._seating = None

    def to_record(self) -> dict[str, Any]:
        return self._episodes.to_record()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unfilled, (type(self), self._rivals), vars(self)

    def _let_rivals_move(self, seating: Seating) -> None:
        try:
            seating.play()
        except BaseException:
            self.close()  # or the agent's next action, out of turn, would count as its own loss
            raise

    def _show(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation = self._episodes.observe(self._seat)
        return observation, {"seat": self._seat, "action_mask": observation["action_mask"]}

    def _finish(self, illegal: bool) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self.close()
        observation, info = self._show()
        reward = FORFEITS[self._episodes.reward] if illegal else self._episodes.final_reward(self._seat)
        return (
            observation,
            reward,
            True,
            False,
            {**info, "scores": (*self._episodes.game.scores(),), "illegal": illegal},
        )
