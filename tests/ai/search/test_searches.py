import threading

import pytest
from games import SETUPS, after_random_moves, played_by, random_game, staged, turn_view, with_other_secrets

from forest_shuffle import ForestShuffleError, Move, View, analyse, evaluate, make_bot
from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.ai.search.halving import HalvingSearch
from forest_shuffle.ai.search.judges import Judges
from forest_shuffle.ai.search.limits import Limits, threads_for
from forest_shuffle.engine.core import preview

ROLLOUTS = "ismcts:evaluator=rollout"
BOTS = ["random", "greedy", "net", "easy", "ismcts:iterations=30", f"{ROLLOUTS},iterations=60"]
FAMILY = [
    "ismcts:algorithm=tree,iterations=30",
    "ismcts:algorithm=tree,iterations=30,selection=ucb1,cutoff=0,observers=multiple",
    "ismcts:algorithm=pimc,iterations=30,worlds=3,threads=2",
    "ismcts:iterations=30,playout=uniform,cutoff=2",
    f"{ROLLOUTS},iterations=30,rave=50,playout=greedy",
    f"{ROLLOUTS},iterations=30,selection=puct",
    f"{ROLLOUTS},iterations=60,algorithm=halving",
    "ismcts:iterations=20,temperature=2",
]


@pytest.mark.parametrize(("players", "expansions"), SETUPS)
def test_the_bots_finish_every_kind_of_game(players, expansions):
    specs = ["ismcts:iterations=6", f"{ROLLOUTS},ms=0.3", "best:ms=0.3,threads=2", "easy", "random"]
    assert played_by(specs[:players], expansions).view(0).winters == 3


@pytest.mark.parametrize("spec", BOTS + FAMILY)
@pytest.mark.parametrize(("players", "expansions"), [(2, ()), (3, ("alpine", "edge"))])
def test_unseen_cards_change_no_move_and_no_evaluation(spec, players, expansions):
    for index, game in enumerate(random_game(players, expansions, seed=11)):
        if index % (23 if spec in BOTS else 61) == 0 and not game.is_over:
            view = game.view(game.to_move)
            others = [with_other_secrets(game, view.seat, index).view(view.seat), View.from_dict(view.to_dict())]
            for other in others:
                assert make_bot(spec, 5).choose(other) == make_bot(spec, 5).choose(view)
                assert evaluate(other) == evaluate(view)


@pytest.mark.parametrize("spec", ["ismcts:iterations=10,threads=2", f"{ROLLOUTS},iterations=20"])
def test_a_seed_repeats_a_game(spec):
    assert played_by([spec, "greedy"]).to_record() == played_by([spec, "greedy"]).to_record()


@pytest.mark.parametrize(
    ("strong", "weak"), [(f"{ROLLOUTS},iterations=100", "greedy"), ("net", f"{ROLLOUTS},iterations=50")]
)
def test_the_ladder_holds(strong, weak):
    for seed in range(2):
        first, second = played_by([strong, weak], seed=seed).scores()
        assert first > second


@pytest.mark.parametrize("spec", [f"{ROLLOUTS},iterations=1000000000", "best:ms=10000000,threads=2"])
def test_the_stop_flag_ends_a_search_with_a_legal_move(spec):
    bot, view = make_bot(spec, 1), turn_view()
    threading.Timer(0.05, bot.stop.set).start()
    assert bot.choose(view) in view.legal_moves()
    assert bot.choose(view) in view.legal_moves()


@pytest.mark.parametrize(("memory", "threads"), [(1, 8), (64, 40), (4096, 1024)])
def test_memory_limits_the_threads(memory, threads):
    assert threads_for({"threads": 1024, "memory": memory}) == threads


