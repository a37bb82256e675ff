import json
import shlex
import sys
from pathlib import Path

import arena_running
import pytest
from builds import COMMAND
from click.testing import CliRunner
from games import reference

from forest_shuffle.benchmarks import positions, searches
from forest_shuffle.benchmarks.alternation import alternate
from forest_shuffle.cli import main

SAMPLE = Path(__file__).parent.parent / "samples/bench-1.json"
pytestmark = pytest.mark.filterwarnings("ignore:the build is stale")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(json.dumps(reference("games.jsonl")[0]["record"]))


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    for name in ("_BEST_ITERATIONS", "_BEST_SCALING_ITERATIONS"):
        monkeypatch.setattr(searches, name, 30)


def invoke(line, stdin=None):
    words = shlex.split(line)
    quick = ["--seconds", "0.001"] if words[0] == "bench" else []
    return CliRunner().invoke(main, [words[0], *quick, *words[1:]], input=stdin, catch_exceptions=False)


def answer(line, stdin=None):
    result = invoke(f"{line} --json", stdin)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def cases(line):
    return [(it["workload"], it["case"], it["threads"]) for it in answer(line)["figures"]]


def python_command(code):
    return shlex.quote(shlex.join([sys.executable, "-c", code]))


def test_playouts_give_games_and_moves_and_name_the_build():
    run = answer("bench playouts")
    assert 200 < run["moves_per_s"] / run["games_per_s"] < 500
    assert run["build"].keys() == {"version", "instructions", "compiler", "python", "sources"}
    assert run["machine"]["processor"]
    assert len(run["figures"][0]["rates"]) >= 7


def test_bare_bench_prints_every_workload_in_one_table():
    lines = invoke("bench").stdout.split("\n\n")[1].splitlines()
    assert {line.split()[0] for line in lines[1:]} == {
        *("playouts", "perft", "movegen", "search", "eval", "best", "selfplay", "python")
    }


def test_best_searches_three_tables_or_the_positions_given():
    assert [case for _, case, _ in cases("bench best")] == ["2p+alpine+edge", "3p+alpine+edge", "5p+alpine+edge"]
    assert cases("bench best end --threads 2") == [("best", "end, long", 1), ("best", "end, long", 2)]


def test_games_positions_and_records_can_be_chosen():
    assert cases("bench playouts search --players 4 --expansions edge") == [
        ("playouts", "4p+edge", 1),
        ("search", "halfway 4p+edge", 1),
    ]
    names = [case for _, case, _ in cases("bench MOVEGEN Crowded game.json")]
    assert (len(names), names[0]) == (4, "list crowded")
    assert names[1].startswith("list game.json at ")


def test_threads_show_scaling():
    assert [threads for *_, threads in cases("bench playouts --threads 6")] == [1, 2, 4, 6]
    assert "scaling" in invoke("bench search end --threads 2").stdout


def test_a_saved_run_is_compared():
    saved = answer("bench playouts --save run.json")
    assert json.loads(Path("run.json").read_text()) == saved
    run = answer("bench playouts python --compare run.json --save run.json")
    (ratio,) = run["comparison"]["ratios"]
    assert ratio["ratio"] == pytest.approx(run["moves_per_s"] / saved["moves_per_s"])
    assert not run["comparison"]["machines_differ"]


def test_two_stored_runs_are_compared():
    run = json.loads(SAMPLE.read_text())
    Path("old.json").write_text(json.dumps(run))
    run["figures"][0]["rates"] = [2 * rate for rate in run["figures"][0]["rates"]]
    Path("new.json").write_text(json.dumps(run | {"build": {"version": "\x1b[2J"}}))
    assert (
        arena_running.result_of("bench", "--compare", "old.json", "new.json")["comparison"]["ratios"][0]["ratio"] == 2
    )
    shown = arena_running.invoke("bench", "--compare", "old.json", "new.json", color=True).stdout
    assert "Ratios are new.json over old.json." in shown
    assert "\x1b" not in shown
    assert "measures nothing" in invoke("bench --compare old.json new.json --save third.json").stderr
    assert "none of these figures" in invoke("bench movegen --compare old.json game.json").stderr


def test_against_runs_the_other_build_in_every_round():
    slow = json.loads(SAMPLE.read_text())
    slow["figures"][0] |= {"rates": [1, 1], "cpu_rates": [2, 2]}
    Path("slow.json").write_text(json.dumps(slow))
    other = python_command("import sys; print(*sys.argv[1:], file=open('log', 'a')); print(open('slow.json').read())")
    (ratio,) = answer(f"bench playouts --rounds 3 --against {other}")["comparison"]["ratios"]
    assert ratio["low"] <= ratio["ratio"] <= ratio["high"]
    assert ratio["ratio"] > 100
    call = "bench --paced --json --seconds=0.001 --players=2 --expansions= --seed=1 --threads=1 -- playouts"
    assert Path("log").read_text().splitlines() == [call] * 3


