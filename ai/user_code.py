"""Loads a class from a user's Python file, named as FILE:CLASS."""

from __future__ import annotations

import hashlib
import inspect
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.storage.files import at_home, read_bytes

SOURCE_LIMIT = 16 * 2**20
EVALUATORS_KEY = "evaluator."  # among a spec's settings, it marks a key that is for a user's evaluator


class UserCodeError(ForestShuffleError):
    """A user's file or class that cannot be loaded."""


def split_target(text: str) -> tuple[str, str]:
    """The file and the class of FILE:CLASS or py:FILE:CLASS."""
    file, _, name = (text[3:] if text.startswith("py:") and text.count(":") > 1 else text).rpartition(":")
    if not file or not name.isidentifier():
        raise UserCodeError(f"{quoted(text)} must name a file and a class in it, as in py:my_bot.py:MyBot")
    return file, name


def load_class(text: str) -> type[Any]:
    """Runs the file, once for each content that it has. As with a script, it may import its neighbours."""
    file, name = split_target(text)
    module = _module(file)
    found = getattr(module, name, None)
    if not isinstance(found, type):
        own = [key for key, it in vars(module).items() if isinstance(it, type) and it.__module__ == module.__name__]
        raise UserCodeError(f"{file} has no class {name}; it defines {', '.join(own) or 'no class'}")
    return found


def checked_parameters(target: str, keys: Iterable[str]) -> dict[str, inspect.Parameter]:
    """The named parameters of the class FILE:CLASS, which must take these keys."""
    parameters = _signature(load_class(target)).parameters.values()
    named = {it.name: it for it in parameters if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY)}
    unknown = [key for key in keys if key not in named]
    if unknown and not any(it.kind is it.VAR_KEYWORD for it in parameters):
        known = ", ".join(name for name in named if name != "seed")
        hint = f"its keys are {known}" if known else "it has no keys"
        raise UserCodeError(f"{target} has no key {quoted(unknown[0])}; {hint}")
    return named


def _signature(maker: type) -> inspect.Signature:
    if sys.version_info >= (3, 14):  # it would evaluate the annotations, whose names may exist only for type checking
        from annotationlib import Format

        return inspect.signature(maker, annotation_format=Format.FORWARDREF)
    return inspect.signature(maker)


def describe(error: BaseException) -> str:
    """An exception from a user's code on one line, with the last place outside this package that it passed."""
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] != "forest_shuffle"
    ]
    place = f" ({Path(frames[-1][0]).name}, line {frames[-1][1]})" if frames else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}".removesuffix(": ") + place


def _module(file: str) -> ModuleType:
    path = at_home(file).absolute()
    source = read_bytes(path, SOURCE_LIMIT)
    name = "forest_shuffle_user_" + hashlib.sha256(bytes(path) + source).hexdigest()[:16]
    if name in sys.modules:
        return sys.modules[name]
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    module = sys.modules[name] = ModuleType(name)  # dataclasses and pickle look a class's module up by name
    module.__file__ = str(path)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise UserCodeError(f"cannot load {file}: {describe(error)}") from error
    return module
