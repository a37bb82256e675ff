import pickle
import subprocess
import sys

import pytest
from arena_running import SAMPLES, documented

from forest_shuffle import make_bot
from forest_shuffle.ai.bots import specs
from forest_shuffle.ai.bots.catalogue import BOTS
from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.engine.errors import ForestShuffleError

SAMPLE = SAMPLES / "spec-1.toml"


@pytest.mark.parametrize(
    "text",
    [*BOTS, "ismcts:ms=2.5", "ismcts:weights=a,b.npz", "py:C:\\my bots\\a.py:B,x=1.5,on=true", "exec:a=1 './b c' {a}"],
)
def test_a_spec_survives_being_written_out_and_pickled(text):
    spec = parse_spec(text)
    assert parse_spec(str(spec)) == spec == pickle.loads(pickle.dumps(spec))
    assert parse_spec(spec.full_text).effective == spec.effective


def test_case_and_spacing_make_no_difference():
    assert parse_spec(" ISMCTS: Iterations = 1e3 , threads=2, ") == parse_spec("ismcts:iterations=1000,threads=2")


@pytest.mark.parametrize("name", [name for name in BOTS if parse_spec(name).takes("ms")])
def test_one_budget_displaces_the_other(name):
    timed = parse_spec(f"{name}:ms=20")
    counted = timed.changed({"iterations": 5})
    assert (timed.settings["ms"], counted.settings["iterations"]) == (20, 5)
    assert "iterations" not in timed.settings
    assert "ms" not in counted.settings


def test_a_command_keeps_its_commas_and_its_keys_come_first():
    spec = parse_spec("exec:ms=50 depth=03 forest-shuffle engine ismcts:threads=1,ms=5")
    assert (spec.settings, spec.target) == ({"ms": 50, "depth": "03"}, "forest-shuffle engine ismcts:threads=1,ms=5")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gredy", "unknown bot 'gredy'; the bots are random, greedy"),
        ("", "unknown bot"),
        ("greedy:ms=5", "it has no keys"),
        ("ismcts:depth=5", "no key 'depth'; its keys are iterations, ms"),
        ("ismcts:ms=nan", "ms must be a number"),
        ("ismcts:ms=inf", "ms must be a number"),
        ("ismcts:threads=0", "from 1 to"),
        ("ismcts:iterations=1.5", "whole number"),
        ("ismcts:iterations=true", "whole number"),
        ("ismcts:iterations=" + "9" * 5000, "whole number"),
        ("ismcts:iterations=5,ms=5", "not both"),
        ("ismcts:ms=5,MS=6", "twice"),
        ("ismcts:ms", "key=value"),
        ("ismcts:evaluator=oracle", "unknown evaluator"),
        ("ismcts:evaluator=py:a.py", "a file and a class"),
        ("py:a.py", "a file and a class"),
        ("exec:", "followed by a command"),
        ("exec:'open", "no closing quotation"),
        ("missing.toml", "cannot read missing.toml"),
        ("x" * 20_000, "at most 10,000 characters"),
        (None, "a spec is text"),
    ],
    ids=lambda it: str(it)[:30],
)
def test_a_bad_spec_is_explained(text, message):
    with pytest.raises(ForestShuffleError, match=message):
        parse_spec(text)


def test_a_retired_key_and_an_idle_one_get_a_warning(monkeypatch):
    monkeypatch.setattr(specs, "RETIRED_SETTINGS", {"old"})
    with pytest.warns(UserWarning, match="retired"):
        assert parse_spec("ismcts:old=1") == parse_spec("ismcts")
    with pytest.warns(UserWarning, match="weights has no effect"):
        parse_spec("ismcts:evaluator=rollout,weights=a.npz")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_spec_file_is_read_as_editors_save_it(tmp_path, encoding, newline):
    (tmp_path / "a b.TOML").write_text(SAMPLE.read_text(), encoding, newline=newline)
    assert str(parse_spec(tmp_path / "a b.TOML")) == "ismcts:iterations=400,evaluator=rollout,exploration=27.5"


def test_keys_may_follow_a_spec_file():
    assert str(parse_spec(f"{SAMPLE}:ms=9")) == "ismcts:evaluator=rollout,exploration=27.5,ms=9"


