"""Staged positions with one known cause each, and reasons that add up in real games."""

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
Beech: left European Hare x4
Birch
hand: Lynx/Red Deer, Fallow Deer/Wolf, Pond Turtle, Gnat
player Ben
Oak: left Red Deer, right Red Deer
Linden: left Fallow Deer, right Fallow Deer
Birch
Birch
hand 6
deck 40
"""


def first_reason(table, *moves):
    """A move names its card by the card's name, or by one of its faces."""
    view = table_view(table, "a table").view
    line = [Move(it.format_map({face.name: card for card in view.hand for face in card.faces})) for it in moves]
    weighed = compare(view, line, SEARCH)
    assert weighed.is_mistake
    return mistake_reasons(view, weighed, ["Anna", "Ben"])[0].text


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
