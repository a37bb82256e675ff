import itertools
from collections import Counter

import pytest

from forest_shuffle.arena.schedule import Schedule
from forest_shuffle.engine.errors import ForestShuffleError


@pytest.mark.parametrize(("bots", "players"), [*itertools.product(range(2, 7), range(2, 6))])
def test_in_each_deal_a_bot_sits_equally_often_at_every_seat(bots, players):
    schedule = Schedule(bots, players, (), 1)
    for deal in range(3):
        games = range(deal * schedule.games_per_deal, (deal + 1) * schedule.games_per_deal)
        seatings = [schedule.seats(game) for game in games]
        by_seat = [Counter(seats[seat] for seats in seatings) for seat in range(players)]
        assert all(counts == by_seat[0] and len(counts) == bots for counts in by_seat)
        assert len({schedule.deal_seed(game) for game in games}) == 1


def test_the_last_spec_fills_the_table():
    assert Schedule(2, 4, (), 1).seats(1) == (1, 0, 1, 1)


def test_no_bot_always_follows_the_same_neighbour():
    schedule = Schedule(3, 3, (), 1)
    assert {schedule.seats(game) for game in range(6)} == set(itertools.permutations(range(3)))


def test_games_are_rounded_up_to_whole_deals():
    assert [Schedule(2, 3, (), 1).rounded_up(games) for games in (1, 3, 4)] == [3, 3, 6]
    assert Schedule(3, 2, (), 1).rounded_up(7) == 12


def test_every_seat_of_every_game_has_its_own_seed():
    schedule = Schedule(2, 2, (), 1)
    assert len({schedule.bot_seed(game, seat) for game in range(100) for seat in range(2)}) == 200


def test_neighbouring_seeds_share_no_deal():
    assert len({Schedule(2, 2, (), seed).deal_seed(game) for seed in range(10) for game in range(0, 20, 2)}) == 100


def test_a_vast_round_robin_is_refused():
    with pytest.raises(ForestShuffleError, match="games for each deal"):
        Schedule(30, 5, (), 1)
