"""The coach's own screens."""

import pytest
from browsing import Thumb, Typist
from coached import played_game, store_game

from forest_shuffle.coach.drills import puzzles
from forest_shuffle.storage.drill_log import read_drill_log

pytestmark = pytest.mark.usefixtures("quick_coach")


@pytest.mark.parametrize("hands", [Thumb, Typist])
def test_a_puzzle_is_solved_and_the_next_given_up(visit, hands):
    person, (first, second) = visit(hands, "drill"), puzzles()[:2]
    person.until_asked()
    person.check_access()
    play, *rest = first.answer
    person.pick(play)
    for move in rest:
        if move.kind == "pay" and not person.page.locator(f'.hand .ticked[data-card="{move.card}"]').count():
            person.tick(move.card)
    person.answer("confirm")
    if rest[-1].kind == "use":
        person.answer("use")
    person.see("dialog h2:text('Solved.')")
    person.check_access()
    person.press("dialog .main")
    person.see(".tip p:text('Puzzle 2')")
    person.press('.tool[data-key="hint"]')
    person.see("dialog h2:text('Not solved')")
    assert [read_drill_log()[it.key].due is None for it in (first, second)] == [True, False]


def test_habits_lead_to_drills_and_the_guide(visit):
    store_game(played_game("easy", "net"), [None, "net"], "<b>Anna")
    person = visit(Thumb)
    person.press('[href="#/coach"]')
    person.see(".figures td")
    assert "Rating" in person.text("h2")
    person.check_access()
    person.press('[href="#/drill/0"]')
    person.see(".tip p:text('From one of your games')")
    person.page.go_back()
    person.see(".figures td")
    person.press('[href="#/guide"]')
    person.page.get_by_label("Find a card").fill("lynx")
    person.press(".species summary")
    assert "Roe Deer" in person.text(".species[open] p:last-child")
    person.check_access()
