"""Trains a very small agent in the Gymnasium environment, and seats it in `match` and `play`.

python small_agent.py 200 agent.npy
forest-shuffle match py:small_agent.py:SmallAgent,weights=agent.npy random --games 200
"""

import sys

import numpy as np

from forest_shuffle.environments import forest_shuffle_v0

# By action, its sort: one of the six plain actions, a card, a face or a tree.
SORTS = np.repeat(np.arange(9), [1, 1, 1, 1, 1, 1, 230, 460, 230])


class SmallAgent(forest_shuffle_v0.PolicyBot):
    """It has a preference for each sort of action at each kind of step, and knows nothing else."""

    def __init__(self, weights=None, seed=None):
        self.preferences = np.load(weights) if weights else np.zeros((20, 9))
        self.generator = np.random.default_rng(seed)
        self.gradient = np.zeros_like(self.preferences)  # of the log-probability of its actions so far

    def act(self, observation):
        step = observation["observation"][:20].argmax()
        actions = np.flatnonzero(observation["action_mask"])
        odds = np.exp(self.preferences[step, SORTS[actions]])
        action = self.generator.choice(actions, p=odds / odds.sum())
        self.gradient[step] -= np.bincount(SORTS[actions], odds / odds.sum(), minlength=9)
        self.gradient[step, SORTS[action]] += 1
        return action


def train(episodes):
    """REINFORCE, with the recent mean lead as its baseline."""
    env, agent, usual = forest_shuffle_v0.gym_env("random", reward="lead"), SmallAgent(seed=0), 0.0
    for episode in range(episodes):
        observation, _ = env.reset(seed=episode)
        agent.gradient[:], is_over = 0, False
        while not is_over:
            observation, lead, is_over, _, _ = env.step(agent.act(observation))
        agent.preferences += 0.001 * (lead - usual) * agent.gradient
        usual += 0.05 * (lead - usual)
    return agent


if __name__ == "__main__":
    np.save(sys.argv[2], train(int(sys.argv[1])).preferences)
