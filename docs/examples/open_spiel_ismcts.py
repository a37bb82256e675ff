"""Seats OpenSpiel's ISMCTS bot, with random rollouts, in `match`.

forest-shuffle match py:open_spiel_ismcts.py:Ismcts,iterations=25 greedy --games 2
"""

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from forest_shuffle.environments.open_spiel import OpenSpielBot


class Ismcts(OpenSpielBot):
    def __init__(self, iterations=100, exploration=1.0, seed=0):
        self.iterations, self.exploration, self.seed = iterations, exploration, seed % 2**31

    def make(self, game, seat):
        chance, sampler = np.random.RandomState(self.seed), pyspiel.UniformProbabilitySampler(self.seed, 0, 1)
        rollouts = mcts.RandomRolloutEvaluator(1, chance)
        bot = ismcts.ISMCTSBot(game, rollouts, self.exploration, self.iterations, random_state=chance)
        bot.set_resampler(lambda state, player: state.resample_from_infostate(player, sampler))
        return bot