def test_against_keeps_two_real_builds_in_step():
    arguments = ["playouts", "movegen", "end"]
    ((ours, theirs),) = alternate((COMMAND, COMMAND), arguments, 3, 1, 0.001, lambda done: None)
    assert [(it.key, len(it.rates)) for it in ours.figures] == [(it.key, len(it.rates)) for it in theirs.figures]
    assert [len(it.rates) >= 7 for it in ours.figures] == [True] * 3


def test_perft_counts_a_name_a_record_and_standard_input():
    row = reference("perft.jsonl")[6]
    assert answer("perft opening --depth 4")["nodes"] == 6312
    assert answer("perft - --depth 3", json.dumps(row["record"]))["nodes"] == row["counts"][2]
    assert answer("perft game.json --at 50 --depth 1")["nodes"] == reference("games.jsonl")[0]["legal_counts"][50]
    assert answer("perft game.json --depth 2 --divide")["nodes"] == 0
    assert answer("perft end --depth 0 --divide")["nodes"] == 1


def test_divide_adds_up():
    result = answer("perft middle --depth 3 --divide")
    assert (len(result["divide"]), sum(result["divide"].values()), result["nodes"]) == (73, 44174, 44174)
    assert "Depth 3: 44,174 nodes" in invoke("perft middle --depth 3 --divide").stdout


def test_the_stored_counts_agree():
    result = answer("perft --check --depth 5")
    assert result["agrees"]
    assert [(it["name"], it["depth"]) for it in result["positions"]] == [(name, 5) for name in positions.NAMES]


@pytest.mark.slow
def test_the_stored_counts_agree_at_every_depth():
    assert answer("perft --check")["agrees"]


def test_check_names_the_first_position_and_move_that_differ(monkeypatch):
    records = {name: positions.stored(name) for name in positions.NAMES}
    right = records["end"]["perft"]["draw"][1]
    records["end"]["perft"]["draw"][1] = 999
    monkeypatch.setattr(positions, "stored", records.get)
    result = invoke("perft --check --depth 3")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-1] == f"end: differs at depth 2 after 'draw': counted {right}, stored 999"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bench playout", "is no workload (playouts,"),
        ("bench playouts middle", "take no position"),
        ("bench --seconds nan", "--seconds"),
        ("bench --threads 0", "--threads"),
        ("bench --players 9", "--players"),
        ("bench --rounds 5", "goes with --against"),
        ("bench playouts --save nowhere/run.json", "cannot write"),
        ("bench playouts --save game.json/run.json", "cannot write"),
        ("bench perft game.json --save game.json", "would overwrite"),
        ("bench playouts --compare missing.json", "cannot read missing.json"),
        ("bench playouts --compare game.json", "has no 'figures'"),
        (f"bench playouts --players 3 --compare {shlex.quote(str(SAMPLE))}", "has none of these figures"),
        ("bench playouts --compare a --against b", "not both"),
        ("bench playouts --against ''", "needs the other build's command"),
        ("bench playouts --against '\"'", "cannot split"),
        ("bench playouts --against ./missing", "cannot run"),
        ("bench playouts --against " + python_command("exit('broken')"), "status 1: broken"),
        ("bench playouts --against " + python_command("print('hello')"), "is not JSON"),
        ("perft", "Give a position and a depth"),
        ("perft openin --depth 2", "opening, middle"),
        ("perft opening --depth -1", "--depth"),
        ("perft opening --depth 1 --at 3", "--at"),
        ("perft game.json --check", "Counts are stored for"),
    ],
)
def test_a_mistake_gets_one_message(line, cause):
    result = invoke(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("format", 2, "from a later release"),
        ("machine", [], "'machine' must be"),
        ("figures", [3], "'workload' must be"),
        ("rates", [1, 0], "'rates' must be"),
        ("rates", [1, float("nan")], "'rates' must be"),
        ("cpu_rates", [10**400, 1], "'cpu_rates' must be"),
        ("threads", "1", "'threads' must be"),
    ],
)
def test_a_bad_comparison_file_gets_one_message(key, value, cause):
    run = json.loads(SAMPLE.read_text())
    (run if key in run else run["figures"][0])[key] = value
    result = invoke("bench playouts --compare -", json.dumps(run))
    assert result.exit_code == 2
    assert cause in result.stderr
