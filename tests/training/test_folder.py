"""Opening a run's folder again."""

import dataclasses
import json
import shutil

import pytest
from self_playing import RECIPE, SAMPLES

from forest_shuffle.training.folder import TrainingFolder
from forest_shuffle.training.settings import digest_of


@pytest.mark.parametrize(("version", "games"), [(1, 1155), (2, 1050)])
def test_the_stored_folder_opens(tmp_path, version, games):
    shutil.copy(SAMPLES / f"training-{version}.json", tmp_path / "training.json")
    shutil.copy(SAMPLES / "weights-1.npz", tmp_path / f"checkpoint-000{version}.npz")
    folder = TrainingFolder(tmp_path, RECIPE)
    assert (folder.checkpoints[-1].games, folder.done.games, folder.latest().width) == (games, games, 128)
    with pytest.raises(ValueError, match="made with players 2, not 3"):
        TrainingFolder(tmp_path, dataclasses.replace(RECIPE, players=3))


def test_a_recipe_without_targets_or_a_share_opens(tmp_path):
    state = json.loads((SAMPLES / "training-1.json").read_text())
    del state["recipe"]["targets"]
    state["recipe"]["every_table"] = True
    (tmp_path / "training.json").write_text(json.dumps(state))
    recipe = dataclasses.replace(RECIPE, every_table=0.5, seed=state["recipe"]["seed"])
    assert TrainingFolder(tmp_path, recipe).recipe == recipe
    with pytest.raises(ValueError, match='made with targets "play", not "search"'):
        TrainingFolder(tmp_path, dataclasses.replace(recipe, targets="search"))


def test_a_run_begun_from_the_shipped_weights_resumes_once_others_are_shipped(tmp_path, monkeypatch):
    state = json.loads((SAMPLES / "training-1.json").read_text())
    state["recipe"]["start"] = "851076ba2cfc"
    (tmp_path / "training.json").write_text(json.dumps(state))
    monkeypatch.setattr("forest_shuffle.training.folder.SHIPPED", SAMPLES / "weights-1.npz")
    asked = dataclasses.replace(RECIPE, start=digest_of((SAMPLES / "weights-1.npz").read_bytes()))
    assert TrainingFolder(tmp_path, asked).recipe.start == "851076ba2cfc"
    with pytest.raises(ValueError, match='made with start "851076ba2cfc"'):
        TrainingFolder(tmp_path, dataclasses.replace(RECIPE, start=digest_of(b"other weights")))


def test_a_copy_with_only_the_best_weights_goes_on_from_those(tmp_path):
    state = json.loads((SAMPLES / "training-2.json").read_text())
    state["checkpoints"][1]["is_best"] = False
    (tmp_path / "training.json").write_text(json.dumps(state))
    shutil.copy(SAMPLES / "weights-1.npz", tmp_path / "best.npz")
    folder = TrainingFolder(tmp_path, RECIPE)
    folder.go_back_if_bare()
    assert (folder.number, folder.done.games, folder.latest().width) == (1, state["checkpoints"][0]["games"], 128)
