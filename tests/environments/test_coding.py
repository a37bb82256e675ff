import hashlib
from itertools import islice

import numpy as np
import pytest
from games import SETUPS, random_game, reference, staged, with_other_secrets

from forest_shuffle import ForestShuffleError, Game, IllegalMoveError, MalformedMoveError, View
from forest_shuffle.ai.evaluation import observation_layout as layout
from forest_shuffle.engine import core
from forest_shuffle.engine.cards import SIDES, SPECIES
from forest_shuffle.engine.setup_rules import winter_pile
from forest_shuffle.environments import forest_shuffle_v0 as v0

NUMBERS = {name: number for number, name in enumerate(SPECIES, 1)}


def allowed(observation):
    return set(np.flatnonzero(observation["action_mask"]))


def describe_turn(parts, view):
    position = core.position_of(view)
    parts["step"][layout.STEPS.index(view.step.kind)] = 1
    if view.step.subject:
        parts["step_subject"][layout.SUBJECTS.index(view.step.subject)] = 1
    for step in position.steps[1:]:
        parts["waiting_steps"][layout.STEPS.index(step.kind)] += 1
    parts.update(step_count=view.step.count, to_draw=position.to_draw, extra_turns=view.extra_turns)
    if payment := view.payment:
        parts["playing"][int(payment.side in ("bottom", "right")), payment.card - 1] = 1
        parts.update(owed=payment.owed, bonus=payment.bonus, triggers=payment.triggers)


def describe_seat(parts, view, place, seat):
    forest = view.forests[seat]
    figures = {"seated": 1, "to_move": view.to_move == seat, "scores": view.scores()[seat], "caves": view.caves[seat]}
    for name, figure in {**figures, "hand_sizes": view.hand_sizes[seat], "forest_sizes": len(forest)}.items():
        parts[name][place] = figure
    for value, cards in enumerate((view.in_doubt[seat], view.known[seat]), 1):
        parts["known"][place, [card - 1 for card in cards]] = value
    for number, tree in enumerate(forest, 1):
        for side, card in [*tree.dwellers(), *([(None, tree.card)] if tree.face else [])]:
            parts["faces"][place, int(side in ("bottom", "right")), card - 1] = 1
            parts["tree_numbers"][card - 1] = number


def described(view):
    """The fields as the manual describes them, worked out slowly from the view's own attributes."""
    parts = {name: np.zeros(field.shape, int) for name, field in layout.FIELDS.items()}
    position, forest = core.position_of(view), view.forests[view.seat]
    if view.step:
        describe_turn(parts, view)
    for place in range(view.players):
        describe_seat(parts, view, place, (view.seat + place) % view.players)
    gone = [*view.gone, *position.caved, *position.mulliganed, *(tree.card for tree in forest if tree.is_sapling)]
    for name, cards in {"hand": view.hand, "clearing": view.clearing, "gone": gone, "unseen": view.unseen}.items():
        parts[name][[card - 1 for card in cards]] = 1
    for row, tree in zip(parts["own_trees"], forest, strict=False):
        row[0] = NUMBERS[tree.face.name] if tree.face else 93
        row[5] = len([*tree.dwellers()])
        for side, card in tree.dwellers():
            row[1 + SIDES.index(side)] = NUMBERS[card.face(side).name]
    above = 0 if view.winters else view.deck_size - 1 - winter_pile(view.players, view.expansions)
    parts.update(deck_size=view.deck_size, until_winter=above, winters=view.winters, clearing_size=len(view.clearing))
    return {**parts, "expansions": [box in view.expansions for box in ("alpine", "edge")]}


def assert_described(view):
    found = v0.fields(v0.observe(view))
    for name, expected in described(view).items():
        assert np.array_equal(found[name], expected), name
        assert 0 <= found[name].min() <= found[name].max() <= layout.FIELDS[name].highest, name


def reference_positions():
    for line in reference("games.jsonl"):
        record = line["record"]
        game = Game.from_record({**record, "moves": []})
        for move in record["moves"]:
            yield game
            game.apply(move)


