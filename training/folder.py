"""The folder of a training run: its recipe, its checkpoints, and the best weights so far."""

from __future__ import annotations

import dataclasses
import json
from pathlib import Path
from typing import Any, NamedTuple

from forest_shuffle.ai.evaluation.weights import SHIPPED, Weights, load_weights, write_weights
from forest_shuffle.arena.run_folder import LOCK, RunFolderError, fresh_seed, reading, write_json
from forest_shuffle.engine.records import check_format
from forest_shuffle.storage.json_files import read_json
from forest_shuffle.training.settings import Recipe, digest_of
from forest_shuffle.training.shards import shard_files

FORMAT = 2
STATE, BEST, FROZEN, CURVE = "training.json", "best.npz", "frozen.npz", "curve.png"
_KEPT_CHECKPOINTS = 5
_ONCE_SHIPPED = ("851076ba2cfc",)  # what `--weights shipped` stood for in each release


@dataclasses.dataclass(frozen=True)
class Standing:
    """Against one opponent."""

    games: int
    win_rate: float
    lead: float
    lead_margin: float | None = None  # half the width of its 95% interval


@dataclasses.dataclass(frozen=True)
class Checkpoint:
    number: int
    minutes: float
    games: int
    error: float  # in points, beside its own targets
    mean_score: float
    against: dict[str, Standing]
    is_best: bool


class Done(NamedTuple):
    minutes: float = 0
    games: int = 0


def kept_files(folder: Path) -> list[Path]:
    return [*(folder / name for name in (STATE, BEST, FROZEN, CURVE, LOCK)), *folder.glob("checkpoint-*.npz")]


class TrainingFolder:
    """The caller holds its lock. A checkpoint counts once the state file names it, so a killed run resumes whole."""

    def __init__(self, path: Path, recipe: Recipe) -> None:
        self.path = path
        self.checkpoints: list[Checkpoint] = []
        self.done = Done()
        if (path / STATE).exists():
            self.recipe = self._resume(recipe)
            return
        if found := next(iter([*path.glob("*.npz"), *shard_files(path)]), None):
            raise RunFolderError(f"{path} has {found.name} but no {STATE}; give another folder, so that it is not lost")
        self.recipe = dataclasses.replace(recipe, seed=fresh_seed() if recipe.seed is None else recipe.seed)
        self.note(self.done)

    def file_of(self, number: int) -> Path:
        return self.path / f"checkpoint-{number:04}.npz"

    def learner_file(self, number: int) -> Path:
        return self.path / f"learner-{number:04}.npz"

    @property
    def number(self) -> int:
        """Of the last checkpoint."""
        return self.checkpoints[-1].number if self.checkpoints else 0

    def latest(self) -> Weights | None:
        if not self.checkpoints:
            return None
        return load_weights(self.file_of(self.number) if self.file_of(self.number).exists() else self.path / BEST)

    def go_back_if_bare(self) -> None:
        """A copy with only the state file and the best weights goes on from the checkpoint that they are."""
        if self.checkpoints and not self.file_of(self.number).exists() and (self.path / BEST).exists():
            while self.checkpoints and not self.checkpoints[-1].is_best:
                self.checkpoints.pop()
            self.done = _done_by(self.checkpoints)

    def record(self, checkpoint: Checkpoint, weights: Weights) -> None:
        if checkpoint.is_best:
            write_weights(self.path / BEST, weights)
        self.checkpoints.append(checkpoint)
        self.note(_done_by(self.checkpoints))
        self.file_of(checkpoint.number - _KEPT_CHECKPOINTS).unlink(missing_ok=True)
        self.learner_file(checkpoint.number - 1).unlink(missing_ok=True)

    def note(self, done: Done) -> None:
        self.done = done
        checkpoints = [dataclasses.asdict(checkpoint) for checkpoint in self.checkpoints]
        state = {"recipe": dataclasses.asdict(self.recipe), "done": done._asdict(), "checkpoints": checkpoints}
        write_json(self.path / STATE, {"format": FORMAT, **state})

    def _resume(self, asked: Recipe) -> Recipe:
        state = read_json(self.path / STATE)
        check_format(state, "training folder", FORMAT, ("recipe", "checkpoints"), RunFolderError)
        with reading(self.path / STATE):
            self.checkpoints = [_checkpoint(entry) for entry in state["checkpoints"]]
            done = state.get("done") or _done_by(self.checkpoints)._asdict()
            self.done = Done(float(done["minutes"]), int(done["games"]))
            made = _stored_recipe(state["recipe"])
            recipe = dataclasses.replace(asked, seed=int(made["seed"]) if asked.seed is None else asked.seed)
            if not self.done.minutes:
                return recipe
            if made["start"] in _ONCE_SHIPPED and recipe.start == digest_of(SHIPPED.read_bytes()):
                recipe = dataclasses.replace(recipe, start=made["start"])
            for key, value in _as_json(dataclasses.asdict(recipe)).items():
                if made[key] != value:
                    advice = f" and --weights {self.path / BEST}" if self.checkpoints else ""
                    raise RunFolderError(
                        f"{self.path} is not resumed, since it was made with {key} {json.dumps(made[key])}, "
                        f"not {json.dumps(value)}. To go on with other settings, give a new folder{advice}"
                    )
        return recipe


def _done_by(checkpoints: list[Checkpoint]) -> Done:
    return Done(checkpoints[-1].minutes, checkpoints[-1].games) if checkpoints else Done()


def _as_json(values: dict[str, Any]) -> dict[str, Any]:
    return json.loads(json.dumps(values))


def _stored_recipe(entry: dict[str, Any]) -> dict[str, Any]:
    """A field that has a default may be left out, and `every_table` may be true for a half."""
    defaults = {it.name: it.default for it in dataclasses.fields(Recipe) if it.default is not dataclasses.MISSING}
    return _as_json(defaults) | entry | ({"every_table": 0.5} if entry["every_table"] is True else {})


def _standing(entry: dict[str, Any]) -> Standing:
    margin = None if entry.get("lead_margin") is None else float(entry["lead_margin"])
    return Standing(int(entry["games"]), float(entry["win_rate"]), float(entry["lead"]), margin)


def _checkpoint(entry: dict[str, Any]) -> Checkpoint:
    return Checkpoint(
        int(entry["number"]),
        float(entry["minutes"]),
        int(entry["games"]),
        float(entry["error"]),
        float(entry["mean_score"]),
        {name: _standing(it) for name, it in entry["against"].items()},
        bool(entry["is_best"]),
    )
