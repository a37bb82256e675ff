"""Optional dependencies: a missing one is answered with the command that adds it."""

from __future__ import annotations

import json
import shlex
import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from forest_shuffle.engine.errors import ForestShuffleError

DISTRIBUTION = "forest-shuffle-ai"


class MissingExtraError(ForestShuffleError, ImportError):
    """A library that only an extra installs."""


def require(module: str, extra: str) -> ModuleType:
    """Imports `module`, which the extra named `extra` provides."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name or module}, which comes with the {extra!r} extra. Add it with:\n"
            f"  {install_command(extra)}"
        ) from None


def install_command(extra: str) -> str:
    """For the running interpreter, and from the place that this package was installed from."""
    if find_spec("pip") is None and (needed := _libraries(extra)):  # uv makes environments without pip
        return shlex.join(["uv", "pip", "install", "--python", sys.executable, *needed])
    return shlex.join([sys.executable, "-m", "pip", "install", *_requirement(extra)])


def _libraries(extra: str) -> list[str]:
    from importlib import metadata

    try:
        lines = metadata.requires(DISTRIBUTION) or []
    except metadata.PackageNotFoundError:
        lines = []
    return [line.partition(";")[0].strip() for line in lines if f'extra == "{extra}"' in line]


def _requirement(extra: str) -> list[str]:
    from importlib import metadata
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    try:
        origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    except (metadata.PackageNotFoundError, ValueError):
        origin = {}
    if "dir_info" in origin and origin["dir_info"].get("editable"):
        return ["-e", f"{url2pathname(urlsplit(origin['url']).path)}[{extra}]"]
    # pip finds the name among the installed packages, and fetches only what the extra adds.
    return [f"{DISTRIBUTION}[{extra}]"]
