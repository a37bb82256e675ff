import dataclasses
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from games import after_random_moves, random_game, reference

from forest_shuffle import ForestShuffleError, Game, evaluate, make_bot
from forest_shuffle.ai.evaluation.core import NetEvaluator
from forest_shuffle.ai.evaluation.feature_sets import FEATURE_SETS
from forest_shuffle.ai.evaluation.networks import network_for
from forest_shuffle.ai.evaluation.weights import SHIPPED, load_weights, read_weights, write_weights
from forest_shuffle.engine.cards import CARDS

SAMPLE = Path(__file__).parents[2] / "samples" / "weights-1.npz"


def rewritten(about=None, **arrays):
    out = io.BytesIO()
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "about.json":
                content = json.dumps(json.loads(content) | (about or {}))
            elif name.removesuffix(".npy") in arrays:
                np.save(member := io.BytesIO(), arrays[name.removesuffix(".npy")])
                content = member.getvalue()
            new.writestr(name, content)
    return out.getvalue()


def test_the_stored_sample_judges_as_it_always_did():
    """This pins the feature set too: the sample's every row has a weight."""
    leads = []
    for row in reference("games.jsonl")[::4]:
        for cut in (41, 150, 222):
            game = Game.from_record({**row["record"], "moves": row["record"]["moves"][:cut]})
            scores = evaluate(game.view(game.to_move or 0), SAMPLE).scores
            leads.append(scores[0] - scores[1])
    assert [leads[0], leads[-1], np.abs(leads).sum()] == pytest.approx([3.888, -0.415, 418.72], abs=0.01)


def test_a_second_feature_set_stands_beside_the_first(tmp_path, monkeypatch):
    """This one counts no higher than 1 at the table, so its rows are fewer and lie elsewhere."""
    old, view = load_weights(SAMPLE), after_random_moves(150).view(0)
    before, first = evaluate(view, SAMPLE), old.features
    other = dataclasses.replace(first, name="other-1", table_caps=tuple(min(cap, 1) for cap in first.table_caps))
    monkeypatch.setitem(FEATURE_SETS, other.name, other)
    kept = [*range(first.first_rows[0])]
    kept += [row + step for row, cap in zip(first.first_rows, other.caps, strict=False) for step in range(cap)]
    write_weights(tmp_path / "other.npz", dataclasses.replace(old, features=other, first=old.first[kept]))
    blanked = np.zeros_like(old.first)
    blanked[kept] = old.first[kept]
    write_weights(tmp_path / "blanked.npz", old.with_arrays(first=blanked))
    assert load_weights(tmp_path / "other.npz").features.rows < first.rows
    assert evaluate(view, tmp_path / "other.npz") == evaluate(view, tmp_path / "blanked.npz") != before
    assert evaluate(view, SAMPLE) == before


def test_the_shipped_weights_are_small():
    assert SHIPPED.stat().st_size < 10**7


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: SAMPLE.read_bytes()[:5000], "cut off"),
        (lambda: b"", "not a weights file"),
        (lambda: rewritten({"format": 2}), "later release"),
        (lambda: rewritten({"features": "counts-9"}), "later release"),
        (lambda: rewritten({"features": []}), "later release"),
        (lambda: rewritten({"width": 100}), "multiple of 128"),
        (lambda: rewritten({"width": 256}), "wrong shape"),
        (lambda: rewritten(last_bias=np.full(8, np.nan, np.float32)), "not finite"),
        (lambda: rewritten(last_bias=np.full(8, 1e30, np.float32)), "too large"),
        (lambda: rewritten(last_bias=np.array([{}] * 8)), "wrong shape"),
    ],
)
def test_bad_weights_get_one_message(content, cause):
    with pytest.raises(ForestShuffleError, match=f"mine.npz.*{cause}"):
        read_weights(content(), "mine.npz")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ForestShuffleError, match=r"nowhere\.npz"):
        make_bot(f"net:weights={tmp_path / 'nowhere.npz'}")


def test_a_changed_file_is_read_again(tmp_path):
    view, weights = Game(seed=1).view(0), load_weights(SAMPLE)
    write_weights(path := tmp_path / "w.npz", weights)
    before = evaluate(view, path).scores[0]
    write_weights(path, dataclasses.replace(weights, last_bias=weights.last_bias + 1))
    assert evaluate(view, path).scores[0] == pytest.approx(before + 100, abs=0.01)


@pytest.mark.parametrize(("players", "expansions"), [(2, ()), (5, ("alpine", "edge"))])
def test_updating_gives_exactly_the_fresh_result(players, expansions):
    used = NetEvaluator(network_for(None))
    for index, game in enumerate(random_game(players, expansions, seed=3)):
        view = game.view(index % players)
        scores, wins = used.outlook(view)
        assert (scores, wins) == NetEvaluator(network_for(None)).outlook(view)
        assert sum(wins) == pytest.approx(1)
    assert list(scores) == game.scores()


@pytest.mark.parametrize("players", [2, 4])
def test_the_chances_that_the_seats_give_themselves_add_up_to_one_on_average(players):
    """Each takes the others' hidden cards for average ones, so without a correction each is too hopeful."""
    bot, totals = make_bot("net", 1), []
    for seed in range(40):
        game = Game(players, seed=seed)
        while not game.is_over:
            game.apply(bot.choose(game.view(game.to_move)))
            totals.append(sum(evaluate(game.view(seat)).win_probabilities[seat] for seat in range(players)))
    assert np.mean(totals) == pytest.approx(1, abs=0.035)


def test_the_shipped_network_treats_identical_cards_alike():
    first = load_weights(SHIPPED).first[: 8 * 256].reshape(8, 256, -1)
    one, other, unlike = (first[:, card] for card in (1, 2, 100))
    assert CARDS[1].faces == CARDS[2].faces
    assert (one == other).all()
    assert (one != unlike).any()
