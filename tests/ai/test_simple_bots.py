from collections import Counter

import pytest
from games import random_game
from scipy.stats import chisquare

from forest_shuffle import ForestShuffleError, Game, make_bot
from forest_shuffle.engine.core import preview
from forest_shuffle.engine.steps import OPTIONS


def worth(card):
    return card.faces[0].cost + 1 if len(card.faces) == 1 else max(face.cost for face in card.faces)


def greedy_moves(view):
    """The definition in docs/bots.md, word for word."""
    moves, step = view.legal_moves(), view.step.kind
    if step == "mulligan" or step in OPTIONS:
        return {next((move for move in moves if move.kind in ("mulligan", "use")), moves[0])}
    spends = ("pay", "sapling", "cave") if step != "pick_to_cave" else ()
    moves = [move for move in moves if move.kind not in spends or worth(move.card) == min(map(worth, view.hand))]

    def merit(move):
        after = preview(view, [move])
        scores = after.scores()
        lead = scores.pop(view.seat) - max(scores)
        owed = after.payment.owed if after.payment else 0
        return 20 * lead + after.hand_sizes[view.seat] - owed - 10 * (move.kind == "sapling")

    best = max(map(merit, moves))
    return {move for move in moves if step == "pay" or merit(move) == best}


@pytest.mark.parametrize(("players", "expansions"), [(2, ()), (4, ("alpine", "edge"))])
def test_greedy_is_as_defined(players, expansions):
    bot = make_bot("greedy", seed=1)
    for game in random_game(players, expansions, seed=2):
        if not game.is_over:
            view = game.view(game.to_move)
            wanted = greedy_moves(view)
            assert {bot.choose(view) for _ in range(15 * len(wanted))} == wanted


def test_random_is_uniform():
    view = next(game.view(game.to_move) for game in random_game(seed=1) if len(game.legal_moves()) > 30)
    bot = make_bot("random", seed=1)
    counts = Counter(bot.choose(view) for _ in range(10_000))
    assert set(counts) == set(view.legal_moves())
    assert chisquare(list(counts.values())).pvalue > 1e-4


@pytest.mark.parametrize("spec", ["random", "greedy", "net", "ismcts:evaluator=rollout"])
def test_a_bot_needs_a_view_of_its_own_turn(spec):
    game = Game(seed=1)
    with pytest.raises(ForestShuffleError, match="seat 0's turn"):
        make_bot(spec).choose(game.view(1))
    with pytest.raises(TypeError, match="View"):
        make_bot(spec).choose(game)
    *_, game = random_game()
    with pytest.raises(ForestShuffleError, match="over"):
        make_bot(spec).choose(game.view(0))
