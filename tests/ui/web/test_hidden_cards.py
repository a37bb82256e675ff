"""With other cards wherever a seat has seen none, every reply to that seat is the same."""

import pytest
from games import with_other_secrets
from playing import BOTH_BOXES, at_turn, played
from serving import Client

from forest_shuffle.coach import hints
from forest_shuffle.engine.core import hidden_cards
from forest_shuffle.storage.saves import saved_game_from
from forest_shuffle.ui.web.starting import start_game


@pytest.fixture(autouse=True)
def a_quick_coach_that_repeats_itself(monkeypatch):
    for budget in ("HINT_BUDGET", "COMPARISON_BUDGET"):
        monkeypatch.setattr(hints, budget, {"iterations": 20, "threads": 1})


def all_replies(host, saved, seat):
    """To a guest who tries everything short of a move, while another person is asked or they are themselves."""
    game = start_game(saved)
    invitation = host.table(game).tap("seat", number=seat, word="free")["friends"]["invitation"]["address"]
    guest = Client(invitation, host.pages)
    replies = guest.connect("door").until("door").replies
    replies.append(guest.post(f"games/{game}/seats/{seat}", {"name": ""}).text)
    tab = guest.table(game)
    for word in ("log", "known", "points"):
        tab.tap("read", word=word)
    for half in tab["choice"]["halves"]:
        places = tab.tap("press", card=half["card"], side=half["side"])["choice"]["places"]
        tab.tap("place", number=places[0]["tree"] if places else 1)
        tab.tap("sapling")
    for question in ("worth", "hint"):
        if tab.tap(question).keys().isdisjoint(("refusal", "advice")):
            tab.until("advice")
    tab.tap("cancel")
    for card in set(range(1, 231, 9)) - set(tab["table"]["clearing"]):  # no answer may tell where a card is
        tab.tap("take", card=card)
    replies += [reply for reply in tab.replies if "answered" not in reply]
    replies += guest.connect(f"games/{game}/review").until("failure").replies
    return repr([*replies, guest.get(f"games/{game}/record").text]).replace(game, "GAME")


@pytest.mark.parametrize(("players", "share", "seat"), [(2, 0.1, 0), (2, 0.5, 1), (3, 0.9, 0), (5, 0.6, 3)])
def test_every_reply_to_a_seat_is_unchanged(host, players, share, seat):
    saved = at_turn(played(players, BOTH_BOXES, seed=players), share)
    saved.bots = [None] * players
    shuffled = saved_game_from({**saved.to_dict(), **with_other_secrets(saved.game(), seat, 1).to_record()})
    assert hidden_cards(shuffled.game()) != hidden_cards(saved.game())
    replies = all_replies(host, saved, seat)
    assert ("'outlook'" in replies) == (seat == 0)
    assert all_replies(host, shuffled, seat) == replies
