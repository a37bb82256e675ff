"""Against a real scheduler and workers, on the loopback address."""

import json
import signal
import socket
import subprocess
import sys

import pytest
from arena_running import CARELESS, logged, refusal, result_of, start, timeless, wait_for_games, wait_until

from forest_shuffle.arena.entrants import SHIPPED_WEIGHTS

pytest.importorskip("distributed")
pytestmark = pytest.mark.slow
MATCH = ("match", "greedy", "random", "--seed", 1)
OTHER_CODE = "from forest_shuffle.arena.fingerprint import build; build()['code'] = 'another'"


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self.dask(
            "scheduler", "--port", 0, "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file
        )
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def dask(self, *arguments):
        command = [sys.executable, "-m", "dask", *map(str, arguments), "--no-dashboard"]
        command += [] if "--listen-address" in arguments else ["--host", "127.0.0.1"]
        with open(self.folder / f"{len(self.processes)}.log", "w") as log:
            self.processes.append(subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log))
        return self.processes[-1]

    def worker(self, *options):
        local = ("--local-directory", self.folder, "--dashboard-address", "127.0.0.1:0")
        process = self.dask("worker", self.address, "--nthreads", 1, "--no-nanny", *local, *options)
        wait_until(lambda: "Registered to" in (self.folder / f"{len(self.processes) - 1}.log").read_text())
        return process


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    (tmp_path / "cluster").mkdir()
    monkeypatch.chdir(tmp_path)
    cluster = Cluster(tmp_path / "cluster")
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


def test_a_killed_worker_changes_nothing(cluster, tmp_path):
    doomed, _ = cluster.worker(), cluster.worker()
    process = start(*MATCH, "--games", 1000, "--scheduler", cluster.address, "--out", "away", "--json")
    wait_for_games(tmp_path / "away", 100)
    doomed.kill()
    output, errors = process.communicate()
    assert "Traceback" not in errors
    assert timeless(json.loads(output)) == timeless(result_of(*MATCH, "--games", 1000, "--out", "home"))
    assert logged(tmp_path / "away") == logged(tmp_path / "home")


def test_paused_and_unreachable_workers_are_lost_and_hold_nothing_up(cluster, tmp_path):
    with socket.socket() as deaf, socket.socket() as spare:
        for it in (deaf, spare):
            it.bind(("127.0.0.1", 0))
        contact, listen = ("tcp://{}:{}".format(*it.getsockname()) for it in (deaf, spare))
        spare.close()
        cluster.worker("--contact-address", contact, "--listen-address", listen)
        cluster.worker("--memory-limit", "60MB")
        process = start(*MATCH, "--games", 400, "--scheduler", cluster.address, "--json")
        said = process.stderr.readline() + process.stderr.readline()
        assert "is lost: it is paused for lack of memory" in said
        assert f"{contact} is lost: it does not answer" in said
        cluster.worker()
        output = process.communicate()[0]
    assert timeless(json.loads(output)) == timeless(result_of(*MATCH, "--games", 400))


def test_the_games_of_a_worker_that_freezes_are_played_elsewhere(cluster, tmp_path):
    frozen, _ = cluster.worker(), cluster.worker()
    process = start(*MATCH, "--games", 4000, "--scheduler", cluster.address, "--out", "away", "--json")
    wait_for_games(tmp_path / "away", 500)
    frozen.send_signal(signal.SIGSTOP)
    output, errors = process.communicate()
    assert "is lost: it" in errors
    assert timeless(json.loads(output)) == timeless(result_of(*MATCH, "--games", 4000))


def test_other_code_is_refused(cluster):
    cluster.worker("--preload", OTHER_CODE)
    process = start(*MATCH, "--scheduler", cluster.address)
    assert "Error: every worker is refused" in process.communicate()[1]
    assert process.returncode == 2
    cluster.worker()
    output, errors = start(*MATCH, "--scheduler", cluster.address, "--json").communicate()
    assert "is refused: it has another version of the code" in errors
    assert timeless(json.loads(output)) == timeless(result_of(*MATCH))


def test_files_reach_a_worker_that_cannot_read_them(cluster, tmp_path):
    files = {tmp_path / "bot.py": CARELESS.encode(), tmp_path / "w.npz": SHIPPED_WEIGHTS.read_bytes()}
    for path, content in files.items():
        path.write_bytes(content)
    match = ("match", "py:bot.py:Careless", "net:weights=w.npz", "--games", 4, "--seed", 1)
    at_home = result_of(*match)
    process = start(*match, "--scheduler", cluster.address, "--json")
    assert "waiting for workers" in process.stderr.readline()
    for path in files:
        path.unlink()
    cluster.worker()
    assert timeless(json.loads(process.communicate()[0])) == timeless(at_home)


def test_tuning_gives_the_same_and_a_lost_scheduler_is_explained(cluster, tmp_path):
    cluster.worker()
    tune = ("tune", "ismcts:evaluator=rollout,iterations=4", "--games", 30, "--seed", 1)
    away = result_of(*tune, "--scheduler", cluster.address, "--out", "away")
    assert timeless(away) == timeless(result_of(*tune, "--out", "home"))
    process = start(*MATCH, "--games", 10**6, "--scheduler", cluster.address, "--out", "run")
    wait_for_games(tmp_path / "run", 1)
    cluster.scheduler.kill()
    errors = process.communicate()[1]
    assert (process.returncode, "lost the scheduler" in errors, "Traceback" in errors) == (2, True, False), errors


@pytest.mark.parametrize("address", ["", "foo://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1:99999"])
def test_a_malformed_address_is_explained(address):
    assert "no scheduler's address" in refusal(*MATCH, "--scheduler", address)


def test_an_unreachable_scheduler_is_explained():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        assert "no Dask scheduler answered" in refusal(*MATCH, "--scheduler", "{}:{}".format(*ours.getsockname()))


def test_luck_is_measured_on_the_workers(cluster):
    cluster.worker()
    sweep = ("sweep", "easy", "--param", "beam=1/2", "--against", "greedy", "--seed", 1)
    result_of(*sweep, "--games", 2, "--no-adjust", "--out", "away")
    away = result_of(*sweep, "--games", 6, "--scheduler", cluster.address, "--out", "away")
    assert timeless(away) == timeless(result_of(*sweep, "--games", 6))
    assert away["referee_hash"]


def test_training_goes_on_without_a_killed_worker(cluster, tmp_path):
    pytest.importorskip("torch")
    doomed, _ = cluster.worker(), cluster.worker()
    # The run is long and is stopped, since on a busy machine one checkpoint's matches can outlast a short one.
    train = ("train", "--minutes", 10, "--checkpoints", 100, "--memory", 16, "--out", "run", "--pool", "shipped")
    process = start(*train, "--scheduler", cluster.address)

    def games():
        return [it["games"] for it in json.loads((tmp_path / "run" / "training.json").read_text())["checkpoints"]]

    try:
        wait_until((tmp_path / "run" / "curve.png").exists)
        doomed.kill()
        before = games()[-1]
        wait_until(lambda: games()[-1] > before > 0)
    finally:
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert process.returncode == 130
    assert "is lost" in errors and "Traceback" not in errors


def test_a_data_set_is_the_same_as_at_home(cluster, tmp_path):
    cluster.worker()
    for options in (("--out", "away", "--scheduler", cluster.address), ("--out", "home")):
        assert result_of("selfplay", "net", "--games", 4, "--seed", 1, *options)["games"] == 4
    assert (tmp_path / "away/positions.csv").read_text() == (tmp_path / "home/positions.csv").read_text()
