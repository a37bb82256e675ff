"""Seeded games of every kind. `make check` runs these on a build with bounds checks too."""

import json
import pickle

import pytest
from games import SETUPS, random_game, staged, with_other_secrets

from forest_shuffle import Game, View
from forest_shuffle.engine.cards import CARDS
from forest_shuffle.engine.core import consistency_fault, distinct_moves, game_with, hidden_cards, position_of


def slow_perft(game, depth):
    if depth == 0:
        return 1
    children = [(game.copy(), move) for move in game.legal_moves()]
    return sum(child.apply(move) or slow_perft(child, depth - 1) for child, move in children)


@pytest.mark.parametrize(("players", "expansions"), SETUPS)
def test_every_card_is_in_one_place(players, expansions):
    for seed in range(2):
        for game in random_game(players, expansions, seed):
            assert consistency_fault(game) is None


@pytest.mark.parametrize(("players", "expansions"), SETUPS)
def test_views_survive_dicts_and_samples(players, expansions):
    for index, game in enumerate(random_game(players, expansions, seed=players)):
        if index % 13 and not game.is_over:
            continue
        view = game.view(seat := index % players)
        loaded = View.from_dict(json.loads(json.dumps(view.to_dict())))
        assert (loaded, hash(loaded), loaded.scores()) == (view, hash(view), game.scores())
        assert loaded.legal_moves() == (game.legal_moves() if seat == game.to_move else [])
        world = view.sample(index)
        assert consistency_fault(world) is None
        assert world.view(seat) == view
        assert hidden_cards(loaded.sample(index)) == hidden_cards(world)
        assert game_with(loaded, *hidden_cards(game)).perft(4) == game.perft(4)
        other = world.view((seat + 1) % players)
        assert View.from_dict(other.to_dict()) == other == pickle.loads(pickle.dumps(world)).view(other.seat)


@pytest.mark.parametrize(("players", "expansions"), SETUPS)
def test_unseen_cards_change_nothing_that_a_seat_gets(players, expansions):
    for index, game in enumerate(random_game(players, expansions, seed=7)):
        if index % 41 == 0:
            seat = index % players
            other = with_other_secrets(game, seat, index)
            assert other.to_record() != game.to_record()
            assert other.view(seat).to_dict() == game.view(seat).to_dict()
            assert other.events(seat) == game.events(seat)
            assert hidden_cards(other.view(seat).sample(1)) == hidden_cards(game.view(seat).sample(1))


@pytest.mark.parametrize(("players", "expansions"), [(2, ()), (3, ("alpine", "edge"))])
def test_perft_counts_what_listing_and_applying_give(players, expansions):
    for index, game in enumerate(random_game(players, expansions, seed=3)):
        if index % 3 == 0:
            assert game.perft(2) == slow_perft(game, 2)


def test_merging_twins_loses_no_score():
    def outcomes(game, moves):
        children = [(game.copy(), move) for move in moves]
        return {
            child.apply(move) or (move.kind, move.card and move.card.faces, *child.scores()) for child, move in children
        }

    merged = 0
    for game in random_game(2, ("alpine", "edge"), seed=5):
        kept = distinct_moves(game.view(game.to_move or 0))
        assert outcomes(game, kept) == outcomes(game, game.legal_moves())
        merged += len(game.legal_moves()) - len(kept)
    assert merged > 200


def test_one_player_laying_every_card_as_a_sapling():
    game = Game(5, ("alpine", "edge"), seed=1)
    while not game.is_over:
        # The rivals hand their cards over: they pay all that they can and take from the deck only when they must.
        order = ("take", "sapling") if game.to_move == 0 else ("pay", "skip", "done", "keep", "plant", "take")
        moves = game.legal_moves()
        game.apply(next((move for kind in order for move in moves if move.kind == kind), moves[0]))
        assert consistency_fault(game) is None
    assert game.view(1).sample(0).view(1) == game.view(1)


def test_a_forest_of_more_than_128_trees():
    position = position_of(Game(2, ("alpine", "edge"), seed=1).view(0))
    data = Game(2, ("alpine", "edge"), seed=1).view(0).to_dict()
    sapling = {"card": None, "is_sapling": True, "top": [], "bottom": [], "left": [], "right": []}
    data["seats"][0]["forest"] = [sapling] * 126
    game = View.from_dict({**data, "steps": [{"kind": "turn", "count": 0, "subject": None}], "deck_size": 60}).sample(0)
    splits = [card for card in position.hand if len(card.faces) == 2]
    assert sum(move.kind == "place" for move in game.legal_moves()) == 126 * 2 * len(splits) > 0
    while not game.is_over:
        moves = game.legal_moves()
        far = [move for move in moves if move.kind == "place" and move.tree > 127]
        game.apply((far or [move for move in moves if move.kind == "sapling"] or moves)[-1 if far else 0])
        assert consistency_fault(game) is None
    assert any(tuple(tree.dwellers()) for tree in game.view(0).forests[0][128:])


def test_a_chain_of_moles_and_voles():
    moles, vole, trees = [91, 94], 214, [11, 12, 13]
    hand = [*trees, 1, 2, 3]
    game = staged([*hand, *range(28, 34)], ["keep", "keep"], expansions=("edge",))
    data = game.view(0).to_dict()
    forest = [{"card": card, "is_sapling": False, "top": [], "bottom": [], "left": [], "right": []} for card in trees]
    data["seats"][0] |= {"forest": forest, "hand_size": 10}
    game = View.from_dict({**data, "hand": [*moles, vole, *range(39, 46)]}).sample(0)
    for move in ["place 91 bottom 1", "pay 39", "pay 40", "place 94 bottom 2", "pay 41", "pay 42"]:
        game.apply(move)
    for move in ["place 214 bottom 3", "pay 43", "pay 44", "done"]:
        game.apply(move)
    assert [step.kind for step in position_of(game.view(0)).steps] == ["paid_group", "sapling_group"]
    for move in ["done", "sapling 45", "done"]:
        game.apply(move)
    assert (game.to_move, len(game.view(0).clearing), consistency_fault(game)) == (1, 7, None)
    assert game.view(0).forests[0][3].card == CARDS[45]
