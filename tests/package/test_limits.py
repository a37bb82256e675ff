"""An input past its limit is refused before it is read, under a cap on memory and processor time."""

import os
import subprocess

import pytest
from builds import COMMAND

resource = pytest.importorskip("resource")
MEMORY, SECONDS = 2**30, 20


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


@pytest.mark.parametrize(
    "line",
    [
        "perft huge --depth 1",
        "perft - --depth 1",
        "play --plain --resume huge",
        "score huge",
        "advise huge",
        "review huge",
        "bench playouts --compare huge",
        "engine huge.toml",
        "engine greedy",
        "match net:weights=huge greedy --games 2 --jobs 1",
        pytest.param("engine ismcts:" + "x" * 100_000, id="a long spec"),
    ],
)
def test_eight_gigabytes_are_refused(line, tmp_path):
    for name in ("huge", "huge.toml"):
        with open(tmp_path / name, "wb") as file:
            file.truncate(8 * 2**30)  # sparse: it takes no room on the disk
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # each of numpy's threads sets memory aside
    with open(tmp_path / "huge", "rb") as stdin:
        options = {"cwd": tmp_path, "env": environment, "stdin": stdin, "preexec_fn": capped}
        done = subprocess.run([*COMMAND, *line.split()], capture_output=True, text=True, **options)
    assert done.returncode == 2, done.stderr
    assert any(words in done.stderr for words in ("limit", "at most", "longer than"))
    assert len(done.stderr) < 500
