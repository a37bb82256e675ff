"""The start screen's past games, and the review."""

import pytest
from browsing import Thumb, Typist
from playing import played
from serving import on_disk

from forest_shuffle.storage.settings import read_settings
from forest_shuffle.ui.web.starting import start_game


def test_a_game_is_downloaded_uploaded_and_continued(visit, tmp_path):
    start_game(saved := played(moves=40))
    person = visit(Typist, color_scheme="dark")
    person.check_access()
    with person.page.expect_download() as download:
        person.press("[download]")
    download.value.save_as(tmp_path / "game.json")
    person.page.set_input_files("[type=file]", tmp_path / "game.json")
    person.see(".past-games li + li")
    person.press(".launch a")
    person.until_asked()
    assert on_disk(person.game).moves[:40] == saved.moves


def test_the_choices_and_the_language_are_remembered(visit):
    person = visit(Thumb)
    person.check_access()
    person.press(".corner button:last-child")
    person.press("dialog button:text('Українська')")
    person.see("h1:text('Гамірний ліс')")
    person.press(".switches button:text('3')")
    person.press(".switches button:text('Альпи')")
    person.page.get_by_label("Місце 3").select_option("hard")
    person.press(".panel .buttons button")
    person.until_asked()
    assert (on_disk(person.game).bots, read_settings().language) == ([None, "medium", "hard"], "uk")
    assert on_disk(person.game).start.expansions == ("alpine",)


@pytest.mark.parametrize("hands", [Thumb, Typist])
def test_a_review_is_stepped_through_and_played_on_from(visit, hands):
    person = visit(hands, f"review/{start_game(played(moves=30))}")
    person.see("dialog[open] .entry")
    person.check_access()
    better = person.text(".entry .better")
    person.press(".entry")
    person.page.locator(".verdict").get_by_text(better).wait_for()
    person.check_access()
    person.press('[aria-keyshortcuts="E"]')
    person.see("dialog .reason")
    person.press(".dialog-head button")
    person.press('.tool[data-key="hint"]')
    person.see("dialog .entry .reason")
    person.check_access()
    person.press(".entry")
    at = person.page.locator(".graph input").input_value()
    person.press('[aria-label="Next play"]')
    person.page.wait_for_function("(at) => document.querySelector('.graph input').value > +at", arg=at)
    person.press('.tool[data-key="play"]')
    person.until_asked()
    assert on_disk(person.game).undos == 1
