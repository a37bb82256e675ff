"""The examples in the README and the docs run, and their links lead somewhere."""

import json
import re
import runpy
import shlex
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from forest_shuffle.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.mark.parametrize(
    ("page", "printed"), [("README.md", r"\[\d+, \d+\]\n"), ("docs/library.md", r"(.*lead .*\n){3}")]
)
def test_the_python_example_runs(page, printed, capsys):
    exec(blocks(page, "python")[0], {})
    assert re.search(printed + "$", capsys.readouterr().out)


def test_the_evaluator_tutorial_runs(tmp_path, monkeypatch):
    assert blocks("docs/evaluators.md", "python")[0] in (ROOT / "docs/examples/thrifty.py").read_text()
    monkeypatch.chdir(tmp_path)
    results = []
    for command, games in zip(blocks("docs/evaluators.md", "sh"), (40, 4), strict=True):
        words = [word.replace("docs/", f"{ROOT}/docs/") for word in shlex.split(command)[1:]]
        result = CliRunner().invoke(main, [*words, "--games", str(games), "--seed", "1", "--jobs", "1", "--json"])
        assert result.exit_code == 0, result.stderr
        results.append(json.loads(result.stdout))
    assert 1 <= results[0]["best"]["beam"] <= 8
    assert (results[1]["games"], results[1]["bots"][0]["forfeits"]) == (4, 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_self_play_facts_add_up(capsys):
    runpy.run_path(str(ROOT / "docs/examples/self_play_facts.py"))["main"]("20", "3", "hard", "alpine")
    printed = capsys.readouterr().out
    assert sum(map(float, re.findall(r"seat \d: wins (\S+)", printed))) == pytest.approx(100, abs=0.2)
    assert sum(map(int, re.findall(r"^ \d +(\d+) ", printed, re.MULTILINE))) > 20 * 10
    assert "\nBeech " in printed
    assert "\nEuropean Larch " in printed
    median, low, high = map(int, re.search(r"^points +(\d+) \((\d+) to (\d+)\)", printed, re.MULTILINE).groups())
    assert 50 < low < median < high


def test_a_card_that_was_seen_once_proves_little():
    win_rate = runpy.run_path(str(ROOT / "docs/examples/self_play_facts.py"))["win_rate"]
    assert win_rate(np.array([1.0])) == "100.0 in 100 (20.7 to 100.0)"
