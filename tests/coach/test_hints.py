import threading

import pytest
from coached import QUICK, played_game
from games import with_other_secrets

from forest_shuffle import IllegalMoveError, Line, Move
from forest_shuffle.coach import hints
from forest_shuffle.coach.analyst import coaching_spec
from forest_shuffle.coach.explanations import comparison_entries, hint_entries, hint_texts, likely_sequel
from forest_shuffle.coach.hints import Hint, LineComparison, compare, hint, play_of
from forest_shuffle.coach.plays import plays_of
from forest_shuffle.coach.wording import chance_text, cost_text, ranking_text
from forest_shuffle.engine.core import preview
from forest_shuffle.engine.processor import cores
from forest_shuffle.text.tables import table_view

THOROUGH = "best:iterations=2000,threads=1"
# Only the last winter is left in the deck, and the Fox is worth eighteen points.
LAST_CHANCE = """
player Anna
Beech: left European Hare x5, right European Hare x4
Oak
hand: Red Fox/Wolf, Birch, Birch
player Ben
Birch
cave 90
hand 0
deck 1
winters 2
"""


def line(lead, win=0.5, uncertainty=0.0, move="draw"):
    return Line((Move(move),), lead, win, uncertainty)


@pytest.mark.parametrize(("players", "expansions"), [(2, ()), (4, ("alpine", "edge"))])
def test_no_hint_changes_when_hidden_cards_are_shuffled(players, expansions):
    saved = played_game(*["greedy"] * players, expansions=expansions)
    for play in plays_of(saved)[::20]:
        game = saved.game(play.index)
        other = with_other_secrets(game, play.seat, play.index)
        assert other.to_record()["deck"] != game.to_record()["deck"]
        view = other.view(play.seat)
        told = [
            (
                hint_entries(it, hint(it, QUICK), "ABCD"[:players]),
                comparison_entries(it, compare(it, play.moves, QUICK), "ABCD"[:players]),
            )
            for it in (view, play.view)
        ]
        assert told[0] == told[1]
        assert hint(view, QUICK) == hint(play.view, QUICK)
        assert compare(view, play.moves, QUICK) == compare(play.view, play.moves, QUICK)


def test_asking_again_gets_the_same_hint():
    view = plays_of(played_game("greedy", "greedy"))[30].view
    first = hint(view, "best:iterations=400")
    assert first == hint(view, "best:iterations=400")
    assert len({line.moves for line in first.lines}) == 3


def test_a_hints_lines_are_different_plays_with_their_payments_below():
    hints_given = [hint(play.view, QUICK) for play in plays_of(played_game("net", "net"))[::5]]
    for found in hints_given:
        assert len({play_of(it.moves) for it in found.lines}) == len(found.lines)
        for best, variants, reasons in zip(found.lines, found.variants, found.reasons, strict=True):
            assert all(play_of(it.moves) == play_of(best.moves) and it.moves != best.moves for it in variants)
            assert sum(it.points for it in reasons) == pytest.approx(found.lines[0].lead - best.lead)
    assert any(any(found.variants) for found in hints_given)


def test_advice_to_draw_says_what_to_do_about_the_second_card():
    table = "player A\nOak: left Red Deer, right Red Deer\nBirch: left Fallow Deer\nhand:\nplayer B\nclearing: {}"
    for clearing, advice in (("", "draw from the deck."), ("Red Fox/Wolf", "take Red Fox/Wolf from the clearing")):
        view = table_view(table.format(clearing), "a table").view
        assert likely_sequel(view, [Move("draw")], "AB")[0].startswith(f"For the second card, {advice}")


def test_a_hint_finds_the_winning_play():
    view = table_view(LAST_CHANCE, "a table").view
    found = hint(view, THOROUGH)
    assert hint_texts(view, found, "AB")[0].startswith("1. Play Red Fox")
    assert found.lines[0].win_probability > 0.9
    assert not found.is_close(found.lines[-1])


def test_a_losing_line_is_weighed_beside_the_best():
    view = table_view(LAST_CHANCE, "a table").view
    weighed = compare(view, [Move("draw")], THOROUGH)
    assert weighed.is_mistake and weighed.loss > 10 and weighed.win_loss > 0.8
    assert cost_text(weighed).startswith("That loses")


