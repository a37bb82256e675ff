"""Several people in one game: on their own phones, or behind a curtain."""

import random

from playing import played
from serving import Client, on_disk, server_thread

from forest_shuffle.storage.guest_list import open_guest_list
from forest_shuffle.ui.web.starting import start_game
from forest_shuffle.ui.web.visitors import Keyring


def with_a_guest(host, game, seat=1):
    """The host's page, the guest, and the guest's page."""
    tab = host.table(game)
    guest = Client(tab.tap("seat", number=seat, word="free")["friends"]["invitation"]["address"], host.pages)
    assert guest.post(f"games/{game}/seats/{seat}", {"name": "Оля"}).status == 200
    return tab.until("table"), guest, guest.table(game)


def of_people(moves, players=2):
    saved = played(players, moves=moves)
    saved.bots = [None] * players
    return start_game(saved)


def test_the_printed_invitation_waits_for_a_game(host):
    guest = Client(f"http://{host.host}/?key={Keyring(open_guest_list().secret, True).invitation()}", host.pages)
    door = guest.connect("door").until("door")
    assert door["door"] == {"own": None, "game": None, "seats": []}
    host.table(game := host.new_game("person", "easy", "friend", "friend"))
    assert [seat["seat"] for seat in door.until("door")["door"]["seats"]] == [2, 3]
    assert [guest.post(f"games/{game}/seats/{seat}", {"name": ""}).status for seat in range(4)] == [400, 400, 200, 400]
    assert door.until("door")["door"] == {"own": game, "game": None, "seats": []}
    host.table(other := host.new_game("person", "friend"))
    assert guest.post(f"games/{other}/seats/1", {"name": ""}).status == 400


def test_a_guest_acts_in_their_own_seat_alone(host):
    tab, _guest, theirs = with_a_guest(host, game := of_people(2))
    assert theirs["table"]["hand"] == list(on_disk(game).game().view(1).hand)
    assert [seat["name"] for seat in tab["table"]["seats"]] == ["Player 1", "Оля"]
    theirs.tap("draw")
    assert "refusal" in theirs.tap("hint")
    assert "refusal" in theirs.tap("seat", number=0, word="free")
    assert len(on_disk(game).moves) == 2
    tab.tap("draw")
    theirs.until_asked()
    for page in (tab, theirs):
        assert "other screens" in page.tap("undo")["refusal"]
    assert len(on_disk(game).moves) == 4


def test_a_guest_reaches_no_other_game_and_nothing_of_the_hosts(host):
    _tab, guest, _theirs = with_a_guest(host, game := of_people(2))
    finished = start_game(played())
    host.table(waiting := host.new_game("person", "friend"))
    for other in (finished, waiting, "0" * 16):
        assert guest.get(f"games/{other}/record").status == 403
        assert guest.post(f"games/{other}/seats/1", {"name": ""}).status == 400
        for page in ("table", "review"):
            replies = guest.connect(f"games/{other}/{page}").until("failure").replies
            assert replies == [{"failure": "There is no such game, or you have no seat in it."}]
    assert guest.connect("door").until("door")["door"]["seats"] == []
    assert [guest.get(path).status for path in ("start", "games")] == [403] * 2
    assert {guest.post(path, {}).status for path in ("games", "uploads", "language", f"games/{game}/again")} == {403}


def test_nobody_gets_the_record_or_a_review_before_the_end(host):
    _tab, guest, _theirs = with_a_guest(host, game := of_people(20))
    for client in (host, guest):
        assert "other people's cards" in client.get(f"games/{game}/record").text
        assert "other people's cards" in client.connect(f"games/{game}/review").until("failure")["failure"]
    assert host.post(f"games/{game}/again", {"same_deal": True}).text == "The game is not finished."


def test_guests_keep_their_seats_through_a_restart_and_a_rematch():
    with server_thread(lan=True) as host:
        _tab, guest, _theirs = with_a_guest(host, game := of_people(len(played().moves) - 3))
    with server_thread(lan=True) as host:
        guest.host, guest.pages = host.host, host.pages
        tabs, rng = [host.table(game), guest.table(game)], random.Random(1)
        while (seat := on_disk(game).game().to_move) is not None:
            tabs[seat].tap("ping")
            tabs[seat].decide(rng)
        assert guest.get(f"games/{game}/record").status == 200
        following = host.post(f"games/{game}/again", {"same_deal": False}).json["game"]
        assert tabs[1].until("follow")["follow"] == following
        assert guest.table(following)["table"]["viewer"] == 1


def test_the_host_frees_a_seat_and_gives_it_to_a_bot(host):
    tab, guest, theirs = with_a_guest(host, game := of_people(2))
    tab.tap("seat", number=1, word="bot")
    assert "no seat" in theirs.until("failure")["failure"]
    assert "refusal" in theirs.tap("read", word="log")
    assert guest.get(f"games/{game}/record").status == 403
    assert on_disk(game).bots == [None, "medium"]
    assert "needs a person" in tab.tap("seat", number=0, word="bot")["refusal"]


def test_people_at_one_screen_get_a_curtain(host):
    tab = host.table(game := of_people(2))
    assert "table" not in tab.latest
    assert [tab.tap(do, word="known") for do in ("read", "draw", "hint", "undo")] == [{}] * 4
    assert tab.tap("lift")["table"]["viewer"] == 0
    before, sent = tab.at, tab.tap("draw")
    assert (sent["table"]["viewer"], sent["curtain"]["name"]) == (0, "Player 2")
    assert tab.tap("lift", at=before) == {}
    assert tab.tap("lift")["table"]["hand"] == list(on_disk(game).game().view(1).hand)
