"""What the search learns from playing lines on in sampled worlds."""

import math
import statistics

import pytest
from games import random_game

from forest_shuffle import Game, analyse, evaluate, make_bot
from forest_shuffle.ai.evaluation.core import Evaluator, NetEvaluator
from forest_shuffle.ai.evaluation.networks import network_for
from forest_shuffle.ai.search.core import Estimates, MoveScorer, Rollout, Trials, find_lines
from forest_shuffle.engine.core import preview


def well_played(seed):
    game, bots = Game(seed=seed), [make_bot("net"), make_bot("net")]
    while not game.is_over:
        yield (view := game.view(game.to_move))
        game.apply(bots[view.seat].choose(view))


def own_lead(scores, seat):
    return scores[seat] - scores[1 - seat]


def a_round_on(view, line, seed):
    """What the seat expects at its last choice of its next turn, worked out with whole games and `net`."""
    game, rival_has_moved, lead = view.sample(seed), False, None
    for move in line:
        game.apply(move)
    while not (game.to_move != view.seat and lead is not None):
        rival_has_moved |= game.to_move != view.seat
        [best] = analyse(game.view(game.to_move), "net", lines=1)
        lead = best.lead if rival_has_moved and game.to_move == view.seat else lead
        game.apply(best.moves[0])
    return lead


@pytest.fixture(scope="module")
def view():
    return next(view for view in well_played(3) if view.deck_size < 90 and view.step.kind == "turn")


def searched_leads(view, worlds, searches):
    spec = f"ismcts:iterations={worlds},horizon=1,trust=0"
    return [analyse(view, spec, lines=0, include=["draw"], seed=seed)[0].lead for seed in range(searches)]


def test_taking_luck_off_leaves_the_mean_and_less_noise(view):
    plain, searched = [a_round_on(view, ["draw"], seed) for seed in range(600)], searched_leads(view, 1, 600)
    error = math.hypot(statistics.stdev(plain), statistics.stdev(searched)) / math.sqrt(600)
    assert statistics.mean(searched) == pytest.approx(statistics.mean(plain), abs=3.5 * error)
    assert statistics.stdev(searched) < statistics.stdev(plain)


def test_long_searches_fall_into_no_habits_of_their_own(view):
    """Their results should scatter about as sampling alone makes them."""
    sampling = statistics.stdev(searched_leads(view, 1, 300)) / math.sqrt(1000)
    assert statistics.stdev(searched_leads(view, 1000, 12)) < 2.2 * sampling


def tried(view, evaluator, worlds):
    scorer = MoveScorer(evaluator, 0)
    lines = find_lines(scorer, view, (), 6)[:4]
    trials = Trials(view, Rollout(scorer), lines, 1, math.inf, seed=1)
    trials.run(range(len(lines)), worlds)
    return Estimates(lines, range(len(lines)), [trials], 0)


def test_a_round_is_split_into_the_rivals_doing_and_the_seats_own(view):
    """To an evaluator that sees only the scores, rivals' turns lose points and the seat's own gain them."""
    estimates = tried(view, Evaluator(), 50)
    for line in range(4):
        events, choices = estimates.changes(line)
        assert events < -1 and choices > 1


def test_the_seats_own_choices_hold_far_less_luck_than_the_rest_of_a_round():
    views = [view for view in well_played(3) if view.step.kind == "turn" and len(view.hand) > 3][:40]
    scatters = [tried(view, NetEvaluator(network_for(None)), 30).scatters(0, 1) for view in views]
    events, choices = map(sum, zip(*scatters, strict=True))
    assert choices < events / 2


def last_card_views():
    for seed in range(500):
        views = (game.view(game.to_move) for game in random_game(2, (), seed=seed) if not game.is_over)
        yield from (view for view in views if view.deck_size == 1 and view.step.kind == "turn")


def test_drawing_the_last_winter_is_judged_exactly():
    view = next(view for view in last_card_views() if len(view.hand) < 10)
    lead = own_lead(view.scores(), view.seat)
    for spec in ("net", "ismcts:iterations=3"):
        [line] = analyse(view, spec, lines=0, include=["draw"])
        assert (line.lead, line.win_probability) == (lead, (lead > 0) + (lead == 0) / 2)


def test_without_worlds_a_line_is_worth_the_networks_opinion():
    view = next(view for view in well_played(1) if view.deck_size < 100 and view.step.kind == "second_draw")
    [line] = analyse(view, "net", lines=0, include=["draw"])
    assert line.lead == pytest.approx(own_lead(evaluate(preview(view, line.moves)).scores, view.seat))


def test_without_worlds_the_uncertainty_is_about_the_networks_error():
    """The error has a long tail, so it takes positions from several games."""
    views = [view for seed in range(20) for view in well_played(seed) if view.step.kind in ("turn", "second_draw")]
    excess, stated = [], set()
    for view in views[::50]:
        first, *others = lines = analyse(view, "net")
        spec, starts = f"best:iterations={40 * len(lines)},horizon=3,trust=0", [line.moves for line in lines]
        found = {line.moves: line for line in analyse(view, spec, lines=0, include=starts, seed=1)}
        for line in others:
            one, other = found[first.moves], found[line.moves]
            noise = max(one.uncertainty, other.uncertainty)
            excess.append((first.lead - line.lead - one.lead + other.lead) ** 2 - noise**2)
            stated.add(line.uncertainty)
    [uncertainty] = stated
    assert math.sqrt(statistics.mean(excess)) == pytest.approx(uncertainty, rel=0.35)


def test_a_round_that_few_worlds_have_reached_is_shrunk_even_if_they_all_ended_in_it():
    scorer = MoveScorer(NetEvaluator(network_for(None)), 0)
    views = [it for it in well_played(1) if it.step.kind == "turn" and it.deck_size < 30]
    assert views
    for view in views:
        lines = find_lines(scorer, view, (), 4)[:1]
        trials = Trials(view, Rollout(scorer), lines, 0, 1, 1)
        for _ in range(20):
            trials.run([0], 1)
            shrunk, plain = (Estimates(lines, [0], [trials], trust).changes(0)[4:] for trust in (3.5, 0))
            assert all(abs(one) <= abs(other) / 2 for one, other in zip(shrunk, plain, strict=True))


CHECKER = """
from forest_shuffle import View, evaluate

class Checker:
    def evaluate(self, view):
        assert View.from_dict(view.to_dict()) == view
        return evaluate(view)
"""


def test_a_users_evaluator_gets_sound_views_at_every_kind_of_moment(tmp_path):
    (file := tmp_path / "checker.py").write_text(CHECKER)
    moments = {}
    for game in random_game(3, ("alpine", "edge"), seed=2):
        if not game.is_over:
            view = game.view(game.to_move)
            moments[view.step.kind, len(view.hand) == 10, len(view.clearing) > 9] = view
    moments |= {"full hand": next(view for view in well_played(1) if len(view.hand) == 10)}
    assert len(moments) > 8
    for view in moments.values():
        [line] = analyse(view, f"ismcts:iterations=2,beam=2,evaluator=py:{file}:Checker", lines=1, seed=1)
        assert line.moves[0] in view.legal_moves()
