import json

import pytest
from games import SETUPS, after_random_moves, random_game, reference

from forest_shuffle import Game
from forest_shuffle.benchmarks import loops
from forest_shuffle.benchmarks.jobs import BenchPlan
from forest_shuffle.benchmarks.perft import Difference, check, divide, timing_depth
from forest_shuffle.benchmarks.positions import NAMES, halfway, load_position, playable_position, stored
from forest_shuffle.benchmarks.workloads import jobs_for


@pytest.mark.parametrize(("name", "row"), [("opening", 0), ("middle", 1), ("end", 2), ("five", 8)])
def test_stored_counts_are_the_reference_counts(name, row):
    expected = reference("perft.jsonl")[row]
    totals = [sum(counts) for counts in zip(*stored(name)["perft"].values(), strict=True)]
    depth = min(len(totals), len(expected["counts"]))
    assert load_position(name).to_record() == expected["record"]
    assert totals[:depth] == expected["counts"][:depth]


def test_positions_are_what_their_names_say():
    views = {name: load_position(name).view(0) for name in NAMES}
    assert views["opening"].forests == ((), ())
    assert views["end"].winters == 2
    assert views["payment"].payment.owed >= 2
    assert len(views["crowded"].forests[views["crowded"].to_move]) > 30
    assert (views["five"].players, views["five"].expansions) == (5, ("alpine", "edge"))


@pytest.mark.parametrize("name", NAMES)
def test_movegen_does_the_work_that_it_counts(name):
    game = load_position(name)
    moves = len(game.legal_moves())
    assert (loops.list_repeatedly(game, 3), loops.apply_repeatedly(game, 3)) == (3 * moves, 3 * moves)
    assert sum(divide(game, 3).values()) == game.perft(3)


def test_playouts_are_whole_games_like_those_played_from_python():
    moves, listed, points = loops.playouts(400, 1)
    games = [after_random_moves(10**4, seed=seed) for seed in range(100)]
    assert moves / 400 == pytest.approx(sum(len(game.to_record()["moves"]) for game in games) / 100, rel=0.03)
    assert points / 400 == pytest.approx(sum(sum(game.scores()) for game in games) / 100, rel=0.1)
    assert 9 < listed / moves < 13


def test_check_names_the_shallowest_difference():
    game, counts = load_position("opening"), stored("opening")["perft"]
    assert check(game, counts, 4).difference is None
    right = counts["draw"][2]
    counts["draw"][2] += 1
    counts["draw"][3] += 1
    assert check(game, counts, 4).difference == Difference(3, "draw", right + 1, right)
    assert check(game, {**counts, "use": [1] * 4}).difference == Difference(1, "use", 1, None)
    del counts["draw"]
    assert check(game, counts).difference == Difference(1, "draw", None, 1)


@pytest.mark.parametrize(("players", "expansions"), SETUPS[::5])
def test_halfway_is_the_start_of_a_turn(players, expansions):
    game = Game(players, expansions, 1)
    view = halfway(game, 1).view(0)
    assert view.step.kind == "turn"
    assert 0.3 < view.deck_size / game.view(0).deck_size <= 0.5


def test_a_finished_game_is_timed_at_its_middle(tmp_path):
    record = reference("games.jsonl")[0]["record"]
    (tmp_path / "game.json").write_text(json.dumps(record))
    name, game = playable_position(str(tmp_path / "game.json"))
    played = len(game.to_record()["moves"])
    assert name.endswith(f"game.json at {played}")
    assert 0 <= played - len(record["moves"]) // 2 < 20


def test_the_timing_depth_has_nodes_even_on_the_last_move():
    record = reference("games.jsonl")[0]["record"]
    game = Game.from_record({**record, "moves": record["moves"][:-1]})
    assert game.perft(timing_depth(game)) > 0
    assert timing_depth(load_position("opening")) == 7


def test_every_kind_of_step_gives_jobs_that_do_some_work():
    games = {game.view(0).step.kind: game.copy() for game in random_game(3, ("alpine", "edge")) if not game.is_over}
    jobs = jobs_for(["movegen", "search", "eval"], BenchPlan(positions=games))
    assert len(jobs) > 3 * len(games)
    assert all(job.run(1) > 0 for job in jobs)
