"""Training games and their targets."""

import dataclasses
from random import Random

import numpy as np
import pytest
from self_playing import RECIPE, records_of, self_play

from forest_shuffle import Game
from forest_shuffle.ai.evaluation.networks import network_for
from forest_shuffle.training.methods import method_for
from forest_shuffle.training.orders import Orders, play_order
from forest_shuffle.training.seating import Seat, Seating
from forest_shuffle.training.tastes import SLOW, TAG_TASTES, favoured

BATS = TAG_TASTES["bat"]


def games_of(shard):
    return [Game.from_record(record) for record in records_of(shard)]


def leads(shard):
    """Each sample's target in a game of two, for its own seat."""
    return (shard.samples[:, 3] - shard.samples[:, 4]) * (1 - 2 * shard.samples[:, 1]) / 16


def bats_played(shard, seat):
    trees = [tree for game in games_of(shard) for tree in game.view(0).forests[seat]]
    return sum(card.face(side).name.endswith(" Bat") for tree in trees for side, card in tree.dwellers())


def test_with_a_lambda_of_one_the_targets_are_the_final_scores():
    shard = self_play(1, [Seat()] * 3, ("edge",), td_lambda=1, exploration=0, luck_weight=0)
    [game] = games_of(shard)
    assert (game.is_over, shard.tables) == (True, {(3, ("edge",))})
    assert {tuple(row) for row in (shard.samples[:, 3:] / 16).tolist()} == {(*game.scores(), 0, 0)}


@pytest.mark.parametrize(("hidden_hands", "noise_left"), [(False, 0.87), (True, 0.7)])
def test_taking_the_luck_off_removes_noise_and_adds_no_bias(hidden_hands, noise_left):
    opinions = leads(self_play(60, copying=True))
    lucky, clean = (leads(self_play(60, luck_weight=it, hidden_hands=hidden_hands)) - opinions for it in (0, 0.8))
    assert clean.std() < noise_left * lucky.std()
    assert abs(clean.mean() - lucky.mean()) < 0.4


def test_weighing_the_luck_leaves_the_games_as_they_were():
    plain, weighed = (self_play(5, [Seat()] * 4, ("alpine", "edge"), luck_weight=it) for it in (0, 0.8))
    assert np.array_equal(plain.moves, weighed.moves)


def test_a_new_network_is_steered_only_once_it_has_played_a_while():
    orders, stages = Orders(RECIPE, 1), []
    for orders.games in (0, 200_000, 2 * 10**6):
        order = orders.next()
        stages.append((order.seating.varied, round(order.method.td_lambda, 3)))
    assert stages == [(False, 0.95), (False, 0.85), (True, 0.7)]


def test_given_weights_trust_their_own_opinions_sooner():
    recipe = dataclasses.replace(RECIPE, start="0" * 12)
    assert [round(method_for(recipe, games).td_lambda, 3) for games in (0, 400_000, 10**9)] == [0.85, 0.75, 0.65]


def test_nobody_learns_to_count_on_a_rivals_exploring():
    """Exploring this wild hands a seat more than a point between two of its decisions."""
    wild = {"exploration": 100, "td_lambda": 0, "kept": 1}
    assert abs((leads(self_play(20, **wild)) - leads(self_play(20, copying=True, **wild))).mean()) < 0.5


def test_a_frozen_rival_gives_no_samples():
    assert set(self_play(3, [Seat(1), Seat(), Seat(1)], kept=1).samples[:, 1]) == {1}


def test_a_bias_or_a_reward_steers():
    plain, biased, rewarded = (
        self_play(20, [Seat(taste=BATS, **it), Seat(1)]) for it in ({}, {"bias": 12}, {"reward": 12})
    )
    assert min(bats_played(biased, 0), bats_played(rewarded, 0)) > 3 * max(bats_played(plain, 0), 1)


def test_a_reward_is_in_the_targets_until_it_is_earned():
    seats = [Seat(taste=BATS, reward=40), Seat(1)]
    for shard in self_play(3, seats, td_lambda=1, exploration=0, luck_weight=0, kept=1).pieces(1):
        [game] = games_of(shard)
        assert shard.samples[0, 3] / 16 - game.scores()[0] == 40 * bats_played(shard, 0) > 0


def test_slow_seats_make_long_games():
    slow = self_play(5, [Seat(taste=SLOW, bias=8)] * 2)
    assert slow.games[:, 2].mean() > 1.3 * self_play(5).games[:, 2].mean()


def test_an_exploiter_takes_any_one_seat_and_its_reward_fades():
    orders = Orders(dataclasses.replace(RECIPE, players=3, against="frozen", favour=("Lynx",)), 1)
    rewards = []
    for orders.progress in (0, 0.3, 0.9):
        tables = [orders.next().seating.seats((3, ()), Random(seed)) for seed in range(20)]
        assert {tuple(seat.evaluator for seat in seats) for seats in tables} == {(0, 1, 1), (1, 0, 1), (1, 1, 0)}
        rewards.append(max(seat.reward for seats in tables for seat in seats))
    assert rewards[0] == 2 * rewards[1] > rewards[2] == 0


def test_each_of_a_pool_is_met_now_and_then():
    rivals = [max(seat.evaluator for seat in Seating(2).seats((2, ()), Random(seed))) for seed in range(400)]
    assert np.bincount(rivals) / 400 == pytest.approx([0.75, 0.125, 0.125], abs=0.06)


def test_a_favour_names_species_or_slow_play():
    assert favoured(["slow"]) == SLOW
    assert favoured(["Lynx", "Wolf"]).species.bit_count() == 2


def test_an_order_gives_the_same_games_anywhere():
    order = Orders(dataclasses.replace(RECIPE, every_table=0.9), 1).next()
    first, second = (play_order(order, [network_for(None)]) for _ in range(2))
    assert all(map(np.array_equal, first, second))
    assert (len(first.games), len(first.tables) > 1) == (order.games, True)


@pytest.mark.parametrize("share", [0.15, 0.5])
def test_the_other_tables_get_their_share(share):
    tables = dataclasses.replace(RECIPE, players=3, expansions=("edge",), every_table=share).tables()
    assert (len(tables), tables[3, ("edge",)], sum(tables.values())) == (16, 1 - share, pytest.approx(1))