def test_threads_that_the_system_refuses_get_a_message(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(ForestShuffleError, match="cannot start 3 threads"):
        make_bot("best:iterations=50,threads=3").choose(turn_view())


def test_a_plan_is_dropped_when_the_table_is_another():
    bot = make_bot("net")
    for moves in range(40, 200, 7):
        game = after_random_moves(moves, seed=moves)
        assert bot.choose(game.view(game.to_move)) == make_bot("net").choose(game.view(game.to_move))


def test_analysis_gives_whole_plays_best_first():
    view = turn_view()
    lines = analyse(view, "ismcts:iterations=300,win_points=0", seed=1)
    assert len({line.moves for line in lines}) == 5
    assert [line.lead for line in lines] == sorted((line.lead for line in lines), reverse=True)
    assert [line.uncertainty > 0 for line in lines] == [False, True, True, True, True]
    assert all(0 <= line.win_probability <= 1 and preview(view, line.moves).payment is None for line in lines)


def test_more_iterations_shrink_the_uncertainty():
    view = turn_view()
    few, many = (analyse(view, f"ismcts:iterations={n},horizon=1", lines=2, seed=1)[1] for n in (50, 2000))
    assert many.uncertainty < few.uncertainty / 2


def test_an_included_line_is_finished_and_returned():
    view, start = staged([1, 70, 71, 72, 73, 74], ["keep", "keep"]).view(0), Move("plant 1")
    lines = analyse(view, "ismcts:iterations=40", lines=0, include=[[str(start)], ["draw"]], seed=1)
    assert sorted(line.moves[0].kind for line in lines) == ["draw", "plant"]
    assert next(line for line in lines if line.moves[0] == start).moves[1].kind == "pay"
    with pytest.raises(ForestShuffleError, match="illegal"):
        analyse(view, "net", include=[["keep"]])


def test_a_bot_that_only_chooses_cannot_analyse():
    with pytest.raises(ForestShuffleError, match="cannot analyse"):
        analyse(turn_view(), "greedy")


@pytest.mark.parametrize("spec", FAMILY)
def test_every_algorithm_plays_and_analyses(spec):
    assert played_by([spec.replace("iterations=30", "iterations=4"), "easy", "random"], ("edge",)).is_over
    view = turn_view()
    lines = analyse(view, spec, lines=2, include=[[last := view.legal_moves()[-1]]], seed=1)
    assert last in [line.moves[0] for line in lines]
    assert lines[0].uncertainty == 0 < lines[1].uncertainty
    assert all(line.visits > 0 and preview(view, line.moves).payment is None for line in lines)


def test_a_temperature_picks_by_a_softmax_of_the_merits():
    view = turn_view()
    picks = {
        warmth: [make_bot(f"net:temperature={warmth}", n).choose(view) for n in range(40)] for warmth in (1e-4, 50)
    }
    assert set(picks[1e-4]) == {make_bot("net").choose(view)}
    assert len(set(picks[50])) > 1


def test_more_time_widens_the_list_of_lines():
    view, lines = turn_view(), []
    for iterations in (20, 1000):
        (bot := make_bot(f"best:iterations={iterations},horizon=1,window=99", 1)).choose(view)
        lines.append(bot.last_search.nodes)
    assert lines[0] == 14 < lines[1]


@pytest.mark.parametrize("may_stop", [True, False])
def test_a_search_that_may_stop_does_so_once_the_choice_is_clear(may_stop):
    def is_clear(view):
        lines = analyse(view, "net", lines=2)
        return view.step.kind == "turn" and len(lines) == 2 and lines[0].lead > lines[1].lead + 6

    view = next(filter(is_clear, (game.view(game.to_move) for game in random_game(seed=3))))
    settings = parse_spec("best:iterations=320,candidates=4,window=99").settings
    limits = Limits.of(settings, threading.Event())
    search = HalvingSearch(view, Judges(settings), settings, limits, 1)
    search.run(limits, may_stop)
    assert 0 < search.effort.iterations <= 160 if may_stop else search.effort.iterations == 320


SPY = """
from forest_shuffle import Evaluation, View

class Spy:
    def evaluate(self, view):
        assert View.from_dict(view.to_dict()) == view
        return Evaluation(view.scores(), [0.5, 0.5])

class Short:
    def evaluate(self, view):
        return Evaluation([1], [float("nan")])

class Broken:
    def evaluate(self, view):
        raise KeyError("oops")
"""


def test_a_users_evaluator_gets_sound_views(tmp_path):
    (file := tmp_path / "spy.py").write_text(SPY)
    view = turn_view()
    best = analyse(view, f"ismcts:iterations=4,win_points=0,evaluator=py:{file}:Spy", seed=1)[0]
    assert best.moves[0] in view.legal_moves()
    assert best.win_probability == 0.5


@pytest.mark.parametrize(("name", "cause"), [("Short", "must return an Evaluation"), ("Broken", "oops")])
def test_a_users_evaluator_that_fails_is_named(tmp_path, name, cause):
    (file := tmp_path / "spy.py").write_text(SPY)
    with pytest.raises(ForestShuffleError, match=cause):
        make_bot(f"ismcts:evaluator=py:{file}:{name}").choose(turn_view())


def test_easy_lays_few_saplings():
    moves = [move for seed in range(10) for move in played_by(["easy", "easy"], seed=seed).to_record()["moves"]]
    assert sum(move.startswith("sapling") for move in moves) < 0.4 * sum(move.startswith("plant") for move in moves)
