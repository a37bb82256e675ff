"""Environments for reinforcement learning. A version's observations, actions and rewards never change.

Importing this package registers `ForestShuffle-v0` with Gymnasium, if that is installed.
"""

from importlib.util import find_spec

from forest_shuffle.engine.processor import add_compiled_modules

add_compiled_modules(__path__)

from forest_shuffle.environments import forest_shuffle_v0  # noqa: E402 (it needs the compiled module)

__all__ = ["forest_shuffle_v0"]

if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "ForestShuffle-v0",
        "forest_shuffle.environments.solo:SoloEnv",
        vector_entry_point="forest_shuffle.environments.vector:ManyEnv",
    )
