"""The ways that a stranger installs the package: each into a fresh environment, away from the checkout."""

import contextlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from builds import ROOT, copy_sources, run, source_files
from serving import Client, ServerProcess

pytestmark = pytest.mark.slow
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


@pytest.fixture(autouse=True)
def away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist, as a release is."""
    copy = copy_sources(tmp_path_factory.mktemp("release"))
    run(sys.executable, "-P", "-m", "build", cwd=copy)
    (built,) = (copy / "dist").glob("*.whl")
    return built


def newest_python():
    """Of this one, those on the PATH and pyenv's."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for minor in range(30, sys.version_info.minor, -1):
        for path in (shutil.which(f"python3.{minor}"), *pyenv.glob(f"versions/3.{minor}.*/bin/python")):
            if path and subprocess.run([path, "-c", "import ensurepip"], capture_output=True).returncode == 0:
                return path
    return sys.executable


def fresh_environment(folder, *requirements, python=sys.executable, env=None):
    run(python, "-m", "venv", folder)
    run(folder / SCRIPTS / "python", "-m", "pip", "install", "--no-compile", *requirements, env=env)
    return folder / SCRIPTS


def play_a_game(scripts):
    """Against the network and the search, in Ukrainian, and serving the page, so that every kind of file is needed."""
    command = scripts / "forest-shuffle"
    options = ["--plain", "--lang=uk", "--opponent=best:iterations=8,threads=1", "--seed=1", "--save=game.json"]
    assert re.search("[а-яіїє]{5}", run(command, "play", *options, stdin="1\n" * 5000))
    assert json.loads(run(command, "perft", "game.json", "--depth=1", "--json"))["nodes"] == 0
    assert len(json.loads(Path("game.json").read_text(encoding="utf-8"))["moves"]) > 100
    with contextlib.ExitStack() as stack:
        host = Client(stack.enter_context(contextlib.closing(ServerProcess(command=[command]))).address, stack)
        assert host.request("GET", "/page/drawing/cards.js").status == 200


def test_the_wheel_holds_the_package_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name.removeprefix("forest_shuffle/") for name in archive.namelist() if ".dist-info/" not in name}
    sources = {path.relative_to(ROOT).as_posix() for path in source_files()}
    left_out = ("tests/", "docs/", "training/long_run/", ".")
    shipped = {name for name in sources if "/" in name and not name.startswith(left_out)}
    made = {name for name in names if name.endswith((".so", ".pyd", ".mo"))}
    assert names - made == shipped | {"__init__.py", "cli.py", "py.typed", "engine/data/built.json"}


def test_the_wheel_plays(wheel, tmp_path):
    scripts = fresh_environment(tmp_path / "venv", wheel)
    play_a_game(scripts)
    bench = subprocess.run([scripts / "forest-shuffle", "bench", "--seconds=0.001"], capture_output=True, text=True)
    assert (bench.returncode, bench.stderr) == (0, "")
    run(scripts / "forest-shuffle", "perft", "--check", "--depth=4", env={"FOREST_SHUFFLE_INSTRUCTIONS": "plain"})
    add_what_is_missing(scripts / "python")


def add_what_is_missing(python):
    """The command that a missing extra's message gives must really add it."""
    use = "from forest_shuffle.environments import forest_shuffle_v0; forest_shuffle_v0.env().reset()"
    message = subprocess.run([python, "-c", use], capture_output=True, text=True).stderr
    assert "'environments' extra" in message
    run(*shlex.split(message.strip().splitlines()[-1]))
    run(python, "-c", use)


def test_a_git_url_installs_and_plays_on_the_newest_python(tmp_path):
    copy = copy_sources(tmp_path / "origin")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], [*author, "commit", "-m", "The sources"]):
        run("git", *words, cwd=copy)
    # The wheel has had the full build. This one only has to find its sources, and compiles several times faster.
    quick = {"FOREST_SHUFFLE_BUILD": "plain", "FOREST_SHUFFLE_CHECKED": "1"}
    play_a_game(fresh_environment(tmp_path / "venv", f"git+{copy.as_uri()}", python=newest_python(), env=quick))


@pytest.mark.parametrize("tool", ["pipx", "uv tool"])
def test_an_application_installer_takes_the_wheel(tool, wheel, tmp_path, monkeypatch):
    name, *words = tool.split()
    monkeypatch.setenv("PATH", str(fresh_environment(tmp_path / "installer", name)), prepend=os.pathsep)
    folders = {"PIPX_HOME": "home", "UV_TOOL_DIR": "home", "PIPX_MAN_DIR": "man", "UV_CACHE_DIR": "cache"}
    folders |= {"PIPX_BIN_DIR": "bin", "UV_TOOL_BIN_DIR": "bin"}
    for variable, folder in folders.items():
        monkeypatch.setenv(variable, str(tmp_path / folder))
    run(name, *words, "install", "--python", sys.executable, wheel)
    play_a_game(tmp_path / "bin")
    add_what_is_missing(next(tmp_path.glob(f"home/**/forest-shuffle-ai/{SCRIPTS}")) / "python")
