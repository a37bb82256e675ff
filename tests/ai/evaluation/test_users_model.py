import copy
import sys

import numpy as np
import pytest

from forest_shuffle import ForestShuffleError, Game, analyse, make_bot
from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.ai.user_code import load_class

SOURCE = """
import numpy as np
from forest_shuffle import Evaluation
from forest_shuffle.environments import forest_shuffle_v0 as v0

SEEN = []

def judged(observations, card):
    parts = v0.fields(observations)
    scores = parts["scores"] + card * parts["hand_sizes"]
    return scores, np.full(scores.shape, 0.3)

class Single:
    def __init__(self, card=1):
        self.card = card

    def evaluate(self, view):
        scores = judged(v0.observe(view)["observation"], self.card)[0][: view.players]
        return Evaluation(np.roll(scores, view.seat), [0.3] * view.players)

class Many:
    def __init__(self, card=1, spoil="answer", after=0, columns=None):
        self.card, self.spoil, self.after, self.columns = card, spoil, after, columns

    def evaluate_batch(self, observations):
        SEEN.append(observations.copy())
        answer = scores, wins = judged(observations, self.card)
        self.after -= 1
        return eval(self.spoil) if self.after < 0 else answer
"""


@pytest.fixture
def model(tmp_path):
    (tmp_path / "model.py").write_text(SOURCE)
    return f"py:{tmp_path / 'model.py'}"


@pytest.fixture
def game():
    game, bot = Game(3, (), 4), make_bot("greedy", 1)
    while len(game.to_record()["moves"]) < 40 or game.view(0).step.kind != "turn" or game.to_move != 1:
        game.apply(bot.choose(game.view(game.to_move)))
    return game


def batches(model):
    return sys.modules[load_class(f"{model}:Many").__module__].SEEN


def test_keys_reach_the_class_and_batches_judge_as_views_do(model, game):
    specs = [f"net:evaluator={model}:{it}" for it in ("Single,card=2.5", "Many,card=2.5", "Many")]
    single, many, other = (analyse(game.view(1), spec) for spec in specs)
    assert single == many != other
    assert parse_spec(parse_spec(specs[0]).full_text).settings == parse_spec(specs[0]).settings
    with pytest.raises(ForestShuffleError, match="has no key 'crad'; its keys are card"):
        make_bot(f"net:evaluator={model}:Single,crad=2")


def test_a_search_sends_large_batches_that_do_not_depend_on_hidden_cards(model, game):
    runs = []
    for world in (game, game.view(1).sample(9)):
        batches(model).clear()
        bot = make_bot(f"ismcts:iterations=300,threads=1,evaluator={model}:Many", 1)
        runs.append((bot.choose(world.view(1)), np.concatenate(batches(model))))
        assert len(runs[-1][1]) > 10 * len(batches(model))
    assert runs[0][0] == runs[1][0] and np.array_equal(runs[0][1], runs[1][1])
    assert copy.deepcopy(bot).choose(game.view(1)) in game.legal_moves()


@pytest.mark.parametrize("after", [0, 60])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        ("None", "two arrays"),
        ("(scores[1:]+0).__class__", "two arrays"),
        ("[scores*np.nan]+[wins]", "two arrays"),
        ("[scores]+[wins+1]", "chances from 0 to 1"),
        ("[scores.T[:2].T]*2", "3 to 5 columns"),
        ("1/0", "failed: ZeroDivisionError"),
    ],
)
def test_a_bad_answer_gets_a_message(model, game, spoil, words, after):
    with pytest.raises(ForestShuffleError, match=words):
        analyse(game.view(1), f"ismcts:iterations=300,threads=1,evaluator={model}:Many,spoil={spoil},after={after}")


@pytest.mark.parametrize("columns", ["7000", "3", "hand"])
def test_bad_columns_get_a_message(model, columns):
    with pytest.raises(ForestShuffleError, match="columns"):
        make_bot(f"net:evaluator={model}:Many,columns={columns}")
