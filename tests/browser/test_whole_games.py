"""From the start screen to the result, and every kind of step, by touch and by keyboard."""

import random

import pytest
from browsing import Thumb, Typist
from playing import ASKED_STEPS, any_line, at_step
from serving import on_disk

from forest_shuffle.storage.settings import Settings, write_settings
from forest_shuffle.ui.web.starting import start_game


@pytest.mark.parametrize(("hands", "players"), [(Thumb, 5), (Typist, 3)])
def test_a_whole_game(visit, hands, players):
    write_settings(Settings(players, bots=[None, *["easy"] * 4]))
    person, rng = visit(hands), random.Random(1)
    person.press(".launch .main")
    while person.decide(rng):
        pass
    person.see('dialog[data-name="result"][open]')
    scores = sorted(on_disk(finished := person.game).game().scores(), reverse=True)
    assert person.page.locator(".standings b").all_inner_texts() == [str(score) for score in scores]
    person.check_access()
    person.press("dialog .main")
    person.page.wait_for_url(lambda url: finished not in url)
    person.until_asked()
    assert on_disk(person.game).bots == on_disk(finished).bots


@pytest.mark.parametrize("hands", [Thumb, Typist])
def test_every_kind_of_step(visit, hands):
    person = visit(hands)
    for kind in ASKED_STEPS:
        view = (saved := at_step(kind)).game().view(0)
        person.page.evaluate("(game) => { location.hash = `#/game/${game}`; }", start_game(saved))
        person.see(f'main[data-busy="false"] [data-step="{kind}"]')
        assert person.text(".question").strip()
        lines = [any_line(view, random.Random(seed)) for seed in range(20)]
        person.make(next((line for line in lines if line[0].card), lines[0]), kind)
        person.page.evaluate("location.hash = '#/'")
        person.see(".start")
