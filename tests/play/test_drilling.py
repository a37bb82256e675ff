"""Drills, puzzles and the opponent that follows a person's results."""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner
from coached import played_game, store_game

from forest_shuffle import Move
from forest_shuffle.cli import main
from forest_shuffle.coach.drills import due, mark_after, puzzles
from forest_shuffle.coach.hints import COMPARISON_BUDGET, hint, play_of
from forest_shuffle.play.controller import Controller
from forest_shuffle.play.drilling import Drilling
from forest_shuffle.play.new_games import new_game, rematch
from forest_shuffle.play.pupil import pupil_named
from forest_shuffle.play.seats import chosen_rating
from forest_shuffle.storage.drill_log import Mark, drill_file, read_drill_log
from forest_shuffle.storage.files import FileError

NOW = datetime(2027, 1, 1).astimezone()
pytestmark = pytest.mark.usefixtures("quick_coach")


def test_there_are_a_hundred_puzzles_from_easy_to_hard():
    stars = [it.stars for it in puzzles()]
    assert (len({it.key for it in puzzles()}), sorted(stars), {*stars}) == (100, stars, {1, 2, 3, 4, 5})


@pytest.mark.slow
def test_another_search_finds_the_puzzles_answers():
    for it in puzzles():  # most need no long one
        hints = (hint(it.view, f"best:iterations={n},threads=1") for n in (500, 4000))
        assert any(play_of(found.lines[0].moves) == play_of(it.answer) for found in hints), it.number


def test_a_drill_shows_no_card_of_its_sampled_world_and_a_failure_comes_back(monkeypatch):
    monkeypatch.setitem(COMPARISON_BUDGET, "iterations", 400)
    drilling = Drilling(sorted(puzzles(), key=lambda it: Move("draw") not in it.view.legal_moves()))
    first = drilling.drill
    drilling.play([Move("draw")])
    assert drilling.is_answered and drilling.sight().view == first.view
    verdict = drilling.verdict()
    assert not verdict.passed and verdict.entries[1].moves == first.answer
    drilling.go_on()
    for move in (second := drilling.drill).answer:
        if not drilling.is_answered and move in drilling.sight().view.legal_moves():
            drilling.play([move])
    assert drilling.verdict().passed
    later = datetime.now().astimezone() + timedelta(hours=1)
    waiting = due(puzzles(), read_drill_log(), later)
    assert (waiting[0], second in waiting, len(waiting)) == (first, False, 99)


def test_a_failure_takes_three_passes_ever_further_apart():
    marks = [mark_after(None, False, NOW)]
    for _ in range(3):
        marks.append(mark_after(marks[-1], True, NOW))
    assert [it.due and (it.due - NOW).total_seconds() / 60 for it in marks] == [10, 1440, 5760, None]


def test_the_stored_log_opens_and_a_damaged_one_is_left_alone():
    drill_file().parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "samples/drills-1.json", drill_file())
    assert read_drill_log()["0123456789abcdef"] == Mark(1, datetime.fromisoformat("2027-01-01T12:00:00+00:00"))
    drill_file().write_text('{"format": 1, "drills": [1]}')
    with pytest.raises(FileError, match="is damaged"):
        Drilling(puzzles())


def test_each_person_has_their_own_habits_and_drills():
    store_game(played_game("easy", "net"), [None, "net"], "Anna")
    store_game(played_game("net", "net"), [None, "net"], "Ben")
    anna, ben = pupil_named("anna"), pupil_named()
    assert (anna.name, ben.name, ben.names) == ("Anna", "Ben", ["Ben", "Anna"])
    assert len(anna.drills) > len(ben.drills)
    told = json.loads(CliRunner().invoke(main, ["habits", "--name", "Anna", "--json"]).stdout)
    assert told["rating_low"] < told["rating"] == anna.habits.rating.rating < told["rating_high"]
    assert "What costs most" in CliRunner().invoke(main, ["habits", "--name", "Anna"]).stdout
    assert "Nobody called Cleo" in CliRunner().invoke(main, ["habits", "--name", "Cleo"]).stderr
    shown = CliRunner().invoke(main, ["drill", "--name", "Anna"], input="a\n").stdout
    assert shown.index("find a better play") < shown.index("Not solved") < shown.index("The best line")


def test_answering_one_every_time_works_through_puzzles():
    result = CliRunner().invoke(main, ["drill", "--puzzles"], input="1\n" * 30)
    assert (result.exit_code, len(read_drill_log()) > 2) == (0, True)


def test_the_adaptive_rival_follows_results_and_stays_the_same_within_a_game():
    def rival(saved):
        Controller(saved).close()
        return chosen_rating(saved.bots[1])

    saved = new_game(2, ())
    saved.bots[1] = "adaptive"
    assert rival(saved) == 1000
    store_game(played_game("net", "random"), [None, "medium"])
    assert rival(saved) == 1000 < (raised := rival(rematch(saved)))
    store_game(played_game("random", "net"), [None, "adaptive:rating=1100"])
    assert rival(rematch(saved)) < raised
