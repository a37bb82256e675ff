"""The folder of a run: its settings and versions, a lock, and the names of its files."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from forest_shuffle.arena.fingerprint import build
from forest_shuffle.arena.game_log import GAMES
from forest_shuffle.arena.luck_log import LUCK, REFEREE
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.storage.files import write_atomically
from forest_shuffle.storage.json_files import read_json
from forest_shuffle.storage.outputs import Name, refuse_overwriting

FORMAT = 1
SETTINGS, LOCK = "run.json", ".lock"
POSITIONS, PART = "positions.csv", "part-"
PLOTS = ("plot.png", "plot.svg")
_RESULTS = (
    GAMES,
    LUCK,
    "result.json",
    "results.csv",
    "games.csv",
    "best.toml",
    "report.html",
    "steps.json",
    "study.db",
)


class RunFolderError(ForestShuffleError):
    """A folder that cannot be resumed or reported."""


def own_files(folder: Path, kind: str) -> list[Path]:
    """All that a run may keep there."""
    return [folder / name for name in (SETTINGS, LOCK, REFEREE, *_results(kind))]


def _results(kind: str) -> tuple[str, ...]:
    return {"sweep": (*_RESULTS, *PLOTS), "selfplay": (GAMES, "result.json", POSITIONS, f"{PART}00000.npz")}.get(
        kind, _RESULTS
    )


def fresh_seed() -> int:
    return secrets.randbits(32)  # short enough to type again


def read_run(folder: Path, kind: str) -> dict[str, Any]:
    """The specs in it are only ever shown and compared. Nothing that a folder names is run."""
    if not (folder / SETTINGS).exists():
        raise RunFolderError(f"{folder} holds no run: it has no {SETTINGS}")
    run = read_json(folder / SETTINGS)
    version = run.get("format")
    if type(version) is int and version > FORMAT:
        raise RunFolderError(f"{folder} has format {quoted(version)}, from a later release; this one reads {FORMAT}")
    if version != FORMAT or not all(isinstance(run.get(key), dict) for key in ("settings", "build")):
        raise RunFolderError(f"{folder / SETTINGS} is damaged")
    if run.get("kind") != kind:
        raise RunFolderError(f"{folder} holds a run of {quoted(run.get('kind'))}, not of {kind!r}")
    return run


def made_by(run: Mapping[str, Any]) -> dict[str, str]:
    return {key: str(it) for key, it in run["build"].items()}


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Around code that takes values from a file of a run, which an editor may have been at."""
    try:
        yield
    except ForestShuffleError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        raise RunFolderError(f"{path} is damaged") from None


def write_json(path: Path, data: Mapping[str, Any]) -> None:
    write_atomically(path, json.dumps(data, indent=2, allow_nan=False) + "\n")


@contextmanager
def open_run(folder: Path, kind: str, settings: dict[str, Any], inputs: Iterable[Name]) -> Iterator[int]:
    """Locks the folder, and starts or resumes the run in it. Gives the seed: without one, the folder's or a new one."""
    refuse_overwriting("--out", own_files(folder, kind), inputs)
    with locked(folder):
        settings = json.loads(json.dumps(settings))
        if has_games(folder, kind):
            run = read_run(folder, kind)
            with reading(folder / SETTINGS):
                if settings["seed"] is None:
                    settings["seed"] = int(run["settings"]["seed"])
                _check_same(folder, run, settings)
        else:
            if settings["seed"] is None:
                settings["seed"] = fresh_seed()
            run = {"format": FORMAT, "kind": kind, "settings": settings, "build": build()}
            write_json(folder / SETTINGS, run)
        yield settings["seed"]


def locked(folder: Path) -> AbstractContextManager[object]:
    """Makes the folder if need be. The system frees the lock of a program that is killed."""
    from filelock import FileLock, Timeout

    try:
        return FileLock(folder / LOCK, timeout=0).acquire()
    except Timeout:
        raise RunFolderError(f"{folder} is in use by another run") from None
    except OSError as error:
        raise RunFolderError(
            f"cannot write in {folder}: {'it is a file' if folder.is_file() else error.strerror}"
        ) from None


def has_games(folder: Path, kind: str) -> bool:
    """A run that never got to a game, perhaps for a slip in its command, leaves nothing to protect."""
    if (folder / SETTINGS).exists():
        read_run(folder, kind)
        return (folder / GAMES).exists() and (folder / GAMES).stat().st_size > 0
    for name in _results(kind):
        if (folder / name).exists():
            raise RunFolderError(
                f"{folder} has a {name} but no {SETTINGS}; give another folder, so that it is not lost"
            )
    return False


def _check_same(folder: Path, run: dict[str, Any], settings: dict[str, Any]) -> None:
    if reason := next(_differences(run, settings), None):
        report = f", or see its results with: forest-shuffle {run['kind']} --report {folder}"
        raise RunFolderError(
            f"{folder} is not resumed, since it was made with {reason}. Give another folder for a new run"
            + report * (run["kind"] != "selfplay")
        )


def _differences(run: dict[str, Any], settings: dict[str, Any]) -> Iterator[str]:
    then, now = run["settings"]["bots"], settings["bots"]
    if len(then) != len(now):
        yield f"other settings: {len(then)} specs, not {len(now)}"
    for old, new in zip(then, now, strict=True):
        if old["full_spec"] != new["full_spec"]:
            yield f"other settings: the spec {quoted(old['full_spec'], 400)}, not {quoted(new['full_spec'], 400)}"
        for what in ("weights", "code"):
            if old[f"{what}_hash"] != new[f"{what}_hash"]:
                yield f"other {what} for {quoted(new['spec'], 200)}"
    old, new = run["build"], build()
    if old["code"] != new["code"]:
        yield f"other code: version {old['version']} ({old['code']}), not {new['version']} ({new['code']})"
    for key, value in settings.items():
        if key not in ("bots", "spec") and run["settings"].get(key) != value:
            yield f"other settings: {key} was {json.dumps(run['settings'].get(key))[:400]}, not {json.dumps(value)}"
