"""One person's games, as the page plays them."""

import contextlib
import random
import re
import time

import pytest
from click.testing import CliRunner
from playing import at_step, at_turn, played
from serving import PATIENCE, ServerProcess, on_disk

from forest_shuffle.cli import main
from forest_shuffle.engine.core import Move
from forest_shuffle.play.opening import Opening
from forest_shuffle.storage.save_file import FileTakenError
from forest_shuffle.storage.settings import read_settings
from forest_shuffle.ui.web import searches
from forest_shuffle.ui.web.app import PAGE
from forest_shuffle.ui.web.shelf import game_path
from forest_shuffle.ui.web.starting import start_game


def test_a_whole_game_its_download_and_a_rematch(host):
    tab, rng = host.table(game := start_game(played(moves=0))), random.Random(1)
    while not tab.until_asked()["result"]:
        tab.decide(rng)
    saved = on_disk(game)
    assert [seat["score"] for seat in tab["table"]["seats"]] == saved.game().scores() == tab["result"]["course"][-1]
    assert host.get(f"games/{game}/record").json == saved.to_dict()
    swapped = on_disk(host.post(f"games/{game}/again", {"same_deal": True}).json["game"])
    assert (swapped.bots, swapped.start.to_record()) == (["greedy", None], saved.start.to_record())


def test_a_tap_on_a_table_that_has_changed_makes_no_move(host):
    game = start_game(at_step("second_draw"))
    first, second = host.table(game), host.table(game)
    before = first.at
    first.tap("draw")
    first.until_asked()
    moves = on_disk(game).moves
    assert first.tap("draw", at=before) == {}
    second.tap("draw")
    assert second["table"] == first["table"]
    assert on_disk(game).moves == moves
    first.tap("undo", at=before)
    first.tap("undo", at=before)
    assert on_disk(game).undos == 1


def test_a_second_draw_without_an_alternative_is_not_asked(host):
    tab = host.table(game := start_game(played(moves=2)))
    tab.tap("draw")
    assert any("The clearing is empty" in reply["choice"]["aside"] for reply in tab.replies if "choice" in reply)
    assert on_disk(game).moves[2:4] == [Move("draw")] * 2


def test_the_terminal_and_the_page_take_turns_at_one_file(host):
    tab = host.table(game := start_game(played(moves=2)))
    opening, deadline = Opening(resume=str(game_path(game))), time.monotonic() + PATIENCE
    with pytest.raises(FileTakenError):
        opening.open()
    tab.close()
    controller = None
    while not controller:
        assert time.monotonic() < deadline
        with contextlib.suppress(FileTakenError):
            controller = opening.open()
    with contextlib.closing(controller):
        controller.play(0, [Move("draw")])
        assert "open in another running game" in host.table(game)["failure"]
    assert host.table(game)["choice"]["step"] == "second_draw"


def test_the_choices_and_the_language_are_the_terminals_too(host):
    seats = [{"player": "hard"}, {"player": "person", "name": " <b>Оля</b> "}, {"player": "easy"}]
    game = host.post("games", {"seats": seats, "expansions": ["edge"]}).json["game"]
    host.post("language", {"code": "uk"})
    settings = read_settings()
    assert (settings.players, settings.expansions, settings.language) == (3, ("edge",), "uk")
    assert (on_disk(game).bots, on_disk(game).names[1]) == (["hard", None, "easy"], "<b>Оля</b>")
    assert host.get("words").json["words"]["deck"] == "Колода"


@pytest.mark.parametrize("spec", ["py:bot.py:Bot", "exec:true", "net:weights=w.npz", "bot.toml", "best:threads=999"])
def test_a_browser_cannot_name_a_file_or_a_program(host, spec):
    assert host.post("games", {"seats": [{"player": "person"}, {"player": spec}]}).status == 400
    added = host.post("uploads", {**played(moves=9).to_dict(), "bots": [None, spec]}).json
    assert on_disk(added["game"]).bots[1] in ("medium", "net", "best")
    assert "bots were replaced" in added["note"]


def test_an_upload_is_read_as_any_saved_game(host):
    saved = played(moves=30)
    saved.names[0] = "Оля"
    assert on_disk(host.post("uploads", saved.to_json().encode("utf-16")).json["game"]).to_dict() == saved.to_dict()
    assert "cut off" in host.post("uploads", saved.to_json()[:99].encode()).text
    assert "move 0 of the record" in host.post("uploads", {**saved.to_dict(), "moves": ["draw"]}).text
    (listed,) = host.get("games").json["games"]
    assert [seat["name"] for seat in listed["seats"]] == ["Оля", "Greedy"]


def test_a_hint_can_be_laid_out_and_marks_the_game_unless_it_is_refused(host, monkeypatch):
    tab = host.table(game := start_game(at_turn(played(), 0.95)))
    with monkeypatch.context() as patch:
        patch.setattr(searches, "COACH_SEARCHES", 0)
        assert "coach is busy" in tab.tap("hint")["refusal"]
    assert on_disk(game).hints == 0
    tab.tap("hint")
    lines = tab.until("advice")["advice"]["lines"]
    line = next(line for line in lines if line["first"]["do"] in ("plant", "place"))
    moves = tab.tap("propose", line=line["moves"])["choice"]["draft"]["moves"]
    assert moves == line["moves"][: len(moves)]
    assert on_disk(game).hints == 1


def test_a_review_steps_through_the_game_and_plays_on(host):
    tab = host.connect(f"games/{start_game(saved := played(moves=14))}/review").until("review")
    positions = [tab.tap("go", number=number)["position"] for number in range(tab["review"]["last"] + 1)]
    assert {position["table"]["viewer"] for position in positions} == {0}  # the bot's hand is still a secret
    assert positions[-1]["ending"] == "The game stands here."
    branch = on_disk(tab.tap("play_on")["follow"])
    assert (branch.moves, branch.undos) == (saved.moves, 1)


def test_the_page_uses_just_the_words_that_it_is_sent(host):
    scripts = "".join(path.read_text(encoding="utf-8") for path in PAGE.rglob("*.js"))
    assert set(re.findall(r"(?<![\w/])words\.(\w+)", scripts)) == set(host.get("words").json["words"])


def test_the_command_prints_its_address_first_and_names_a_port_that_is_taken():
    with contextlib.closing(ServerProcess()) as server:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=host\.\w{32}", server.address)
        result = CliRunner().invoke(main, ["web", "--no-open", f"--port={server.port}"])
    assert result.exit_code == 2
    assert f"cannot listen on port {server.port}" in result.stderr
