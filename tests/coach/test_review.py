import json
import shutil
import statistics
import threading
from pathlib import Path

import pytest
from coached import QUICK, played_game, played_record
from games import with_other_secrets

from forest_shuffle import Game
from forest_shuffle.coach.course import course
from forest_shuffle.coach.grades import grade_of
from forest_shuffle.coach.margins import luck_course
from forest_shuffle.coach.plays import plays_of
from forest_shuffle.coach.review import REVIEW_BUDGET, review, store_review
from forest_shuffle.storage.reviews import review_file
from forest_shuffle.storage.saves import read_saved_game, saved_game_from

SAMPLES = Path(__file__).parents[1] / "samples"


def assert_random_seat_is_blamed(specs, bot, **options):
    result, seat = review(played_game(*specs, **options), bot), specs.index("random")
    assert sum(judgement.play.seat == seat for judgement in result.mistakes[:10]) >= 8
    others = [loss for other, loss in enumerate(result.mean_loss) if other != seat]
    assert result.mean_loss[seat] > 2 * max(others)


def test_the_worst_mistakes_are_the_random_seats():
    assert_random_seat_is_blamed(("net", "random"), QUICK)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("specs", "expansions"), [(("random", "best:iterations=300"), ()), (("net", "random", "net"), ("alpine", "edge"))]
)
def test_the_worst_mistakes_are_the_random_seats_at_full_depth(specs, expansions):
    assert_random_seat_is_blamed(specs, "best", expansions=expansions, seed=2)


def test_mistakes_are_sorted_and_stand_out_from_the_noise():
    result = review(played_game("random", "random", moves=80), QUICK)
    losses = [judgement.loss for judgement in result.mistakes]
    assert len(losses) > 3 and losses == sorted(losses, reverse=True)
    for judgement in result.judgements:
        assert judgement.own.moves[: len(judgement.play.moves)] == judgement.play.moves
        assert (judgement in result.mistakes) == (judgement.loss >= 2 and judgement.loss > 3 * judgement.uncertainty)


def test_a_judgement_depends_on_nothing_that_the_player_has_not_seen():
    saved = played_game("greedy", "random", moves=60)
    other = saved_game_from(with_other_secrets(saved.game(), 1, seed=1).to_record())
    assert other.game().view(0) != saved.game().view(0)
    assert review(other, QUICK, seats=[1]) == review(saved, QUICK, seats=[1])


def test_a_judgement_is_the_same_whatever_else_is_judged_and_on_any_number_of_threads():
    saved = played_game("greedy", "random", moves=60)
    whole, one = review(saved, "best:iterations=60,threads=3"), review(saved, QUICK, seats=[1])
    assert one.judgements == tuple(judgement for judgement in whole.judgements if judgement.play.seat == 1)
    assert one.mean_loss == [None, whole.mean_loss[1]]
    assert one.mean_loss[1] == pytest.approx(sum(judgement.loss for judgement in one.judgements) / one.turns[1])


def test_progress_counts_every_play():
    saved, calls = played_game("random", "random", moves=30), []
    review(saved, QUICK, progress=lambda done, total: calls.append((len(done), total)))
    total = len(plays_of(saved))
    assert calls == [(done, total) for done in range(total + 1)]


def test_a_stopped_review_keeps_its_judgements_and_stores_no_figure(tmp_path):
    stop, path = threading.Event(), tmp_path / "game.json"
    path.write_text(
        json.dumps({**played_record("random", "random"), "bots": [None, "random"], "started": "2025-01-01"})
    )
    result = review(read_saved_game(path), QUICK, progress=lambda done, total: len(done) == 3 and stop.set(), stop=stop)
    assert (len(result.judgements), result.is_complete, result.mean_loss) == (3, False, [None, None])
    assert not store_review(path, result)


def test_a_game_without_moves():
    result = review(saved_game_from(Game(seed=1).to_record()), QUICK)
    assert (result.mistakes, result.mean_loss, len(result.course)) == ([], [None, None], 1)


def test_the_course_runs_from_an_open_game_to_its_result():
    saved = played_game("random", "net", "random")
    moments = course(saved)
    assert all(sum(moment.win_probabilities) == pytest.approx(1, abs=1e-4) for moment in moments)
    assert max(moments[0].win_probabilities) < 0.6
    assert (moments[-1].win_probabilities, list(moments[-1].scores)) == ((0, 1, 0), saved.game().scores())
    assert all(moments[play.turn - 1].index <= play.index < moments[play.turn].index for play in plays_of(saved)[3:])


def test_grades_go_by_the_loss_as_it_is_shown():
    assert [*map(grade_of, (2, 4.94, 4.96, 9.9, 10))] == ["inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"]


def test_luck_is_told_only_once_the_game_is_over():
    assert luck_course(played_game("net", "easy", moves=60), None) == ()
    saved = played_game("net", "easy")
    result = review(saved, QUICK)
    assert len(result.luck) == len(saved.moves) + 1
    assert result.margin(1, len(saved.moves)) == (-result.losses(1), result.losses(0), result.luck[-1][1])


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["beginner", "net"])
def test_luck_averages_zero_for_a_weak_player_as_for_a_strong_one(bot):
    luck = [luck_course(played_game(bot, "medium", seed=seed), None)[-1][0] for seed in range(300)]
    assert abs(statistics.fmean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5


def searches_of(saved, **options):
    """The review, and how many plays it had to judge."""
    calls = []
    result = review(saved, progress=lambda done, total: calls.append(total), **options)
    return result, max(len(calls) - 1, 0)


def test_a_review_is_stored_and_only_what_is_missing_is_judged(monkeypatch):
    monkeypatch.setitem(REVIEW_BUDGET, "iterations", 16)
    saved = played_game("random", "random", moves=40)
    (one, first), (whole, second) = searches_of(saved, seats=[0]), searches_of(saved)
    assert (first, second) == (len(one.judgements), len(whole.judgements) - first)
    saved.names[0] = "renamed"
    assert searches_of(saved) == (whole, 0)
    stored = json.loads(review_file(saved).read_text())
    stored["plays"][0]["best"]["moves"], stored["plays"][1]["own"]["lead"] = ["cave 1"], float("nan")
    review_file(saved).write_text(json.dumps(stored))
    assert searches_of(saved) == (whole, 2)
    review_file(saved).write_text('{"format": 2}')
    assert (searches_of(saved)[0], review_file(saved).read_text()) == (whole, '{"format": 2}')


def test_the_stored_review_opens():
    saved = read_saved_game(SAMPLES / "saved-game.json")
    review_file(saved).parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "review-1.json", review_file(saved))
    result, searches = searches_of(saved)
    stored = json.loads((SAMPLES / "review-1.json").read_text())["plays"]
    assert (searches, [it.best.lead for it in result.judgements]) == (0, [it["best"]["lead"] for it in stored])
