"""Picks the build of the compiled modules that suits this processor.

Each compiled module is built once for each instruction set, into a folder named after it.
A package with compiled modules puts the chosen folder on its import path.
"""

from __future__ import annotations

import os

from ._cpu import has_avx2

VARIABLE = "FOREST_SHUFFLE_INSTRUCTIONS"


def folder(package_folder: str, instructions: str) -> str:
    return os.path.join(package_folder, f"_{instructions}")


def runnable() -> tuple[str, ...]:
    """The instruction sets that were built and that this processor has, the fastest first."""
    wanted = ("avx2", "plain") if has_avx2() else ("plain",)
    return tuple(name for name in wanted if os.path.isdir(folder(os.path.dirname(__file__), name)))


def _choose() -> str:
    choices = runnable()
    chosen = os.environ.get(VARIABLE) or (choices[0] if choices else "plain")
    if chosen not in choices:
        raise ImportError(f"{VARIABLE}={chosen!r}: this build and processor offer {', '.join(choices) or 'none'}")
    return chosen


INSTRUCTIONS = _choose()


def add_compiled_modules(package_path: list[str]) -> None:
    package_path.append(folder(package_path[0], INSTRUCTIONS))


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
