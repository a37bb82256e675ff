"""Ratings, habits and the levels that they are measured in."""

from random import Random

import pytest
from coached import QUICK, played_game

from forest_shuffle import make_bot
from forest_shuffle.ai.bots.ladder import rungs
from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.coach.guide import guide
from forest_shuffle.coach.habits import KINDS, habits_of
from forest_shuffle.coach.rating import rating_at, rating_of
from forest_shuffle.coach.review import review, unhelped
from forest_shuffle.engine.cards import cards_in


def test_the_ladder_rises_and_each_level_is_rated_as_itself():
    ladder = rungs()
    assert sorted(ladder, key=lambda it: it.rating) == sorted(ladder, key=lambda it: -it.loss) == [*ladder]
    assert [rating_at(it.loss) for it in ladder] == [pytest.approx(it.rating, abs=5) for it in ladder]
    assert (rating_at(-1), rating_at(1000)) == (rating_at(ladder[-1].loss), 100)


def test_a_rated_bot_lies_between_its_neighbours():
    for rung in rungs()[:-1]:
        level, rated = parse_spec(rung.bot).settings, parse_spec(f"rated:rating={rung.rating}").settings
        assert rated == {**level, "rating": rung.rating}
    easy, medium = (next(it for it in rungs() if it.bot == name) for name in ("easy", "medium"))
    assert easy.foresight < parse_spec(f"rated:rating={easy.rating + 50}").settings["foresight"] < medium.foresight
    assert parse_spec("rated:rating=9999").settings["iterations"] == rungs()[-1].iterations
    view = played_game("net", "net", moves=30).game()
    assert make_bot("rated:rating=9999,ms=1").choose(view.view(view.to_move)) in view.legal_moves()


def test_the_interval_narrows_with_more_decisions():
    chance = Random(1)
    losses = [chance.expovariate(1) for _ in range(1000)]
    few, many = rating_of(losses[:50]), rating_of(losses)
    assert few.low < many.low < many.rating < many.high < few.high
    assert rating_of(losses[:5]) is None


def test_a_turn_with_a_hint_or_an_undo_is_left_out():
    saved = played_game("random", "random", moves=80)
    result = review(saved, QUICK)
    own = unhelped(saved, result, 0)
    hinted = own[10].play
    saved.note_help(hinted.index, hinted.index + 1)
    saved.hints = 1
    assert unhelped(saved, result, 0) == [it for it in own if it.play.turn != hinted.turn]
    saved.helped = []
    assert unhelped(saved, result, 0) == []


def test_a_habit_of_hasty_plays_is_found():
    games = [review(played_game("easy", "net", seed=seed), QUICK, seats=[0]).judgements for seed in (1, 2)]
    habits = habits_of(games)
    assert (habits.kinds[0].name, len(habits.trend)) == ("hasty", 2)
    assert {it.name for it in habits.kinds} <= KINDS.keys()
    assert 2 * sum(it.points for it in habits.kinds) == pytest.approx(
        sum(it.loss for game in games for it in game if it.is_mistake)
    )
    assert habits.rating.rating < habits_of([review(played_game("net", "net"), QUICK).judgements]).rating.rating


@pytest.mark.parametrize(("players", "expansions"), [(2, ()), (5, ("alpine", "edge"))])
def test_the_guide_has_every_species_of_the_table(players, expansions):
    entries = guide(players, expansions)
    assert entries.keys() == {face.name for card in cards_in(expansions) for face in card.faces}
    assert all([it.stage for it in entry.stages] == [0, 1, 2] for entry in entries.values())
    assert "Roe Deer" in dict(entries["Lynx"].partners)
