"""A build of a copy of the sources, with bounds checks and a consistency check after every move."""

import os
import subprocess
import sys

import pytest
from builds import COMMAND, build_checked, run

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """The copy's folder, and the environment that imports it."""
    parent = tmp_path_factory.mktemp("checked")
    return parent / "forest_shuffle", build_checked(parent)


def bench_warnings(environment):
    command = [*COMMAND, "bench", "playouts", "--seconds=0.001"]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True).stderr


def test_the_engine_and_the_bots_pass_their_tests(checked):
    copy, environment = checked
    where = "from forest_shuffle.engine import core; print(core.__file__)"
    assert run(sys.executable, "-P", "-c", where, env=environment).startswith(str(copy))
    run(sys.executable, "-Pm", "pytest", "tests/engine", "tests/ai", "tests/fuzz", cwd=copy, env=environment)


def test_a_changed_source_makes_the_build_stale_until_it_is_rebuilt(checked):
    copy, environment = checked
    (module,), (other,) = (copy / "benchmarks/_plain").iterdir(), (copy / "engine").glob("_cpu*.so")
    times = module.stat().st_mtime, other.stat().st_mtime
    assert bench_warnings(environment) == ""
    with (copy / "benchmarks/loops.pyx").open("a") as source:
        source.write("# changed\n")
    assert "stale" in bench_warnings(environment)
    variables = {"FOREST_SHUFFLE_CHECKED": "1", "FOREST_SHUFFLE_BUILD": "plain"}
    run(sys.executable, "setup.py", "build_ext", "--inplace", cwd=copy, env=variables)
    assert bench_warnings(environment) == ""
    assert (module.stat().st_mtime > times[0], other.stat().st_mtime) == (True, times[1])


def test_a_missing_compiler_is_explained(checked):
    command, environment = [sys.executable, "setup.py", "build_ext"], {**os.environ, "CC": "no-such-compiler"}
    done = subprocess.run(command, cwd=checked[0], env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "needs a C compiler" in done.stderr
    assert "Traceback" not in done.stderr
