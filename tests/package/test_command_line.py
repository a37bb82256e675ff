"""What every command owes its user: examples, a quick start, completion and quiet pipes."""

import json
import os
import shlex
import subprocess
import sys

import click
import pytest
from builds import COMMAND, run
from click.testing import CliRunner

from forest_shuffle import __version__
from forest_shuffle.cli import COMMANDS, main

HEAVY = {
    "chardet",
    "numpy",
    "scipy",
    "matplotlib",
    "optuna",
    "torch",
    "textual",
    "rich",
    "distributed",
    "rapidfuzz",
    "pettingzoo",
    "fastapi",
    "uvicorn",
}
_ASK_FOR_HELP = """
import json, sys
from click.testing import CliRunner
import forest_shuffle.cli as cli
loaded = {}
for name in ["", *cli.COMMANDS]:
    before = set(sys.modules) if name else set()
    assert CliRunner().invoke(cli.main, [*name.split(), "--help"]).exit_code == 0, name
    loaded[name] = sorted(set(sys.modules) - before)
print(json.dumps(loaded))
"""


def test_version():
    assert CliRunner().invoke(main, ["--version"]).stdout == f"forest-shuffle, version {__version__}\n"


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_has_examples_that_use_real_options(name):
    text = CliRunner().invoke(main, [*name.split(), "--help"], catch_exceptions=False).stdout
    examples = text.partition("Examples:")[2].replace("\\\n", " ").partition("\n\n")[0]
    calls = [shlex.split(line.partition("forest-shuffle ")[2]) for line in examples.splitlines()]
    calls = [words for words in calls if words]
    assert any(name in ("", words[0]) for words in calls)
    for command, *words in calls:
        parameters = main.get_command(click.Context(main), command).params
        flags = {flag for it in parameters for flag in (*it.opts, *it.secondary_opts)}
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= flags


def test_help_imports_nothing_heavy():
    loaded = json.loads(run(sys.executable, "-P", "-c", _ASK_FOR_HELP))
    assert {name: heavy for name, modules in loaded.items() if (heavy := HEAVY.intersection(modules))} == {}
    assert "forest_shuffle.engine.core" not in loaded[""]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_a_completion_script_is_printed(shell):
    result = CliRunner().invoke(main, env={"_FOREST_SHUFFLE_COMPLETE": f"{shell}_source"})
    assert f"_FOREST_SHUFFLE_COMPLETE={shell}_complete" in result.stdout


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("p", ["plain,play", "plain,perft"]),
        ("perft --di", ["plain,--divide"]),
        ("perft mid", ["plain,middle"]),
        ("bench playouts p", ["plain,playouts", "plain,perft", "plain,python", "plain,payment"]),
        ("perft ./", ["file,./"]),
    ],
)
def test_completion(typed, offers):
    words = {"COMP_WORDS": f"forest-shuffle {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert CliRunner().invoke(main, env={"_FOREST_SHUFFLE_COMPLETE": "bash_complete", **words}).stdout.split() == offers


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "cards",
        "bots ismcts",
        "score --example",
        "perft crowded --depth 2 --divide",
        "bench playouts --seconds 0.001 --json",
        "match random random --games 2 --jobs 1",
        "play --plain --opponent random --seed 1",
    ],
)
def test_output_to_a_closed_pipe_ends_quietly(line):
    """As after `| head`, but with the reader gone from the start, so that the write is sure to fail."""
    reader, writer = os.pipe()
    os.close(reader)
    environment = {**os.environ, "PYTHONWARNINGS": "ignore:the build is stale"}
    with open(writer, "wb") as pipe:
        done = subprocess.run(
            [*COMMAND, *line.split()], input=b"1\n" * 5000, stdout=pipe, stderr=subprocess.PIPE, env=environment
        )
    assert done.stderr == b""
    assert done.returncode in (0, 1)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("score --example >&-", 0, ""),
        ("score - <&-", 2, "Error: cannot read standard input: it is closed\n"),
        ("score - <&- 2>&-", 2, ""),
        ("engine greedy <&- >&-", 0, ""),
        ("match random random --games 2 --jobs 1 <&- >&- 2>&-", 0, ""),
    ],
)
def test_a_closed_stream_brings_no_traceback(line, status, message):
    environment = {**os.environ, "PYTHONWARNINGS": "ignore:the build is stale"}
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", message)


@pytest.mark.parametrize(("typed", "meant"), [("mach", "'match'?"), ("PLAY", "'play'?"), ("card", "'cards'?")])
def test_a_misspelt_command_gets_a_suggestion(typed, meant):
    result = CliRunner().invoke(main, [typed])
    assert result.exit_code == 2
    assert f"Did you mean {meant}" in result.stderr
