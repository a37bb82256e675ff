"""Version 0 of the environments, and of the coding that they and `PolicyBot` share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from forest_shuffle.environments.coding import PolicyBot, actions_of, fields, observe
from forest_shuffle.storage.extras import require

if TYPE_CHECKING:
    from forest_shuffle.environments.aec import TableEnv
    from forest_shuffle.environments.solo import SoloEnv
    from forest_shuffle.environments.vector import ManyEnv

__all__ = ["PolicyBot", "actions_of", "env", "fields", "gym_env", "observe", "vector_env"]


def env(
    *, players: int = 2, expansions: Iterable[str] = (), reward: str = "win", render_mode: str | None = None
) -> TableEnv:
    """A PettingZoo AEC environment. `reward` is "win" or "lead"."""
    require("pettingzoo", "environments")
    from forest_shuffle.environments.aec import TableEnv

    return TableEnv(players, expansions, reward, render_mode)


def gym_env(
    opponent: str | Sequence[str] = "greedy",
    *,
    players: int = 2,
    expansions: Iterable[str] = (),
    seat: int | None = None,
    reward: str = "win",
    render_mode: str | None = None,
) -> SoloEnv:
    """A Gymnasium environment against a bot spec, or one for each rival. With no `seat`, each episode draws one."""
    require("gymnasium", "environments")
    from forest_shuffle.environments.solo import SoloEnv

    return SoloEnv(opponent, players, expansions, seat, reward, render_mode)


def vector_env(num_envs: int, opponent: str | Sequence[str] | None = "greedy", **options: Any) -> ManyEnv:
    """A Gymnasium vector environment, with the options of `gym_env` and more. Each step overwrites its arrays."""
    require("gymnasium", "environments")
    from forest_shuffle.environments.vector import ManyEnv

    return ManyEnv(num_envs, opponent, **{"copy": False, **options})
