"""Which folder may import which, in Python and in Cython, and that nothing imports in a circle."""

import ast
import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath

import pytest
from builds import ROOT, source_files

_BELOW_UI = {"engine", "storage", "text", "ai", "coach", "play", "environments", "arena", "training", "benchmarks"}
MAY_IMPORT = {
    "engine": set(),
    "storage": {"engine"},
    "text": {"engine"},
    "ai": {"engine", "storage"},
    "ai.evaluation": {"ai.user_code"},
    "ai.search": {"ai.evaluation"},
    "ai.bots": {"ai.user_code", "ai.evaluation", "ai.search"},
    "arena": {"engine", "storage", "ai"},
    "benchmarks": {"engine", "storage", "ai"},
    "environments": {"engine", "storage", "text", "ai", "arena"},
    "training": {"engine", "storage", "ai", "arena"},
    "coach": {"engine", "storage", "text", "ai"},
    "play": {"engine", "storage", "text", "ai", "coach"},
    "ui": _BELOW_UI,
    "ui.reports": set(),
    "commands": {*_BELOW_UI, "ui", "__init__"},
    "cli": {*_BELOW_UI, "ui", "commands", "__init__"},
    "__init__": _BELOW_UI,
}
_CYTHON_IMPORT = re.compile(r"^ *(?:from +([\w.]+) +c?import +(\([^)]*\)|.+)|c?import +(.+))", re.MULTILINE)
FILES = [
    path
    for path in (PurePosixPath(file.relative_to(ROOT).as_posix()) for file in source_files())
    if path.suffix in (".py", ".pyi", ".pyx", ".pxd", ".pxi") and path.parts[0] not in ("tests", "docs", "setup.py")
]
MODULES = {path.with_suffix("").parts for path in FILES}
FOLDERS = {path.parent.parts for path in FILES}


def _statements(source, is_python):
    """Each import as a module and the names taken from it."""
    if not is_python:
        for module, names, modules in _CYTHON_IMPORT.findall(source):
            words = [part.split()[0] for part in (names or modules).strip("()").split(",") if part.strip()]
            yield from [(module, words)] if module else ((word, []) for word in words)
        return
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, []) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or ""), [alias.name for alias in node.names]


def modules_imported(source, path):
    """Wherever the import stands. A name that is no module comes from its folder's `__init__`."""
    for module, names in _statements(source, path.suffix in (".py", ".pyi")):
        level = len(module) - len(module.lstrip("."))
        parts = ("forest_shuffle", *path.parts)[:-level] if level else ()
        top, *parts = (*parts, *filter(None, module.split(".")))
        for name in (names or [""]) if top == "forest_shuffle" else ():
            found = next(it for it in ((*parts, name), (*parts,), ()) if it in MODULES or it in FOLDERS)
            if name != "__version__":
                yield (*found, "__init__") if found in FOLDERS else found


def includer_of(path):
    """An included file is a part of the nearest `core` above it."""
    return next((*folder.parts, "core") for folder in path.parents if (*folder.parts, "core") in MODULES)


def siblings_imported(sources):
    """For each file or folder, the others in its own folder that anything in it imports from."""
    found = defaultdict(set)
    for path, source in sources.items():
        own = includer_of(path) if path.suffix == ".pxi" else path.with_suffix("").parts
        for other in modules_imported(source, path):
            for depth, (mine, theirs) in enumerate(zip(own, other, strict=False), 1):
                if mine != theirs:
                    found[".".join(own[:depth])].add(".".join(other[:depth]))
                    break
    return found


@pytest.fixture(scope="module")
def imported():
    assert len(FILES) > 100
    return siblings_imported({path: (ROOT / path).read_text(encoding="utf-8") for path in FILES})


def test_every_file_keeps_to_the_table(imported):
    assert {place for place in imported if "." not in place} <= MAY_IMPORT.keys()
    assert [(place, other) for place, allowed in MAY_IMPORT.items() for other in imported[place] - allowed] == []


def test_no_files_or_folders_import_each_other(imported):
    assert len(list(TopologicalSorter(imported).static_order())) > 100


def test_a_circle_through_a_subfolder_is_seen():
    sources = {
        PurePosixPath("ai/bots/specs.py"): "def f():\n    from .external.channel import Channel",
        PurePosixPath("ai/bots/external/python_bots.py"): "if TYPE_CHECKING:\n    from .. import specs",
    }
    with pytest.raises(CycleError):
        TopologicalSorter(siblings_imported(sources)).prepare()


@pytest.mark.parametrize(
    ("path", "source", "modules"),
    [
        ("engine/a.py", "def f():\n    import os, forest_shuffle.ui.reports", {"ui.reports.__init__"}),
        ("engine/a.py", "from . import cards\nfrom ..text.log import c", {"engine.cards", "text.log"}),
        ("ai/bots/a.py", "from ... import cli\nfrom forest_shuffle import Game, __version__", {"cli", "__init__"}),
        ("a.pxd", "from forest_shuffle.engine.deck cimport *\nfrom libc.string cimport memcpy", {"engine.deck"}),
        (
            "engine/a.pyx",
            "cimport cython, forest_shuffle.ai.search.core as n\nfrom forest_shuffle import (\n ui,\n)",
            {"ai.search.core", "ui.__init__"},
        ),
    ],
)
def test_every_form_of_import_is_seen(path, source, modules):
    assert {".".join(parts) for parts in modules_imported(source, PurePosixPath(path))} == modules
