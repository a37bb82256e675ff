"""The score pad, through the messages that its page sends."""

import pytest
from serving import Client, on_disk, server_thread
from worded import EXAMPLE, TESTS

from forest_shuffle.play.pad.pad import Pad
from forest_shuffle.text.tables import score_table, table_view

ROE_DEER = "player Anna\nBirch: left Roe Deer (Linden), right Lynx, top Tawny Owl\nBirch: right Fox, left hare x3\n"


def opened(client, name):
    return client.connect(f"pads/{name}").until("pad", "failure")


def pad_of(host, text=None):
    name = host.post("pads", {}).json["pad"]
    assert text is None or host.post(f"pads/{name}/text", {"text": text}).status == 200
    return name, opened(host, name)


def put(tab, *species):
    """Each at the spot that the pad has moved on to."""
    for word in species:
        seat, tree, side = (tab["pad"]["spot"][it] for it in ("seat", "tree", "side"))
        assert "refusal" not in tab.tap("put", seat=seat, number=tree, side=side, word=word)


def scores(tab):
    return [player["score"] for player in tab["pad"]["players"]]


def test_the_score_follows_each_tap_and_each_can_be_undone(host):
    name, tab = pad_of(host)
    seen = [scores(tab)[0]]
    for species in ("Beech", "Chaffinch", "European Hare", "European Hare"):
        put(tab, species)
        seen.append(scores(tab)[0])
    assert seen == ["0", "0", "5", "6", "9"]
    assert score_table(host.get(f"pads/{name}/text").text, "").players[0].score == 9
    tab.close()
    tab = opened(host, name)
    while tab["pad"]["can_undo"]:
        assert scores(tab)[0] == seen.pop()
        tab.tap("undo")
    assert (seen, tab["pad"]["players"][0]["plots"]) == (["0"], [])


def test_only_what_fits_and_is_left_is_offered(host):
    _name, tab = pad_of(host, "expansions none\nplayer Anna\nOak x7\nplayer Ben\nBirch: left Wolf\nBirch: left Wolf")
    assert "Oak" not in tab["pad"]["offers"] and {"Beech", "Sapling"} <= {*tab["pad"]["offers"]}
    left, right = (tab.tap("focus", number=0, side=side)["pad"]["offers"] for side in ("left", "right"))
    assert "Wolf" in {*right} - {*left} and not {"Chaffinch", "Steinbock", "Beech"} & {*right}
    assert "refusal" in tab.tap("put", number=0, side="left", word="Wolf")


def test_a_count_of_symbols_settles_the_score_once(host):
    _name, tab = pad_of(host, ROE_DEER)
    [question] = tab["pad"]["players"][0]["questions"]
    assert (scores(tab), question["text"]) == (["35–41"], "How many Linden symbols are in your forest?")
    tab.tap("answer", word=question["key"], number=1)
    put(tab, "Linden")
    assert (scores(tab), tab["pad"]["players"][0]["questions"]) == (["44"], [])


def test_a_guest_enters_their_own_forest_and_sees_no_hand(host):
    name, tab = pad_of(host, EXAMPLE)
    guest = Client(tab["pad"]["invitation"]["address"].partition("#")[0], host.pages)
    theirs = opened(guest, name)
    assert "refusal" in theirs.tap("cave", seat=1, number=5)
    theirs.tap("sit", seat=1)
    theirs.tap("cave", seat=1, number=5)
    for do in ("cave", "add_player", "hint", "cards", "play_on"):
        assert "refusal" in theirs.tap(do, seat=0, number=1)
    tab.tap("cave", seat=0, number=4)
    theirs.tap("undo")
    tab.tap("focus")
    assert scores(tab) == scores(theirs) == ["17", "8"]
    assert theirs["pad"]["hands"] is None and guest.get(f"pads/{name}/text").status == 403
    assert "failure" in opened(guest, pad_of(host)[0]).latest


@pytest.mark.usefixtures("quick_coach")
def test_advice_is_followed_by_what_was_played_and_asked_again(host):
    name, tab = pad_of(host, EXAMPLE)
    for _turn in range(3):
        before = table_view(host.get(f"pads/{name}/text").text, "").view
        tab.latest.pop("advice", None)
        "advice" in tab.tap("hint") or tab.until("advice")
        assert "refusal" not in tab.tap("played", line=tab["advice"]["lines"][0]["moves"])
        while note := tab["pad"]["hands"]["note"]:
            card = tab.tap("cards")["free_cards"][-1]
            assert "refusal" not in tab.tap("move", card=card, line=["deck", "hand" if "drew" in note else "clearing"])
        assert table_view(host.get(f"pads/{name}/text").text, "").view != before
    game = on_disk(tab.tap("play_on")["follow"]).start
    assert game.scores() == [*map(int, scores(tab))]


def test_tables_are_among_the_past_games_after_a_restart():
    with server_thread() as host:
        name, _tab = pad_of(host, EXAMPLE)
        assert "Did you mean Beech" in host.post(f"pads/{name}/text", {"text": "player A\nBeach: Jay"}).text
    with server_thread() as host:
        assert name in host.get("games").text
        assert scores(opened(host, name)) == ["16", "8"]


def test_the_stored_pad_opens_whole():
    pad = Pad(path := TESTS / "samples" / "pad.txt")
    assert pad.table.stored_text() == path.read_text(encoding="utf-8")
    assert [it.score for it in pad.counted()[1].players] == [40, 5]
