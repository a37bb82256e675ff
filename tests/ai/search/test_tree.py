"""The tree searches, node by node."""

import random

import pytest
from games import turn_view
from scipy.stats import ks_2samp

from forest_shuffle import make_bot
from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.ai.search.core import SearchTree, find_lines
from forest_shuffle.ai.search.judges import Judges
from forest_shuffle.engine.core import distinct_moves


def grown(view, iterations, keys="", slots=8192, worlds=0, seed=1, start=()):
    settings = parse_spec(f"ismcts:evaluator=rollout,{keys}").settings
    tree = SearchTree(view, Judges(settings).playouts(seed)[0], slots, settings, worlds, seed)
    tree.grow(iterations, start)
    return tree


def played_out(view, choose, games):
    leads = []
    for seed in range(games):
        game = view.sample(seed)
        game.apply("draw")
        while not game.is_over:
            game.apply(choose(game))
        leads.append(game.scores()[view.seat] - game.scores()[1 - view.seat])
    return leads


@pytest.mark.parametrize(("keys", "games"), [("", 1500), ("rave=10", 500), ("playout=greedy", 200)])
def test_a_playout_is_spread_as_whole_games_of_its_policy_are(keys, games):
    """A move's first visit is a plain playout."""
    view, rng, greedy = turn_view(after=250), random.Random(1), make_bot("greedy", 1)

    def choose(game):
        return greedy.choose(game.view(game.to_move)) if "greedy" in keys else rng.choice(game.legal_moves())

    trees = (grown(view, 1, keys, 256, seed=seed, start=["draw"]) for seed in range(games))
    rolled = [tree.own_branches([])[0].lead for tree in trees]
    assert ks_2samp(played_out(view, choose, games), rolled).pvalue > 1e-3


def test_the_tree_tries_each_distinct_move_and_counts_every_iteration():
    tree = grown(view := turn_view(), 500)
    branches = tree.own_branches([])
    assert {it.move for it in branches} == set(distinct_moves(view))
    assert (sum(it.visits for it in branches), tree.nodes) == (500, 500)


def test_a_full_store_stops_growing_and_the_search_goes_on():
    tree = grown(turn_view(), 2000, slots=300)
    assert (tree.nodes, sum(it.visits for it in tree.own_branches([]))) == (200, 2000)


@pytest.mark.parametrize("keys", ["rave=20", "selection=puct"])
def test_so_does_one_that_fills_with_nodes_not_yet_visited(keys):
    assert grown(turn_view(), 300, keys, slots=64).nodes == 43


def replies(tree, move):
    [branch] = (it for it in tree.all_branches([]) if it.move == move)
    return branch, tree.all_branches([branch.edge])


def saplings(view):
    return [move for move in distinct_moves(view) if move.kind == "sapling"]


def test_a_rivals_move_is_available_only_in_some_worlds():
    view = turn_view()
    tree = grown(view, 1500, start=saplings(view)[:1])
    parent, found = replies(tree, tree.all_branches([])[0].move)
    assert {it.seat for it in found} == {1 - view.seat}
    assert all(it.visits <= it.available < parent.visits for it in found)
    assert min(it.available for it in found) < parent.visits / 4 < max(it.available for it in found)


def test_in_one_determinisation_every_move_is_always_available():
    view = turn_view()
    tree = grown(view, 1500, worlds=1, start=saplings(view)[:1])
    parent, found = replies(tree, tree.all_branches([])[0].move)
    assert min(it.available for it in found) >= parent.visits - 1 - len(found)


@pytest.mark.parametrize(("observers", "replies_seen"), [("single", 39), ("multiple", 78)])
def test_only_a_single_observer_lets_a_rival_tell_saplings_apart(observers, replies_seen):
    view = turn_view()
    tree = grown(view, 40, f"observers={observers}", start=saplings(view)[:1])
    tree.grow(40, saplings(view)[1:2])
    assert sum(it.visits for it in replies(tree, tree.all_branches([])[0].move)[1]) == replies_seen


def test_priors_steer_the_visits():
    view = turn_view()
    branches = grown(view, 200, "selection=puct,cutoff=0").own_branches([])
    assert len(branches) < len(distinct_moves(view))
    assert max(branches, key=lambda it: it.visits).expected > max(it.expected for it in branches) - 2


@pytest.mark.parametrize("seed", range(3))
def test_with_priors_a_seldom_tried_move_gains_nothing_from_its_worlds_luck(seed):
    view = turn_view()
    seldom, often = distinct_moves(view)[:2]
    tree = grown(view, 1, "selection=puct", seed=seed, start=[seldom])
    tree.grow(1000, [often])
    surprises = {it.move: it.lead - it.expected for it in tree.own_branches([])}
    assert surprises[seldom] == pytest.approx(surprises[often], abs=0.5)


def test_a_first_move_starts_from_the_merit_of_its_whole_line():
    view = turn_view(after=60)
    scorer = Judges(parse_spec("ismcts:algorithm=tree").settings).scorers[0]
    plays = [it for it in distinct_moves(view) if it.kind == "plant"]
    lines = [line for it in plays if len((line := find_lines(scorer, view, [it], 32)[0]).moves) == 2]
    assert lines
    for line in lines:
        tree = grown(view, 1, "selection=puct", start=line.moves[:1])
        assert tree.own_branches([])[0].expected == pytest.approx(line.merit, abs=0.01)


def test_rave_learns_of_moves_that_it_has_not_tried():
    assert grown(turn_view(), 5, "rave=100").nodes > 5 == grown(turn_view(), 5).nodes
