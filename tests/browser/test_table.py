"""Gestures, tools and movement at the table."""

import pytest
from browsing import Thumb, Typist, half
from games import staged
from playing import BOTH_BOXES, at_step, at_turn, played
from serving import on_disk

from forest_shuffle.engine.cards import CARDS
from forest_shuffle.engine.core import Move
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.ui.web.starting import start_game

BIRCHES = [card for card in CARDS.values() if card.name == "Birch"]
JAY = next(card for card in CARDS.values() if card.faces[0].name == "Eurasian Jay")
OAK = next(card for card in CARDS.values() if card.name == "Oak")
WATCH_FOR_FLYERS = """new MutationObserver(() => {
    window.flew ||= !!document.querySelector(".flyer");
}).observe(document.body, { childList: true })"""


def two_birches_and_a_jay():
    moves = [
        "keep",
        "keep",
        f"plant {BIRCHES[0]}",
        "skip",
        "draw",
        "draw",
        f"plant {BIRCHES[1]}",
        "skip",
        "draw",
        "draw",
    ]
    saved = SavedGame(staged([*BIRCHES[:3], JAY, OAK]), [None] * 2, [None, "greedy"], [Move(it) for it in moves])
    return f"game/{start_game(saved)}"


def touch(person, *points, hold=None, seconds_apart=None):
    """One finger, along the points. `seconds_apart` sets its speed, however slow this machine is."""
    screen, now = person.page.context.new_cdp_session(person.page), person.page.evaluate("Date.now() / 1000")

    def send(kind, index, fingers):
        stamp = {"timestamp": now + index * seconds_apart} if seconds_apart else {}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, **stamp})

    for index, (x, y) in enumerate(points):
        send("touchMove" if index else "touchStart", index, [{"x": x, "y": y}])
        if hold and (index == 1 or len(points) == 1):
            person.see(hold)
    send("touchEnd", len(points), [])
    person.settle()


def flick(person, source, target):
    (x, y), (to_x, to_y) = person.centre(source), person.centre(target)
    points = [(x + (to_x - x) * step / 5, y + (to_y - y) * step / 5) for step in range(6)]
    touch(person, *points, seconds_apart=0.01)


def test_the_tap_after_a_flick_counts(visit):
    person = visit(Thumb, two_birches_and_a_jay())
    before = on_disk(person.game).moves
    flick(person, half(JAY, "top"), '[data-tree="2"]')
    person.answer("cancel")
    person.pick(Move(f"place {JAY} top 2"))
    flick(person, half(OAK, None), ".clearing")
    person.answer("confirm")
    assert on_disk(person.game).moves[len(before) :] == [Move(f"place {JAY} top 2"), Move(f"pay {OAK}")]


def test_a_sideways_swipe_scrolls_the_hand_of_a_phone_on_its_side(visit):
    person = visit(Thumb, two_birches_and_a_jay(), viewport={"width": 640, "height": 360})
    row = person.page.locator(".hand .row")
    row.evaluate("(row) => { row.style.maxWidth = '120px'; }")  # as if the hand were full
    x, y = person.centre(half(JAY, "top"))
    before = row.evaluate("(row) => row.scrollLeft")
    way = 1 if before else -1
    touch(person, *((x + way * 10 * step, y) for step in range(8)))
    person.page.wait_for_function("(before) => document.querySelector('.hand .row').scrollLeft != before", arg=before)
    assert not person.page.locator(".ghost").count()


def test_a_play_by_dragging_can_be_cancelled_until_it_is_confirmed(visit):
    person = visit(Thumb, two_birches_and_a_jay(), color_scheme="dark")
    before = on_disk(person.game).moves
    for ending in ("cancel", "confirm"):
        x, y = person.centre(half(JAY, "top"))
        touch(person, (x, y), (x, y - 40), person.centre('[data-tree="2"]'), hold=".place")
        assert "+3 points now" in person.text(".question")
        x, y = person.centre(half(OAK, None))
        touch(person, (x, y), (x, y - 40), person.centre(".clearing"), hold=".ghost")
        assert on_disk(person.game).moves == before
        person.check_access()
        person.answer(ending)
    assert on_disk(person.game).moves[len(before) :] == [Move(f"place {JAY} top 2"), Move(f"pay {OAK}")]


def test_a_long_press_reads_a_card_and_does_not_take_it(visit):
    person = visit(Thumb, two_birches_and_a_jay())
    before = on_disk(person.game)
    touch(person, person.centre(".clearing [data-card]"), hold=".details:not([hidden])")
    assert before.game().view(0).clearing[0].faces[0].name in person.text(".details")
    assert on_disk(person.game).moves == before.moves


