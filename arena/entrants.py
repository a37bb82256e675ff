"""A spec as it enters a match: with the files that it needs, read once and known by their hashes."""

from __future__ import annotations

import hashlib
import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from forest_shuffle.ai.bots.external.program_bot import command_of
from forest_shuffle.ai.bots.specs import Spec, SpecError
from forest_shuffle.ai.user_code import SOURCE_LIMIT, split_target
from forest_shuffle.arena.fingerprint import PACKAGE
from forest_shuffle.engine.errors import quoted
from forest_shuffle.storage.files import FileError, at_home, read_bytes

SHIPPED_WEIGHTS = PACKAGE / "ai" / "evaluation" / "data" / "default.npz"
WEIGHTS_LIMIT = 256 * 2**20
# Other files in a command may be the bot's own logs, which change as it plays.
_PROGRAM_PARTS = (".py", ".js", ".mjs", ".ts", ".sh", ".rb", ".pl", ".lua", ".jl", ".jar", ".toml", ".npz")


def content_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class Entrant:
    label: str  # as the user typed it
    spec: Spec
    weights_hash: str | None = None
    code_hash: str | None = None  # of a user's Python file, or of an outside program
    code_path: str | None = None  # of that Python file, absolute

    @property
    def files(self) -> dict[str, str]:
        """What a worker must be sent: the names in its own folder, by role."""
        names = {"weights": f"{self.weights_hash}.npz"} if _own_weights(self.spec) else {}
        return names | ({"code": f"{self.code_hash}.py"} if self.code_path else {})

    def description(self) -> dict[str, Any]:
        return {
            "spec": self.label,
            "full_spec": self.spec.full_text,
            "weights_hash": self.weights_hash,
            "code_hash": self.code_hash,
        }

    def spec_at(self, folder: Path) -> Spec:
        """The spec for a worker that keeps its copies of the files in `folder`."""
        spec, files = self.spec, self.files
        if "weights" in files:
            spec = spec.changed({"weights": str(folder / files["weights"])})
        if self.code_path:
            # The original is better where it can be had, since its neighbours can then be imported.
            path = self.code_path if _holds(self.code_path, self.code_hash) else folder / files["code"]
            target = f"{path}:{split_target(_python_target(spec))[1]}"
            spec = replace(spec, target=target) if spec.is_outside else spec.changed({"evaluator": f"py:{target}"})
        return spec

    def in_users_terms(self, message: str, folder: Path) -> str:
        """A message about a worker's copy of a file should name the original."""
        originals = {"weights": _own_weights(self.spec), "code": self.code_path or ""}
        for role, name in self.files.items():
            message = message.replace(str(folder / name), originals[role])
        return message


@dataclass
class Registry:
    """Makes entrants, and keeps their files as they were first read, whatever happens to them during the run."""

    files: dict[str, bytes] = field(default_factory=dict)  # by the names of `Entrant.files`
    _hashes: dict[Path, str] = field(default_factory=dict)

    def enter(self, label: str, spec: Spec) -> Entrant:
        weights = code = code_path = None
        if spec.uses_network:
            weights = self._read(at_home(_own_weights(spec) or SHIPPED_WEIGHTS), WEIGHTS_LIMIT, ".npz")
        if spec.name == "exec":
            code = _program_hash(command_of(spec))
        elif spec.runs_code:
            path = at_home(split_target(_python_target(spec))[0])
            code, code_path = self._read(path, SOURCE_LIMIT, ".py"), str(path.absolute())
        return Entrant(label, spec, weights, code, code_path)

    def _read(self, path: Path, limit: int, suffix: str) -> str:
        if path not in self._hashes:
            content = read_bytes(path, limit)
            self._hashes[path] = content_hash(content)
            self.files[self._hashes[path] + suffix] = content
        return self._hashes[path]


class RefereeWeights(NamedTuple):
    content: bytes
    hash: str

    @classmethod
    def read(cls, path: Path) -> RefereeWeights:
        """They are checked now, before a folder pins them."""
        from forest_shuffle.ai.evaluation.weights import read_weights

        content = read_bytes(path, WEIGHTS_LIMIT)
        read_weights(content, str(path))
        return cls(content, content_hash(content))

    @property
    def file(self) -> str:
        """Their name in a worker's folder."""
        return f"{self.hash}.npz"


def _own_weights(spec: Spec) -> str:
    return str(spec.settings.get("weights", "")) if spec.uses_network else ""


def _python_target(spec: Spec) -> str:
    return spec.target or str(spec.settings["evaluator"])


def _holds(path: str, digest: str | None) -> bool:
    try:
        return content_hash(read_bytes(path, SOURCE_LIMIT)) == digest
    except FileError:
        return False


def _program_hash(command: list[str]) -> str:
    program = shutil.which(command[0])
    if not program:
        raise SpecError(f"cannot run {quoted(command[0], 200)}: there is no such program, or it is not executable")
    digest = hashlib.sha256()
    for name in [program, *(word for word in command[1:] if word.endswith(_PROGRAM_PARTS))]:
        try:
            with open(name, "rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError:
            continue  # only a word that looks like a file
    return digest.hexdigest()
