"""Copies of the checkout, and builds in them that leave the checkout's own build alone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-P", "-c", "from forest_shuffle.cli import main; main()"]
_MADE = shutil.ignore_patterns(
    ".*",
    "build",
    "dist",
    "*.egg-info",
    "__pycache__",
    "node_modules",
    "_plain",
    "_avx2",
    "*.so",
    "*.pyd",
    "*.mo",
    "built.json",
)


def run(*command, cwd=None, env=None, stdin=""):
    """The command's standard output. If it fails, the error shows all that it printed."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=cwd, env={**os.environ, **(env or {})}, input=stdin, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, f"{words} ended with {done.returncode}:\n{done.stdout[-6000:]}\n{done.stderr[-6000:]}"
    return done.stdout


def source_files():
    """As a fresh clone would have them, with changes that are not yet committed."""
    if (ROOT / ".git").exists():
        listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
        return [ROOT / name for name in listed.split("\0") if (ROOT / name).is_file()]
    files = []
    for folder, folders, names in os.walk(ROOT):
        folders[:] = set(folders) - _MADE(folder, folders)
        files += [Path(folder, name) for name in set(names) - _MADE(folder, names)]
    return files


def copy_sources(parent):
    """The copy is named after the package, so `parent` on PYTHONPATH imports it. Dates are kept, for rebuilds."""
    copy = Path(parent, "forest_shuffle")
    for path in source_files():
        target = copy / path.relative_to(ROOT)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, target)
    return copy


def build_checked(parent, **variables):
    """Builds a copy with bounds and consistency checks, and returns the environment that imports it."""
    variables = {"FOREST_SHUFFLE_CHECKED": "1", "FOREST_SHUFFLE_BUILD": "plain", **variables}
    run(sys.executable, "setup.py", "build_ext", "--inplace", cwd=copy_sources(parent), env=variables)
    return {"PYTHONPATH": str(parent), "FOREST_SHUFFLE_INSTRUCTIONS": variables["FOREST_SHUFFLE_BUILD"]}
