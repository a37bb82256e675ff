import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from forest_shuffle import Game
from forest_shuffle.engine.core import hidden_cards
from forest_shuffle.environments import forest_shuffle_v0 as v0

BOXES = ((), ("alpine",), ("edge",), ("alpine", "edge"))


def allowed(observation, chance):
    return (observation["action_mask"] * (1 + chance.random(observation["action_mask"].shape))).argmax(1)


def assert_same(ours, theirs):
    """In an info, only the rows that its flags mark count."""
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key, value in theirs.items():
            rows = slice(None) if isinstance(value, dict) else theirs.get(f"_{key}", slice(None))
            assert_same(ours[key], value) if isinstance(value, dict) else assert_same(ours[key][rows], value[rows])
    elif isinstance(theirs, tuple) or getattr(theirs, "dtype", None) == np.dtype(object):
        for one, other in zip(ours, theirs, strict=True):
            assert_same(one, other)
    else:
        assert np.array_equal(ours, theirs) and np.asarray(ours).dtype == np.asarray(theirs).dtype


def compare(opponent, steps, mode=AutoresetMode.NEXT_STEP, threads=1, **options):
    ours, chance = v0.vector_env(3, opponent, autoreset_mode=mode, threads=threads, **options), np.random.default_rng(1)
    theirs = SyncVectorEnv([lambda: v0.gym_env(opponent, **options)] * 3, autoreset_mode=mode)
    assert_same(shown := ours.reset(seed=7), theirs.reset(seed=7))
    ends = set()
    for step in range(steps):
        actions = allowed(shown[0], chance)
        actions[0] = 925 if step == 20 else actions[0]
        assert_same(shown := ours.step(actions), theirs.step(actions))
        ends |= {*shown[4].get("final_info", shown[4]).get("illegal", shown[2])[shown[2]]}
        if mode is AutoresetMode.DISABLED and (ended := shown[2]).any():
            assert_same(shown := ours.reset(options={"reset_mask": ended}), theirs.reset(options={"reset_mask": ended}))
    assert ends == {True, False}
    assert ours.call("to_record") == theirs.call("to_record")
    ours.close()


@pytest.mark.parametrize("expansions", BOXES)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_gives_what_the_single_environment_gives(players, expansions):
    compare(["random", "greedy"][: players - 1], 330, players=players, expansions=expansions, reward="lead")


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("opponent", "threads"), [("greedy", 2), ("easy", 1), ("easy", 3)])
def test_so_it_does_in_each_mode_on_threads_and_against_any_bot(mode, opponent, threads):
    compare(opponent, 200, mode, threads, seat=1)


def test_make_vec_gives_it_with_arrays_that_may_be_kept():
    made = gymnasium.make_vec("ForestShuffle-v0", 4, opponent="random")
    reusing = v0.vector_env(4)
    assert type(made) is type(reusing)
    for env, is_reused in ((made, False), (reusing, True)):
        first = env.reset(seed=1)[0]
        assert first in env.observation_space
        assert np.shares_memory(first["observation"], env.step([4] * 4)[0]["observation"]) == is_reused
    assert (
        gymnasium.wrappers.vector.RecordEpisodeStatistics(made).step([925] * 4)[4]["episode"]["r"].tolist() == [-1] * 4
    )


def test_arrays_that_are_kept_or_written_to_spoil_nothing():
    keeping, spoiling, kept = v0.vector_env(2, "random", copy=True), v0.vector_env(2, "random"), []
    (shown, _), _, chance = keeping.reset(seed=1), spoiling.reset(seed=1), np.random.default_rng(1)
    for step in range(300):
        shown, other = (it.step(actions)[0] for actions in [allowed(shown, chance)] for it in (keeping, spoiling))
        assert_same(shown, other)
        kept += [(shown["observation"][1], other["observation"][1].copy())] * (step % 7 == 0)
        other["observation"] += 1
    assert all(np.array_equal(*it) for it in kept)


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([4], "2 whole numbers"),
        ([4.0, 4.0], "2 whole numbers"),
        ([[4], [4, 4]], "2 whole numbers"),
        (None, "2 whole numbers"),
        ([4, 2**70], "2 whole numbers"),
        ([4, -1], "in game 1: it is not from 0 to 925"),
        ([4, 900], "in game 1: its place in the mask is 0"),
    ],
)
def test_bad_actions_change_nothing(actions, words):
    env = v0.vector_env(2, strict=True)
    with pytest.raises(ResetNeeded):
        env.step([4, 4])
    env.reset(seed=1)
    before = env.to_record()
    with pytest.raises(ValueError, match=words):
        env.step(actions)
    assert env.to_record() == before and not env.step([4, 4])[2].any()


def test_self_play_shows_each_mover_its_view_and_the_critic_the_rest():
    env, chance = v0.vector_env(1, None, players=3, reward="lead", critic=True), np.random.default_rng(1)
    (observation, info), ended, seats = env.reset(seed=3), [False], set()
    while not ended[0]:
        game, seat = Game.from_record(env.to_record()[0]), info["seat"][0]
        seats.add(seat)
        assert seat == game.to_move
        if not v0.fields(observation)["placing"][0]:
            assert_same({key: rows[0] for key, rows in observation.items()}, v0.observe(game.view(seat)))
        (hands, deck), (holders, cards) = hidden_cards(game), np.split(info["critic_state"][0], [230])
        assert [[*np.flatnonzero(holders == (it - seat) % 3 + 1) + 1] for it in range(3)] == hands
        assert [it % 231 for it in cards if it] == deck
        observation, rewards, ended, _, info = env.step(allowed(observation, chance))
    scores = info["scores"][0]
    assert seats == {0, 1, 2} and rewards[0] == info["rewards"][0, seat]
    assert info["rewards"][0].tolist() == [it - max(scores[:at] + scores[at + 1 :]) for at, it in enumerate(scores)]


def test_episodes_begin_at_the_given_positions():
    game = Game(2, (), 5)
    for _ in range(41):
        game.apply(game.legal_moves()[0])
    view = game.view(game.to_move)
    env = v0.vector_env(12, starts=[game, view, game.to_record()], critic=True)
    observation, info = env.reset(seed=1)
    assert (observation["observation"] == v0.observe(view)["observation"]).all()
    assert 1 < len(np.unique(info["critic_state"], axis=0)) < 12  # only a view's hidden cards are dealt anew
    with pytest.raises(ValueError, match="start 0 is over, or has other players"):
        v0.vector_env(1, players=3, starts=[game])
