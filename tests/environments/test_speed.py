"""A round is 1,000 steps of the usual loop, so 20 rounds a second are 20,000 steps. See docs/environments.md."""

import gymnasium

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