def test_a_card_explains_itself_on_hover_and_says_why_it_cannot_be_played(visit):
    person = visit(
        Typist, f"game/{start_game(SavedGame(staged([JAY, OAK]), [None] * 2, [None, 'greedy'], [Move('keep')] * 2))}"
    )
    person.page.hover(half(JAY, "top"))
    person.see(".details:not([hidden])")
    assert "Take an extra turn." in person.text(".details")
    person.page.click(half(JAY, "top"))
    person.settle()
    assert person.text(".remark") == "Eurasian Jay needs a free place on top of a tree, and your forest has none."


def test_a_double_tap_and_a_held_key_draw_one_card(visit):
    tapper, typist = visit(Thumb, two_birches_and_a_jay()), visit(Typist, two_birches_and_a_jay())
    before, (x, y) = len(tapper.hand), tapper.centre(".deck")
    mouse = tapper.page.context.new_cdp_session(tapper.page)
    now = tapper.page.evaluate("Date.now() / 1000")
    for clicks in (1, 2):  # the server answers between the two, however slow this machine is
        for kind in ("mousePressed", "mouseReleased"):
            event = {
                "type": kind,
                "x": x,
                "y": y,
                "button": "left",
                "clickCount": clicks,
                "timestamp": now + clicks / 10,
            }
            mouse.send("Input.dispatchMouseEvent", event)
        tapper.settle()
        typist.page.keyboard.down("d")
        typist.settle()
    assert (len(tapper.hand), len(typist.hand)) == (before + 1, before + 1)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_rivals_turn_is_shown_step_by_step_and_can_be_hurried(visit, motion):
    person = visit(Typist, f"game/{start_game(at_turn(played(5), 0.5))}", pace="calm", reduced_motion=motion)
    person.page.evaluate(WATCH_FOR_FLYERS)
    person.page.keyboard.press("d")
    person.see('[data-step="second_draw"]')
    person.page.keyboard.press("d")
    person.see('.seat-1[aria-current="true"]')
    person.page.keyboard.press("Space")
    person.until_asked()
    assert person.page.evaluate("!!window.flew") == (motion != "reduce")
    assert person.page.locator(".forest .fresh").count() and person.page.locator(".seat.news").count()


def test_the_other_half_is_one_key_away_even_if_the_first_has_one_place(visit):
    moves = [Move(it) for it in ("keep", "keep", f"plant {BIRCHES[0]}", "skip", "draw", "draw")]
    saved = SavedGame(staged([BIRCHES[0], JAY]), [None] * 2, [None, "greedy"], moves)
    person = visit(Typist, f"game/{start_game(saved)}")
    person.tick(JAY)
    assert person.page.locator(".laid.top").count()
    person.key("o")
    assert person.page.locator(".laid.bottom").count()


def test_arrows_go_from_place_to_place(visit):
    person = visit(Typist, two_birches_and_a_jay())
    person.tick(JAY)
    person.see('[data-tree="1"] .place:focus')
    person.key("ArrowRight")
    person.see('[data-tree="2"] .place:focus')
    person.check_access()
    assert "on top of Birch #2: +3 points now" in person.page.locator(":focus").aria_snapshot()


def test_a_hint_is_laid_out_and_a_turn_is_taken_back(visit):
    person = visit(Typist, two_birches_and_a_jay())
    before = on_disk(person.game).moves
    person.key("h")
    person.see(".entry:focus")
    person.check_access()
    person.key("Enter")
    person.see(":is(.pointed, .answers .main):focus, .pointed :focus")
    person.key("Enter")
    assert len(on_disk(person.game).moves) > len(before)
    person.key("u")
    assert on_disk(person.game).moves == before


def test_a_tip_comes_once(visit):
    person = visit(Thumb, f"game/{start_game(at_step('turn'))}")
    first = person.text(".tip p")
    person.page.reload()
    assert person.text(".tip p") != first
    person.use(".tip button")
    assert not person.page.locator(".tip").count()


@pytest.mark.parametrize(("hands", "scheme", "locale"), [(Thumb, "light", "uk"), (Typist, "dark", "en")])
def test_a_late_table_of_five_fits_and_everything_on_it_can_be_read(visit, hands, scheme, locale):
    saved = at_turn(played(5, BOTH_BOXES), 0.9)
    saved.names[0] = "<img src=x>" + "W" * 29
    person = visit(hands, f"game/{start_game(saved)}", color_scheme=scheme, locale=locale)
    assert person.text(".who") == saved.names[0]
    assert person.page.evaluate("""[...document.querySelectorAll(".seat, .card, .answers > *, .tool")].every((it) => {
        const { left, top, right, bottom } = it.getBoundingClientRect();
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    })""")
    person.check_access()
    person.use(".hand .open:not(.whole)")
    person.check_access()
    for name in ("log", "known", "points", "rules", "menu"):
        person.use(f'.tool[data-key="{name}"]')
        person.see(f'dialog[data-name="{name}"][open]')
        person.check_access()
        person.use(".dialog-head button")
