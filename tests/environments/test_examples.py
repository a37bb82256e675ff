"""The examples that need other people's libraries."""

import json
import sys

import pytest
from builds import COMMAND, ROOT, run

from forest_shuffle import Game, analyse

pytestmark = pytest.mark.slow
EXAMPLES = ROOT / "docs" / "examples"


def test_an_agent_of_maskable_ppo_plays_in_a_match(tmp_path):
    pytest.importorskip("sb3_contrib")
    run(sys.executable, EXAMPLES / "maskable_ppo.py", "2048", tmp_path / "agent.zip")
    spec = f"py:{EXAMPLES / 'maskable_ppo.py'}:Agent,weights={tmp_path / 'agent.zip'}"
    result = json.loads(run(*COMMAND, "match", spec, "random", "--games=2", "--jobs=1", "--json"))
    assert result["games"] == 2 and [it["forfeits"] for it in result["bots"]] == [0, 0]


def test_a_model_fitted_to_a_data_set_judges_alike_in_each_form(tmp_path):
    pytest.importorskip("onnxruntime")
    run(*COMMAND, "selfplay", "net", "--games=6", "--seed=1", "--out", tmp_path)
    for name in ("model.npz", "model.onnx"):
        run(sys.executable, EXAMPLES / "small_model.py", tmp_path, tmp_path / name)
    game = Game(2, (), 1)
    game.apply("keep"), game.apply("keep")
    leads = [
        analyse(game.view(0), f"net:evaluator=py:{EXAMPLES / 'small_model.py'}:{name},weights={tmp_path / file}")[
            0
        ].lead
        for name, file in (("OneByOne", "model.npz"), ("InBatches", "model.npz"), ("Onnx", "model.onnx"))
    ]
    assert leads == pytest.approx([leads[0]] * 3, abs=0.01)