@pytest.mark.parametrize(
    "form", ["My best bot\n\n{}", "Bot settings for Friday\nSaved: 1 May\n{}", "```toml\n{}```\n", "\n\n{}\x1a"]
)
def test_a_title_or_a_fence_changes_no_spec_file(tmp_path, form):
    (tmp_path / "a.toml").write_text(form.format(SAMPLE.read_text()))
    assert parse_spec(tmp_path / "a.toml") == parse_spec(SAMPLE)


def test_a_spec_file_may_be_in_capitals(tmp_path):
    (tmp_path / "a.toml").write_text(SAMPLE.read_text().upper())
    assert parse_spec(tmp_path / "a.toml") == parse_spec(SAMPLE)


def test_the_documented_spec_file_is_read(tmp_path):
    (tmp_path / "a.toml").write_text(documented("toml", 0))
    assert parse_spec(tmp_path / "a.toml").settings["iterations"] == 400


def test_weights_are_found_beside_the_spec_file(tmp_path):
    (tmp_path / "a.toml").write_text('bot = "ismcts"\nweights = "w.npz"')
    spec = parse_spec(tmp_path / "a.toml")
    assert (spec.evaluator, spec.settings["weights"]) == ("net", str(tmp_path / "w.npz"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('format = 2\nbot = "greedy"', "from a later release"),
        ("format = 1", "must name a bot"),
        ('bot = "gree', "not valid TOML"),
        ('A title\niterations: 400\nbot = "ismcts"', "not valid TOML.*line 2"),
        ('bot = "ismcts"\nBot = "net"', "no key 'Bot'"),
        ('bot = "ismcts"\nms = [1]', "must be a number or text"),
        ('bot = "ismcts"\nms = nan', "must be a number or text"),
        ('bot = "a.toml"', "unknown bot"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ('bot = "exec:touch ran"', "give this spec: 'exec:touch ran'"),
        ('bot = " PY:a.py:B"', "runs code"),
        ('bot = "ismcts"\n[settings]\nEvaluator = "py:a.py:B"', "runs code"),
    ],
    ids=lambda it: it[:30],
)
def test_a_bad_spec_file_is_explained(tmp_path, content, message):
    (tmp_path / "a.toml").write_text(content)
    with pytest.raises(ForestShuffleError, match=message):
        parse_spec(tmp_path / "a.toml")


@pytest.mark.parametrize(
    "text", ["py:a.py:B", "exec:true", "ismcts:evaluator=py:a.py:B", f"{SAMPLE}:evaluator=py:a.py:B"]
)
@pytest.mark.filterwarnings("ignore")
def test_code_counts_only_from_the_user(text):
    assert parse_spec(text).runs_code
    with pytest.raises(ForestShuffleError, match="runs code"):
        parse_spec(text, trusted=False)


def test_a_python_bot_gets_its_seed_and_its_keys(tmp_path):
    (tmp_path / "neighbour_of_bot.py").write_text("NAME = 'n'")
    (tmp_path / "bot.py").write_text(
        "from __future__ import annotations\nimport dataclasses, neighbour_of_bot\n"
        "@dataclasses.dataclass\nclass B:\n seed: int\n x: float = 0\n on: bool = False\n def choose(self, view): ..."
    )
    assert vars(make_bot(f"py:{tmp_path}/bot.py:B,x=1.5,on=true", seed=7)) == {"seed": 7, "x": 1.5, "on": True}
    with pytest.raises(ForestShuffleError, match="no key 'y'; its keys are x, on"):
        make_bot(f"py:{tmp_path}/bot.py:B,y=1")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("class A: ...", "no class B; it defines A"),
        ("class B: ...", "needs a method choose"),
        ("class B(", "SyntaxError"),
        ("\n1 / 0", r"ZeroDivisionError: division by zero \(bot.py, line 2\)"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_python_bot_that_cannot_load_is_explained(tmp_path, source, message):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(ForestShuffleError, match=message):
        make_bot(f"py:{tmp_path}/bot.py:B")


def test_making_a_simple_bot_loads_no_heavy_library():
    code = "import sys, forest_shuffle as f; f.make_bot('greedy'); print({'numpy', 'scipy', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True) == "set()\n"
