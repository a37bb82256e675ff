"""The exact search of the last turns, beside brute force on whole games."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from games import SETUPS

from forest_shuffle import Game, analyse, make_bot
from forest_shuffle.ai.evaluation.weights import SHIPPED, load_weights, write_weights

STYLES = ("net", "easy", "greedy", "random")
MOST_NODES = 20_000


def wins(game, seat):
    scores = game.scores()
    return game.is_over and scores.pop(seat) > max(scores)


def brute_force(game, seat):
    """Whether some way through the seat's turns ends the game with a win. None if there are too many to try."""
    stack, met = [game], set()
    while stack and len(met) < MOST_NODES:
        game = stack.pop()
        for move in game.legal_moves():
            (after := game.copy()).apply(move)
            if wins(after, seat):
                return True
            if after.to_move == seat and (view := after.view(seat)) not in met:
                met.add(view)
                stack.append(after)
    return None if stack else False


def endings(seeds):
    """Turns at which the deck holds only winters, so that brute force on the real game sees nothing hidden."""
    for seed in seeds:
        players, expansions = SETUPS[seed % len(SETUPS)]
        game = Game(players, expansions, seed)
        bots = [make_bot(STYLES[(seed // 16 + seat * (seed % 3 == 0)) % 4], seed) for seat in range(players)]
        while not game.is_over:
            view = game.view(game.to_move)
            if view.step.kind == "turn" and view.deck_size + view.winters == 3:
                yield game.copy()
            game.apply(bots[view.seat].choose(view))


def played_on(game, spec):
    seat, bot = game.to_move, make_bot(spec, 1)
    while game.to_move == seat:
        game.apply(bot.choose(game.view(seat)))
    return wins(game, seat)


@pytest.fixture(scope="module")
def hopeful(tmp_path_factory):
    """Weights that expect 100 points more from any game that goes on, and so would rather not end it."""
    weights, path = load_weights(SHIPPED), tmp_path_factory.mktemp("weights") / "hopeful.npz"
    write_weights(path, weights.with_arrays(last_bias=weights.last_bias + np.eye(8, dtype=np.float32)[0]))
    return f"weights={path}"


@pytest.mark.parametrize("name", ["sure-win-1.json", "sure-win-2.json"])
@pytest.mark.parametrize("spec", ["best:iterations=1", "best:ms=1,threads=2", "best:ms=1000"])
def test_a_sure_win_that_the_network_passes_over_is_taken(name, spec, hopeful):
    game = Game.from_record(json.loads((Path(__file__).parent / name).read_text()))
    assert not played_on(game.copy(), f"net:{hopeful}")
    assert analyse(game.view(game.to_move), "best:iterations=20", seed=1)[0].win_probability == 1
    assert played_on(game.copy(), spec) and played_on(game, f"{spec},{hopeful}")


@pytest.mark.parametrize("count", [8, pytest.param(60, marks=pytest.mark.slow)])
def test_every_sure_win_that_brute_force_finds_is_taken(count):
    sure = (game for game in endings(itertools.count()) if brute_force(game, game.to_move))
    assert all(played_on(game, "best:iterations=100") for game in itertools.islice(sure, count))
