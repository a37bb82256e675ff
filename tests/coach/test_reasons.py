"""Staged positions with one known cause each, and reasons that add up in real games."""

import re

import pytest
from coached import QUICK, played_game

from forest_shuffle import Move
from forest_shuffle.coach.explanations import mistake_reasons
from forest_shuffle.coach.hints import compare
from forest_shuffle.coach.review import review
from forest_shuffle.text.language import languages, using_language
from forest_shuffle.text.tables import table_view

SEARCH = "best:iterations=400,threads=1"
RIVAL_WITH_DEER = """
player Anna
Beech: left European Hare
Birch
hand: Chaffinch/Wood Ant, Red Fox/Wolf, Sycamore
player Ben
Oak: left Red Deer, right Red Deer
Linden: left Fallow Deer, right Fallow Deer
Birch
Birch
hand 6
deck 40
"""
RIGHT_COLOUR_IN_HAND = """
player Anna
Beech: left Red Deer
Birch
hand: Oak, Oak, Oak, Beech, Beech, Sycamore, Sycamore, Horse Chestnut, Linden
player Ben
Linden
deck 60
"""
BEHIND_AT_THE_END = """
player Anna
Beech: left Red Deer, right Fallow Deer
Birch: left Red Deer
hand: Red Fox/Wolf, Oak, Sycamore, Linden, Douglas Fir, Oak
player Ben
Linden
cave 30
hand 0
deck 2
winters 2
"""
THIRD_BAT_IN_HAND = """
player Anna
Sycamore: left Red Deer, right Red Deer
Sycamore: left Fallow Deer, right Fallow Deer
Oak: left Horseshoe, right Bechstein
Oak: left Bechstein, right Horseshoe
Oak: left European Hare
Oak: left European Hare
hand: Red Fox/Wolf, Long-Eared/Badger, Oak, Linden, Beech, Beech, Linden
player Ben
Linden
clearing: Birch x7
deck 20
"""


def first_reason(table, *moves):
    """A move names its card by the card's name, or by one of its faces."""
    view = table_view(table, "a table").view
    line = [Move(it.format_map({face.name: int(card) for card in view.hand for face in card.faces})) for it in moves]
    weighed = compare(view, line, SEARCH)
    assert weighed.is_mistake
    return mistake_reasons(view, weighed, ["Anna", "Ben"])[0].text


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        (RIVAL_WITH_DEER, "place {Chaffinch} top 1, pay {Wolf}", "pays with Red Fox/Wolf, .* rival, who has 4 deer"),
        (RIGHT_COLOUR_IN_HAND, "plant {Oak}, pay {Sycamore}, pay {Linden}", "bonus of Oak"),
        (BEHIND_AT_THE_END, "draw", "^Your line ends the game, while you are 19 behind"),
        (
            THIRD_BAT_IN_HAND,
            "place {Wolf} right 5, pay {Oak}, pay {Beech}, pay {European Badger}",
            "keeps Brown Long-Eared Bat/European Badger, .*you have 2 bat species",
        ),
    ],
    ids=["paying what the rival needs", "missing a bonus", "ending the game while behind", "breaking up a set"],
)
def test_the_first_reason_names_the_staged_cause(table, line, words):
    assert re.search(words, first_reason(table, *line.split(", ")))


@pytest.mark.parametrize(("specs", "expansions"), [(("random", "easy"), ()), (("greedy",) * 3, ("alpine", "edge"))])
def test_reasons_add_up_to_the_loss_in_every_language(specs, expansions):
    mistakes = review(played_game(*specs, expansions=expansions, moves=200), QUICK).mistakes
    assert len(mistakes) > 10
    for code in languages():
        with using_language(code):
            for mistake in mistakes:
                for digits in (1, 2):
                    reasons = mistake_reasons(mistake.play.view, mistake, "ABC"[: len(specs)], digits)
                    assert sum(it.points for it in reasons) == pytest.approx(round(mistake.loss, digits))
                    assert all(it.text.endswith(".") and "{" not in it.text for it in reasons)