@pytest.mark.parametrize(("players", "expansions"), SETUPS)
def test_fields_hold_what_the_manual_says(players, expansions):
    for index, game in enumerate(random_game(players, expansions, seed=players)):
        if index % 7 == 0 or game.is_over:
            assert_described(game.view(index % players))


@pytest.mark.slow
def test_fields_throughout_the_reference_games():
    for game in islice(reference_positions(), 0, None, 3):
        assert_described(game.view(game.to_move))


@pytest.mark.parametrize(("players", "expansions"), SETUPS[::3])
def test_actions_reach_each_legal_move_once_and_nothing_else(players, expansions):
    for game in random_game(players, expansions, seed=3):
        view, paths = game.view(game.to_move or 0), set()
        for action in allowed(v0.observe(view)):
            if layout.FACE_ACTIONS <= action < layout.TREE_ACTIONS and is_split(action):
                paths |= {(action, tree) for tree in allowed(v0.observe(view, action))}
            else:
                paths.add((action,))
        assert sorted(paths) == sorted(v0.actions_of(move) for move in game.legal_moves())


def is_split(action):
    return core.Move(f"pay {(action - layout.FACE_ACTIONS) % layout.CARDS + 1}").card.faces[0].side is not None


class Scripted(v0.PolicyBot):
    def __init__(self, actions):
        self.actions, self.seen = list(actions), []

    def act(self, observation):
        self.seen.append(v0.fields(observation))
        return self.actions.pop(0)


def test_a_policy_bot_makes_the_move_that_its_actions_stand_for():
    for game in random_game(3, ("alpine", "edge"), seed=4):
        for move in game.legal_moves()[::3]:
            bot = Scripted(v0.actions_of(move))
            assert bot.choose(game.view(game.to_move)) == move
            assert [seen["placing"] for seen in bot.seen] == ([0, 1] if move.tree else [0])
            if move.tree:
                assert np.argwhere(bot.seen[1]["playing"]).tolist() == [[SIDES.index(move.side) % 2, move.card - 1]]


def test_equal_views_give_equal_observations_whatever_is_hidden():
    for index, game in enumerate(random_game(3, ("alpine", "edge"), seed=5)):
        if index % 5 == 0 and not game.is_over:
            view = game.view(index % 3)
            for other in (with_other_secrets(game, view.seat, index).view(view.seat), View.from_dict(view.to_dict())):
                for key, array in v0.observe(view).items():
                    assert np.array_equal(array, v0.observe(other)[key])


def test_version_0_never_changes():
    digest = hashlib.sha256()
    for game in reference_positions():
        observation = v0.observe(game.view(game.to_move))
        digest.update(observation["observation"].astype("<i2").tobytes() + observation["action_mask"].tobytes())
    assert (layout.SIZE, layout.ACTIONS) == (6534, 926)
    assert digest.hexdigest()[:16] == "a91eacdc9b543057"


def test_no_action_is_allowed_out_of_turn():
    assert not allowed(v0.observe(Game(seed=1).view(1)))


def test_fields_of_a_batch():
    batch = np.stack([v0.observe(Game(seed=seed).view(0))["observation"] for seed in range(3)])
    assert v0.fields(batch)["faces"].shape == (3, 5, 2, 230)
    assert v0.fields(batch)["hand"].sum(axis=1).tolist() == [6, 6, 6]
    with pytest.raises(ForestShuffleError, match="shape"):
        v0.fields(batch[:, :100])


@pytest.mark.parametrize("placing", [-1, 4, 6, 236, 695, 696, 925, 926, 2**70])
def test_a_face_that_cannot_be_placed_is_refused(placing):
    with pytest.raises(IllegalMoveError):
        v0.observe(staged([1, 2, 3, 4, 5, 6], ["keep", "keep"]).view(0), placing)


def test_what_is_no_view_or_action_is_refused():
    with pytest.raises(TypeError):
        v0.observe(None)
    with pytest.raises(MalformedMoveError, match="whole number"):
        Scripted([4.0]).choose(Game(seed=1).view(0))
    with pytest.raises(IllegalMoveError, match="action mask"):
        Scripted([0]).choose(Game(seed=1).view(0))
