import threading
from datetime import datetime

import pytest
from coached import played_game, store_game
from playing import Mouse, at_turn, played, run_app

from forest_shuffle.play.controller import Controller
from forest_shuffle.play.history import level_results
from forest_shuffle.storage.past_games import games_folder, past_games
from forest_shuffle.storage.save_file import SaveFile
from forest_shuffle.storage.saves import read_saved_game
from forest_shuffle.storage.settings import read_settings, settings_file
from forest_shuffle.ui.terminal.board.spots import Hotspot
from forest_shuffle.ui.terminal.screens.curtain import Curtain
from forest_shuffle.ui.terminal.screens.dialogs import ListDialog
from forest_shuffle.ui.terminal.screens.game import GameScreen
from forest_shuffle.ui.terminal.screens.start import StartScreen

ODD_NAME = "[red]<b>"
pytestmark = pytest.mark.usefixtures("quick_coach")


def store(saved):
    file = SaveFile.new()
    file.write(saved)
    file.close()
    return file.path


def test_the_start_screen_seats_people_and_remembers():
    async def script(user):
        await user.press("right", "down", "right", "down", "tab", *ODD_NAME, "down", "left", "enter")
        await user.until(lambda: isinstance(user.app.screen, GameScreen))
        assert ODD_NAME in user.text

    saved = run_app(script).controller.saved
    assert (saved.names[0], saved.bots, saved.start.expansions) == (ODD_NAME, [None, "easy", "medium"], ("alpine",))
    assert (read_settings().players, read_settings().names[0]) == (3, ODD_NAME)


def test_a_past_game_is_continued_by_mouse():
    path = store(saved := at_turn(played(), 0.5))

    async def script(user):
        await user.until(lambda: user.app.screen.games)
        await user.command("continue")
        assert user.board.view == saved.game().view(0)
        await user.click(Hotspot("hand", card := user.board.view.hand[0], card.faces[0].side), button=3)
        assert all(face.name in user.text for face in card.faces)
        await user.command("close")
        await user.command("menu")
        await user.click_at(user.app.screen.query_one("OptionList"), 5, 9)
        await user.until(lambda: isinstance(user.app.screen, StartScreen))

    assert run_app(script, hands=Mouse).controller.file.path == path


def test_damaged_files_get_a_message_and_are_left_as_they_are():
    files = [settings_file(), games_folder() / "cut.json"]
    for file in files:
        file.parent.mkdir(parents=True)
        file.write_text("{")

    async def script(user):
        await user.until(lambda: "Damaged: cut.json" in user.text)
        for file, key in zip(files, ("c", "enter"), strict=True):
            assert any(file.name in note.message for note in user.app._notifications)
            await user.press(key)
        await user.until(lambda: isinstance(user.app.screen, GameScreen))

    run_app(script)
    assert [file.read_text() for file in files] == ["{", "{"]


def test_results_count_only_games_without_help():
    for hints, bots in [(0, [None, "easy"]), (0, ["easy", None]), (1, [None, "easy"]), (0, [None, "greedy"])]:
        saved = played()
        saved.hints, saved.bots = hints, bots
        store(saved)
    unplayed = dict.fromkeys(("beginner", "medium", "hard", "best"), (0, 0))
    assert level_results(list(past_games())) == {"easy": (1, 2), **unplayed}


def test_a_curtain_falls_between_people():
    saved = played(seed=3, moves=2)
    saved.bots, saved.names = [None, None], ["Anna", ODD_NAME]

    async def script(user):
        for seat, name in enumerate(saved.names):
            assert isinstance(user.app.screen, Curtain)
            assert name in user.text
            assert "Hand" not in user.text
            await user.press("enter")
            assert user.board.view.seat == seat
            await user.press("d", "d")

    run_app(script, saved)


def test_the_curtain_closes_what_the_last_person_left_open(monkeypatch):
    saved, may_answer, play = played(3, seed=3, moves=3), threading.Event(), Controller.play_bot_turn
    saved.bots = [None, "greedy", None]
    monkeypatch.setattr(Controller, "play_bot_turn", lambda controller: may_answer.wait() and play(controller))

    async def script(user):
        await user.press("enter", "d", "d", "l")
        assert "Player 1 drew" in user.text
        may_answer.set()
        await user.until(lambda: isinstance(user.app.screen, Curtain))
        await user.press("enter")
        assert isinstance(user.app.screen, GameScreen)
        assert "Player 1 drew 2 cards" in user.text

    run_app(script, saved)


