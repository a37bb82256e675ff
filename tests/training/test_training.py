"""`train`, as it is typed."""

import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from self_playing import SAMPLES, with_a_planted_weakness

from forest_shuffle import Game, evaluate
from forest_shuffle.ai.evaluation.weights import load_weights, write_weights
from forest_shuffle.cli import main
from forest_shuffle.training.shards import load_shard, shard_files

SMALL = SAMPLES / "weights-1.npz"


def train(*arguments):
    pytest.importorskip("torch")
    return CliRunner().invoke(
        main, ["train", "--checkpoints", "1", "--jobs", "1", "--memory", "16", *map(str, arguments)]
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--minutes", "nan"], "not a finite number"),
        (["--minutes", 1, "--every-table", "nan"], "not a finite number"),
        (["--minutes", 1, "--width", 200], "multiple of 128"),
        (["--minutes", 1, "--weights", SAMPLES / "view-1.json"], "not a weights file"),
        (["--minutes", 1, "--against", SMALL, "--pool", SMALL], "--against does not go with --pool"),
        (["--minutes", 1, "--favour", "batt"], "Did you mean"),
        (["--minutes", 1, "--favour", ""], "name a tag"),
        (["--minutes", 1, "--favour", "Chamois"], "Chamois is in none of the run's boxes"),
        (["--minutes", 1, "--samples", SAMPLES], "not the folder of a run with saved samples"),
        (["--minutes", 1, "--no-fit", "--disk", 0], "would keep nothing"),
    ],
)
def test_bad_options_are_refused(tmp_path, arguments, cause):
    result = train("--out", tmp_path, *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.slow
def test_a_run_that_diverges_stops_and_keeps_its_weights(tmp_path):
    result = train("--out", tmp_path, "--minutes", 2, "--rate", 10_000, "--weights", SMALL)
    assert (result.exit_code, "diverged" in result.stderr) == (2, True)
    view = Game(seed=1).view(0)
    assert evaluate(view, tmp_path / "best.npz") == evaluate(view, SMALL)


@pytest.mark.slow
def test_a_run_learns_from_search_at_every_table(tmp_path):
    options = ["--out", tmp_path, "--minutes", 0.1, "--weights", SMALL, "--every-table", "--json"]
    [checkpoint] = json.loads(train(*options, "--targets", "search").stdout)["checkpoints"]
    assert checkpoint["games"] > 0
    assert (load_weights(tmp_path / "checkpoint-0001.npz").last != load_weights(SMALL).last).any()
    assert 'made with targets "search", not "play"' in train(*options).stderr


@pytest.mark.slow
def test_samples_are_saved_up_and_fitted_into_a_new_network(tmp_path):
    saved = json.loads(train("--out", tmp_path / "saved", "--minutes", 0.02, "--no-fit", "--json").stdout)
    files = shard_files(tmp_path / "saved")
    assert sum(len(load_shard(file).games) for file in files) == saved["games"] > 0
    fit = ("--out", tmp_path / "fitted", "--minutes", 0.05, "--samples", tmp_path / "saved", "--width", 256, "--json")
    assert "not played with --targets search" in train(*fit, "--targets", "search").stderr
    assert load_weights(json.loads(train(*fit).stdout)["weights"]).width == 256
    assert (shard_files(tmp_path / "saved"), shard_files(tmp_path / "fitted")) == (files, [])


@pytest.mark.slow
def test_a_student_learns_from_its_teacher(tmp_path):
    result = json.loads(train("--out", tmp_path, "--minutes", 0.15, "--teacher", "shipped", "--json").stdout)
    assert result["checkpoints"][0]["against"]["greedy"]["lead"] > 50


@pytest.mark.slow
def test_an_exploiter_is_measured_against_its_frozen_rival(tmp_path):
    options = ("--out", tmp_path, "--minutes", 0.03, "--against", SMALL, "--favour", "bats", "--json")
    [checkpoint] = json.loads(train(*options).stdout)["checkpoints"]
    assert checkpoint["against"]["frozen"]["games"] == checkpoint["against"]["earlier best"]["games"] >= 24
    assert "Barbastelle Bat" in json.loads((tmp_path / "training.json").read_text())["recipe"]["favour"]
    samples = load_shard(shard_files(tmp_path)[0]).pieces(1)[0].samples
    assert len(set(samples[:, 1])) == 1


@pytest.mark.slow
def test_an_exploiter_finds_a_planted_weakness(tmp_path):
    write_weights(frozen := tmp_path / "planted.npz", with_a_planted_weakness())
    for minutes in (0.5, 1.5, 4):  # a slow machine needs longer
        options = ("--minutes", minutes, "--checkpoints", 1, "--against", frozen, "--favour", "bat", "--json")
        [checkpoint] = json.loads(train("--out", tmp_path / str(minutes), *options).stdout)["checkpoints"]
        if checkpoint["games"] > 11_000 or checkpoint["against"]["frozen"]["lead"] > 60:
            break
    assert checkpoint["against"]["frozen"]["lead"] > 60


@pytest.mark.slow
def test_a_folder_of_format_1_is_trained_further(tmp_path):
    shutil.copy(SAMPLES / "training-1.json", tmp_path / "training.json")
    for name in ("checkpoint-0001.npz", "best.npz"):
        shutil.copy(SMALL, tmp_path / name)
    first, second = json.loads(train("--out", tmp_path, "--minutes", 0.72, "--json").stdout)["checkpoints"]
    assert second["games"] > first["games"] == 1155


@pytest.mark.slow
def test_a_killed_run_resumes(tmp_path):
    pytest.importorskip("torch")
    command = [Path(sys.executable).with_name("forest-shuffle"), "train", "--out", tmp_path, "--json", "--memory", "32"]
    with subprocess.Popen([*command, "--minutes", "10", "--checkpoints", "200"]) as run:
        while not (tmp_path / "curve.png").exists() and run.poll() is None:
            time.sleep(0.1)
        assert "in use" in subprocess.run([*command, "--minutes", "1"], capture_output=True, text=True).stderr
        run.send_signal(signal.SIGKILL)
    before = json.loads((tmp_path / "training.json").read_text())["checkpoints"]
    steps = np.load(tmp_path / f"learner-{before[-1]['number']:04}.npz")["steps"]
    minutes = str(before[-1]["minutes"] + 0.05)
    after = json.loads(subprocess.check_output([*command, "--minutes", minutes, "--checkpoints", "1"]))
    assert after["checkpoints"][:-1] == before
    assert after["checkpoints"][-1]["games"] > before[-1]["games"]
    assert load_weights(after["weights"]).width == 128
    assert np.load(tmp_path / f"learner-{after['checkpoints'][-1]['number']:04}.npz")["steps"] > steps
