"""Several people, several tabs, and a server that goes away."""

import contextlib
import random

from browsing import Thumb, Typist
from playing import at_turn, played
from serving import ServerProcess, on_disk

from forest_shuffle.ui.web.starting import start_game


def test_two_browsers_in_one_game(visit):
    host = visit(Typist)
    host.page.get_by_label("Seat 2").select_option("friend")
    host.press(".launch .main")
    host.see(".address")
    host.check_access()
    guest = visit(Thumb, host.text(".address"), locale="uk")
    guest.page.get_by_label("Ваше ім’я").fill("Оля")
    guest.check_access()
    guest.press(".poster .main")
    host.see("dialog:not([open])")
    people, rng = [host, guest], random.Random(1)
    for _decision in range(10):
        people[on_disk(host.game).game().to_move].decide(rng)
    game = on_disk(host.game).game()
    people[game.to_move].until_asked()
    for seat, person in enumerate(people):
        assert person.hand == list(game.view(seat).hand)
        assert not any(person.page.locator(f'[data-card="{card}"]').count() for card in game.view(1 - seat).hand)
    assert host.text(".seat-1 .who") == "Оля"
    assert "Галявина" in guest.text(".fullness")


def test_the_curtain_leaves_no_card_on_the_page(visit):
    saved = played(moves=2)
    saved.bots = [None, None]
    person = visit(Thumb, f"game/{start_game(saved)}")
    person.check_access()
    person.use(".poster .main")
    person.answer("draw")
    assert person.text(".poster h1") == "Player 2"
    assert not person.page.locator(".card").count()
    person.use(".poster .main")
    assert person.hand == list(on_disk(person.game).game().view(1).hand)


def test_a_killed_server_loses_nothing_and_the_page_comes_back(visit, errors):
    game, rng = start_game(at_turn(played(), 0.4)), random.Random(1)
    with contextlib.closing(ServerProcess()) as server:
        person = visit(Thumb, f"{server.address}#/game/{game}")
        person.answer("draw")
        person.decide(rng)
        person.until_asked()
        person.use(".hand button")
        person.answer("sapling")
        moves, question = on_disk(game).moves, person.text(".question")
        server.kill()
        assert "Disconnected" in person.text(".notice")
        person.press(".deck")
        server.start()
        person.page.wait_for_selector(".notice", state="detached")
        person.until_asked()
        assert (on_disk(game).moves, person.text(".question")) == (moves, question)
        person.page.reload()
        assert person.decide(rng)
        person.page.close()
    errors[:] = [it for it in errors if not it.startswith("WebSocket connection to")]  # the browser's own note