def test_keys_are_answered_while_a_bot_thinks(monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(Controller, "play_bot_turn", lambda controller: may_answer.wait())

    async def script(user):
        await user.press("d", "d")
        assert "is thinking" in user.text
        await user.press("?", "enter")
        assert "third winter" in user.text
        await user.press("escape", "u")
        assert len(user.app.controller.saved.moves) == 2

    try:
        run_app(script, played(seed=3, moves=2))
    finally:
        may_answer.set()


def test_a_hint_is_laid_out_weighed_and_marked():
    async def script(user):
        await user.press("h")
        await user.until(lambda: user.app.screen.is_ready)
        best = user.app.screen._entries[0][1]
        await user.press("enter")
        assert user.board.own_line()[0] == best[0]
        await user.press("w")
        await user.until(lambda: user.app.screen.is_ready)
        assert "Your line" in user.text

    app = run_app(script, at_turn(played(), 0.4))
    assert read_saved_game(app.controller.file.path).hints == 2


def test_a_resize_is_survived_in_the_middle_of_a_play():
    async def script(user):
        await user.press("1", "s")
        draft = user.board.selection.draft.moves
        for size in [(200, 60), (10, 3), (1, 1), (80, 24)]:
            await user.pilot.resize_terminal(*size)
            await user.press("k", "escape")
        assert user.board.selection.draft.moves == draft
        assert "Confirm" in user.text.splitlines()[23]

    run_app(script, at_turn(played(), 0.6))


def test_no_color_is_honoured(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def script(user):
        styles = [part.style for strip in user.app.screen._compositor.render_strips() for part in strip]
        assert all(colour.is_default for style in styles for colour in (style.color, style.bgcolor))
        assert any(style.reverse for style in styles)  # the cursor
        await user.press("m")
        strips = user.app.screen._compositor.render_strips()
        assert "Hint" in "".join(part.text for strip in strips for part in strip if part.style.underline)

    run_app(script, at_turn(played(), 0.3))


def test_the_end_offers_the_same_deal_from_the_other_seat():
    saved = played()

    async def script(user):
        await user.press("s")
        await user.settle()

    again = run_app(script, saved).controller.saved
    assert (again.bots, again.to_dict()["deck"]) == (["greedy", None], saved.to_dict()["deck"])


def test_a_review_steps_through_the_game_and_plays_on():
    saved = played(seed=2, moves=60)
    saved.names[0], saved.started = ODD_NAME, datetime.now()
    path = store(saved)

    async def script(user):
        await user.until(lambda: user.app.screen.games)
        await user.press("r")
        await user.until(lambda: isinstance(user.app.screen, ListDialog))
        assert f"on average: {ODD_NAME}" in user.text
        await user.press("escape", "right", "right", "right", "left")
        play = user.app.screen.walk.game.review.judgements[2].play
        assert user.board.view == play.view
        assert f"{ODD_NAME}: chance of winning" in user.text
        await user.press("?")
        assert "Step from play to play" in user.text and "Draw from the deck" not in user.text
        await user.press("escape", "p")
        assert isinstance(user.app.screen, GameScreen)
        assert user.app.controller.saved.moves[: play.index] == saved.moves[: play.index]

    assert run_app(script).controller.file.path != path
    stored = read_saved_game(path)
    assert (stored.moves, stored.mean_loss[0] >= 0) == (saved.moves, True)


def test_up_and_down_pass_the_name_fields():
    async def script(user):
        stops = []
        for key in ["down"] * 4 + ["up"] * 2:
            await user.press(key)
            stops.append(user.app.focused.id)
        assert stops == ["boxes", "bot0", "bot1", "language", "bot1", "bot0"]

    run_app(script)


def test_d_draws_one_card_though_the_clearing_is_empty():
    async def script(user):
        assert not user.board.view.clearing
        await user.press("d")
        assert (len(user.board.view.hand), user.board.selection.step) == (7, "second_draw")

    run_app(script, played(seed=3, moves=2))


def test_an_empty_no_color_leaves_the_colours(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")

    async def script(user):
        assert not user.app.no_color

    run_app(script)


def test_the_coach_shows_habits_and_leads_to_puzzles():
    store_game(played_game("easy", "net"), [None, "net"], ODD_NAME)

    async def script(user):
        await user.press("h")
        await user.until(lambda: user.app.screen.pupil)
        assert f"{ODD_NAME}: Rating" in user.text and "What costs most" in user.text
        await user.press("p")
        assert "Puzzle 1" in user.text
        await user.press("h")
        await user.until(lambda: "Not solved" in user.text)
        await user.press("enter")
        await user.until(lambda: "Puzzle 2" in user.text)

    run_app(script)
