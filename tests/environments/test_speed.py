"""A round is 1,000 steps of the usual loop, so 20 rounds a second are 20,000 steps. See docs/environments.md."""

import gymnasium
import numpy as np

from forest_shuffle.environments import forest_shuffle_v0 as v0

STEPS = 1000


def test_pettingzoo_steps(benchmark):
    env = v0.env()
    env.reset(seed=1)

    def games_ended():
        ended = 0
        for _ in range(STEPS):
            observation, _, terminated, _, _ = env.last()
            ended += terminated
            if terminated:
                env.reset()
            else:
                env.step(env.action_space(env.agent_selection).sample(observation["action_mask"]))
        return ended

    assert benchmark(games_ended)


def test_gymnasium_steps(benchmark):
    env = gymnasium.make("ForestShuffle-v0", opponent="greedy")

    def games_ended():
        (observation, _), ended = env.reset(seed=1), 0
        for _ in range(STEPS):
            observation, _, terminated, _, _ = env.step(env.action_space.sample(observation["action_mask"]))
            ended += terminated
            if terminated:
                observation, _ = env.reset()
        return ended

    assert benchmark(games_ended)


def test_vector_steps(benchmark):
    envs, chance = v0.vector_env(256, "random"), np.random.default_rng(1)
    mask = envs.reset(seed=1)[0]["action_mask"]

    def actions():
        return [(mask * chance.integers(1, 128, mask.shape, np.int8)).argmax(1)], {}

    assert not benchmark.pedantic(envs.step, setup=actions, rounds=1000)[4].get("illegal", np.zeros(1)).any()
