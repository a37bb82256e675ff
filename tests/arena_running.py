"""Runs the command line for the tests of `match`, `tune` and `engine`."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil
from click.testing import CliRunner

from forest_shuffle.cli import main

COMMAND = [sys.executable, "-P", "-c", "from forest_shuffle.cli import main; main()"]
SAMPLES = Path(__file__).parent / "samples"
CARELESS = """
import random
from forest_shuffle import make_bot

class Careless:
    '''Greedy, but the further `x` is from 0.7 the more often it wastes a card. `idle` does nothing.'''

    def __init__(self, seed, x=0.2, idle=0.5, style="plain"):
        self.slips, self.dice, self.greedy = abs(x - 0.7), random.Random(seed), make_bot("greedy", seed)

    def choose(self, view):
        waste = self.dice.random() < self.slips and [move for move in view.legal_moves() if move.kind == "sapling"]
        return self.dice.choice(waste) if waste else self.greedy.choose(view)
"""


def invoke(*arguments, status=0, **options):
    result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def result_of(*arguments):
    return json.loads(invoke(*arguments, "--json").stdout)


def refusal(*arguments):
    result = invoke(*arguments, status=2)
    assert not result.stdout
    return result.stderr


def start(*arguments, **options):
    pipe = subprocess.PIPE
    return subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=pipe, stderr=pipe, text=True, **options)


def timeless(value):
    """A result or a log's line without the thinking times, which are all that may differ between runs."""
    if isinstance(value, dict):
        return {key: timeless(it) for key, it in value.items() if not key.startswith("seconds")}
    return [timeless(it) for it in value] if isinstance(value, list) else value


def logged(folder):
    return [timeless(json.loads(line)) for line in (folder / "games.jsonl").read_text().splitlines()]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def wait_for_games(folder, count):
    log = folder / "games.jsonl"
    wait_until(lambda: log.exists() and log.read_bytes().count(b"\n") >= count)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def documented(language, index):
    """A code block of the page on bots."""
    page = (Path(__file__).parent.parent / "docs" / "bots.md").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)[index]
