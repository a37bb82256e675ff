"""The main commands on the lowest versions that pyproject.toml allows, with the checkout's own compiled code.

PyTorch is left out, since its old builds take several GB.
"""

import contextlib
import json
import os
import random
import select
import subprocess
import sys
import time
import tomllib

import pytest
from builds import COMMAND, ROOT, run
from serving import Client, ServerProcess

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.version_info >= (3, 12) or os.name != "posix", reason="old releases have no wheels here"),
]
SAMPLES = ROOT / "tests" / "samples"
_BLAS = "import numpy, scipy.linalg, threadpoolctl; print(*(it['user_api'] for it in threadpoolctl.threadpool_info()))"
_BARE_OPTION = """
from forest_shuffle.commands.train import command
print(command.make_context("train", ["--out", "run", "--every-table", "--minutes", "1"]).params["every_table"])
"""
_ENVIRONMENTS = """
from pettingzoo.test import api_test
from forest_shuffle.environments import forest_shuffle_v0
api_test(forest_shuffle_v0.env(), num_cycles=50)
solo = forest_shuffle_v0.gym_env()
solo.reset(seed=1)
print(len(solo.step(int(solo.unwrapped.action_masks().argmax()))))
"""
_SCHEDULER = """
import sys
from distributed import LocalCluster
with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", host="127.0.0.1",
                  dashboard_address="127.0.0.1:0", worker_dashboard_address="127.0.0.1:0") as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    bounds = [*project["dependencies"], *extras["cluster"], *extras["environments"]]
    assert all(">=" in bound for bound in bounds)
    return [bound.replace(">=", "==") for bound in bounds]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lowest")
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/python", "-m", "pip", "install", "--no-compile", *lowest_versions(), cwd=folder)
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (packages / "forest_shuffle").symlink_to(ROOT)
    return folder / "venv/bin/python"


@pytest.fixture
def command(python, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return [python, *COMMAND[1:]]


def test_tables_and_cards(command, tmp_path):
    (tmp_path / "old.txt").write_text((SAMPLES / "table-uk.txt").read_text(encoding="utf-8"), encoding="cp1251")
    assert json.loads(run(*command, "score", "old.txt", "--json"))["winners"] == ["Анна"]
    assert json.loads(run(*command, "advise", SAMPLES / "table.txt", "--bot=net", "--json"))["moves"]
    assert "Lynx" in run(*command, "cards")
    assert "Did you mean Lynx" in subprocess.run([*command, "cards", "linx"], capture_output=True, text=True).stderr


def test_a_plain_game_and_its_review(command):
    run(*command, "play", "--plain", "--opponent=net", "--seed=1", "--save=game.json", stdin="1\n" * 5000)
    assert json.loads(run(*command, "review", "game.json", "--bot=net", "--json"))["mistakes"]


def test_the_full_screen_game(command, tmp_path):
    ours, theirs = os.openpty()
    screen, deadline = b"", time.monotonic() + 120
    options = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "env": {**os.environ, "TERM": "xterm-256color"}}
    with subprocess.Popen([*command, "play", "--opponent=random", "--seed=1", "--save=game.json"], **options) as game:
        try:
            while moves_in(tmp_path / "game.json") < 6:
                assert game.poll() is None and time.monotonic() < deadline, screen.decode(errors="replace")
                if select.select([ours], [], [], 0.3)[0]:
                    screen += os.read(ours, 2**16)
                elif b"Clearing" in screen:
                    os.write(ours, b"d")
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)
    assert b"Traceback" not in screen


def test_a_game_in_the_browser(command):
    with contextlib.ExitStack() as stack:
        host = Client(stack.enter_context(contextlib.closing(ServerProcess(command=command))).address, stack)
        assert "<main>" in host.request("GET", "/").text
        tab = host.table(game := host.new_game("person", "easy"))
        for _decision in range(5):
            tab.until_asked().decide(random.Random(1))
        assert len(host.get(f"games/{game}/record").json["moves"]) > 5


def moves_in(path):
    return len(json.loads(path.read_bytes())["moves"]) if path.exists() else 0


def test_a_match_a_tuning_run_and_the_benchmarks(command, tmp_path):
    match = run(*command, "match", "greedy", "random", "net", "--games=6", "--jobs=1", "--out=match", "--json")
    assert len(json.loads(match)["bots"]) == 3
    run(
        *command,
        "tune",
        "ismcts:iterations=1,evaluator=rollout",
        "--param=exploration=5:400",
        "--games=60",
        "--jobs=1",
        "--out=tuned",
    )
    assert "exploration" in run(*command, "bots", "tuned/best.toml")
    assert json.loads(run(*command, "bench", "playouts", "--seconds=0.01", "--json"))["games_per_s"] > 0


def test_what_training_and_tuning_assume(command, python):
    assert float(run(python, "-c", _BARE_OPTION)) > 0
    assert sys.platform == "darwin" or "blas" in run(python, "-c", _BLAS)


def test_the_environments(command, python):
    assert run(python, "-c", _ENVIRONMENTS).split()[-1] == "5"


def test_a_match_on_a_cluster(command, python):
    with subprocess.Popen([python, "-c", _SCHEDULER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as dask:
        address = dask.stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        result = run(*command, "match", "greedy", "random", "--games=10", "--scheduler", address, "--json")
    assert json.loads(result)["games"] == 10
