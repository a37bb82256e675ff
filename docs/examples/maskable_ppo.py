"""Trains an agent with sb3-contrib's MaskablePPO in subprocesses, and seats it in `match`.

python maskable_ppo.py 20000 agent.zip
forest-shuffle match py:maskable_ppo.py:Agent,weights=agent.zip random --games 100
"""

import sys

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import SubprocVecEnv, VecNormalize

from forest_shuffle.environments import forest_shuffle_v0 as v0

SEEN = 86 + 2 * 230  # the step, the counts, the hand and the clearing
torch.set_num_threads(1)


def inputs(observation):
    return np.log1p(observation["observation"][:SEEN], dtype=np.float32)


def make_env():
    space = gymnasium.spaces.Box(0, 10, (SEEN,))
    return gymnasium.wrappers.TransformObservation(v0.gym_env("random", reward="lead"), inputs, space)


class Agent(v0.PolicyBot):
    def __init__(self, weights):
        self.model = MaskablePPO.load(weights, device="cpu")  # it unpickles, so give it only your own files

    def act(self, observation):
        return int(self.model.predict(inputs(observation), action_masks=observation["action_mask"] > 0)[0])


if __name__ == "__main__":
    games = VecNormalize(SubprocVecEnv([make_env] * 4), norm_obs=False, gamma=1)
    model = MaskablePPO("MlpPolicy", games, n_steps=512, batch_size=512, learning_rate=0.003, gamma=1, seed=0)
    model.learn(int(sys.argv[1])).save(sys.argv[2])
    games.close()
