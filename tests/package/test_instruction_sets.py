import json
import sys

import pytest
from builds import COMMAND, ROOT, run

from forest_shuffle.engine.processor import INSTRUCTIONS, VARIABLE, runnable


@pytest.mark.parametrize("instructions", runnable())
def test_every_instruction_set_that_runs_here_plays_the_reference_games(instructions):
    chosen = {VARIABLE: instructions}
    where = run(sys.executable, "-P", "-c", "from forest_shuffle.engine import core; print(core.__file__)", env=chosen)
    assert f"_{instructions}" in where
    if instructions != INSTRUCTIONS:  # the rest of the suite runs on that one
        tests = ["tests/engine/test_reference.py", "tests/benchmarks/test_signatures.py"]
        run(sys.executable, "-Pm", "pytest", "-p", "no:cacheprovider", *tests, cwd=ROOT, env=chosen)
    assert json.loads(run(*COMMAND, "perft", "--check", "--depth=4", "--json", env=chosen))["agrees"]