def test_the_beginning_of_a_play_is_completed_in_the_best_way():
    view = table_view(LAST_CHANCE, "a table").view
    best = hint(view, QUICK).lines[0]
    weighed = compare(view, best.moves[:1], QUICK)
    assert weighed.own.moves == best.moves and len(best.moves) > 1
    assert weighed.is_best and cost_text(weighed) == "The coach finds nothing better."
    with pytest.raises(IllegalMoveError):
        compare(view, [Move("keep")], QUICK)


def test_a_loss_is_measured_on_other_worlds_than_those_that_picked_the_best(monkeypatch):
    answers, seeds = [[line(9, move="use"), line(0, uncertainty=1)], [line(1, move="use"), line(0, uncertainty=1)]], []
    monkeypatch.setattr(
        hints, "search", lambda view, spec, lines, include, seed, stop: seeds.append(seed) or answers.pop(0)
    )
    weighed = compare(None, [Move("draw")])
    assert (weighed.loss, weighed.is_mistake) == (1, False)
    assert abs(seeds[0] - seeds[1]) > 1024


@pytest.mark.parametrize("bot", ["greedy", "random", "ismcts:iterations=20", "net", "easy"])
def test_any_bot_can_give_a_hint(bot):
    for play in plays_of(played_game("greedy", "greedy"))[::40]:
        moves = hint(play.view, bot).lines[0].moves
        assert preview(play.view, moves) != play.view
        assert compare(play.view, play.moves, bot).own.moves == play.moves


def test_a_stopped_hint_still_has_lines():
    (stop := threading.Event()).set()
    view = plays_of(played_game("greedy", "greedy"))[30].view
    assert len(hint(view, "best:iterations=1000000000", stop=stop).lines) == 3


def test_best_gets_the_tasks_budget_and_all_cores_unless_the_user_gave_their_own():
    budget = {"iterations": 7}
    assert coaching_spec("best", budget).given == {"threads": cores(), "iterations": 7}
    assert coaching_spec("best:ms=5,threads=9", budget).given == {"threads": 9, "ms": 5}
    assert coaching_spec("hard", budget).given == {}


@pytest.mark.parametrize(
    ("others", "text"),
    [
        ([line(5, uncertainty=1)], ""),
        ([line(5, uncertainty=2)], "Lines 1 and 2 are too close to call."),
        ([line(9.5, uncertainty=0.01), line(0, uncertainty=1)], "Lines 1 and 2 are too close to call."),
        ([line(9, uncertainty=1), line(8, uncertainty=1)], "Lines 1, 2 and 3 are too close to call."),
    ],
)
def test_lines_within_the_noise_are_too_close_to_call(others, text):
    assert ranking_text(Hint((line(10), *others))) == text


@pytest.mark.parametrize(
    ("own", "uncertainty", "text"),
    [
        (line(10.2), 1, "The coach finds nothing better."),
        (line(5), 2, "That and the best line are too close to call."),
        (line(5, 0.4), 1, "That loses 5.0 points, and the chance of winning falls from 50% to 40%."),
        (line(5, 0.499), 1, "That loses 5.0 points; the chance of winning stays about 50%."),
    ],
)
def test_the_judgement_in_words(own, uncertainty, text):
    assert cost_text(LineComparison(own, line(10), uncertainty)) == text


@pytest.mark.parametrize(("chance", "words"), [(0.001, "stays below 1%."), (0.999, "stays above 99%.")])
def test_a_decided_game_stays_so_in_plain_words(chance, words):
    assert cost_text(LineComparison(line(5, chance), line(10, chance), 1)).endswith(words)


def test_only_a_certainty_reads_as_one():
    assert [*map(chance_text, (0, 0.005, 0.006, 0.5, 0.995, 0.999, 1))] == [
        "0%",
        "<1%",
        "1%",
        "50%",
        ">99%",
        ">99%",
        "100%",
    ]


def test_an_order_that_the_leads_do_not_explain_gets_a_word():
    draw = (Move("draw"),)
    first, second, third = Line(draw, 40, 0.9, 0), Line(draw, 20, 0.8, 0.1), Line(draw, 21, 0.7, 0.1)
    assert ranking_text(Hint((first, second))) == ""
    assert "chance of winning" in ranking_text(Hint((first, second, third)))
