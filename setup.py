"""Builds the compiled modules, once for each instruction set, and the translations.

FOREST_SHUFFLE_CHECKED=1 adds bounds checks and a consistency check after every move.
FOREST_SHUFFLE_BUILD=plain (or avx2) builds that instruction set alone, and `native` the best one that runs here.
"""

from __future__ import annotations

import importlib
import json
import os
import platform
import shutil
import subprocess
import sys
import types
from pathlib import Path
from typing import Any

from babel.messages import mofile, pofile
from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError, ExecError, PlatformError

PACKAGE = "forest_shuffle"
PACKAGES = find_packages(exclude=["build*", "tests*"])
BUILT_ONCE = "_cpu.pyx"
SOURCES = sorted(  # the largest layers first, so that no core is left with a long job at the end
    (source for package in PACKAGES for source in Path(*package.split(".")).glob("*.pyx")),
    key=lambda source: (-len([*source.parent.glob("classes/*")]) * (source.name != BUILT_ONCE), source),
)
HEADERS = [str(header) for folder in ("engine", "ai") for header in Path(folder).rglob("*.h")]
VIEW = Path("build/view")  # Cython and mypy find modules by folder name, so the sources appear here under ours
GENERATED = Path("build/generated")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
CHOSEN = os.environ.get("FOREST_SHUFFLE_BUILD")
CHECKED = os.environ.get("FOREST_SHUFFLE_CHECKED") == "1"
MSVC = sys.platform == "win32"
FLAGS = {
    "plain": [],
    "avx2": ["/arch:AVX2"] if MSVC else ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt", "-mfma"],
}
# By default gcc copies a set of cards in two halves, and the processor stalls when it then loads the whole.
TUNING = {"plain": [], "avx2": [] if MSVC else ["-mtune=icelake-server"]}
# Without these, an unrelated edit moves the hot loops about and changes their speed by up to a tenth.
ALIGNED = ["-falign-functions=64", "-falign-loops=32"]
NO_COMPILER = """
Forest Shuffle's engine is written in Cython and needs a C compiler and Python's headers to install.
  Debian, Ubuntu: sudo apt install build-essential python3-dev
  macOS:          xcode-select --install
  Windows:        the Build Tools for Visual Studio, with the C++ workload
"""


def unbuilt(name: str) -> Any:
    """A pure Python module of ours, loaded past the `__init__` files that would look for compiled ones."""
    for package in ("", ".engine", ".ai", ".ai.evaluation"):
        module = sys.modules.setdefault(PACKAGE + package, types.ModuleType(PACKAGE + package))
        module.__path__ = [str(Path(*package.split(".")).absolute())]
    return importlib.import_module(f"{PACKAGE}.{name}")


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def link_sources() -> None:
    (VIEW / PACKAGE).mkdir(parents=True, exist_ok=True)
    for name in ("__init__.py", "cli.py", *(package for package in PACKAGES if "." not in package)):
        link = VIEW / PACKAGE / name
        if link.is_symlink():
            continue
        try:
            link.symlink_to(Path("../../..", name), target_is_directory=Path(name).is_dir())
        except OSError:  # links are not allowed here, or an earlier build left a copy
            shutil.copytree(name, link, dirs_exist_ok=True) if Path(name).is_dir() else shutil.copy2(name, link)


def instruction_sets() -> list[str]:
    if CHOSEN and CHOSEN != "native":
        return CHOSEN.split(",")
    intel = platform.machine().lower() in ("x86_64", "amd64") and sys.maxsize > 2**32
    return ["plain", "avx2"] if intel and "arm64" not in os.environ.get("ARCHFLAGS", "") else ["plain"]


def compiler_flags() -> list[str]:
    if MSVC:
        return ["/O2", f"/DFS_CHECKED={int(CHECKED)}"]
    shared = ["-Wno-unused-function", f"-DFS_CHECKED={int(CHECKED)}"]  # Cython writes some that it never calls
    if CHECKED:
        return [*shared, "-O1", "-g", "-fsanitize=bounds,shift", "-fsanitize-undefined-trap-on-error"]
    return [*shared, "-O3", "-g0", "-fno-math-errno", "-fno-wrapv", "-fvisibility=hidden", *ALIGNED]


def module_name(source: Path) -> str:
    return ".".join((PACKAGE, *source.with_suffix("").parts))


def translate() -> dict[str, str]:
    """Runs Cython on whatever changed, and returns each module's C file."""
    write_if_changed(GENERATED / "card_tables.h", unbuilt("engine.tables").header())
    for name, text in unbuilt("ai.evaluation.feature_sets").generated_declarations().items():
        write_if_changed(GENERATED / f"{name}.pxd", text)
    modules = cythonize(
        [Extension(module_name(source), [str(VIEW / PACKAGE / source)]) for source in SOURCES],
        build_dir=str(GENERATED),
        include_path=[str(VIEW), str(GENERATED)],
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False, "emit_code_comments": False},
        nthreads=min(CORES, len(SOURCES)),
        quiet=True,
    )
    return {module.name: module.sources[0] for module in modules}


class Compiled(Extension):
    """One module for one instruction set."""

    def __init__(self, source: Path, instructions: str) -> None:
        self.module, self.instructions = module_name(source), instructions
        package, name = self.module.rsplit(".", 1)
        name = self.module if source.name == BUILT_ONCE else f"{package}._{instructions}.{name}"
        flags = compiler_flags() + FLAGS[instructions] + TUNING[instructions]
        super().__init__(name, [], include_dirs=[".", str(GENERATED)], extra_compile_args=flags)
        self.libraries = [] if MSVC else ["m"]  # or glibc gives it an older and slower expf

    def take(self, translated: str) -> None:
        # A file in a folder of its own keeps this build's object and library apart from the others', and is
        # rewritten when the flags change.
        source = GENERATED / self.name / "module.c"
        flags = " ".join([*self.extra_compile_args, os.environ.get("CFLAGS", "")])
        write_if_changed(source, f'/* {flags} */\n#include "{Path(translated).relative_to(GENERATED).as_posix()}"\n')
        self.sources = [str(source)]
        self.depends = [translated, *HEADERS, str(GENERATED / "card_tables.h")]


def extensions() -> list[Extension]:
    return [
        Compiled(it, name) for it in SOURCES for name in (["plain"] if it.name == BUILT_ONCE else instruction_sets())
    ]


def compile_translations() -> None:
    for source in Path("text/locale").glob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            mofile.write_mo(compiled, pofile.read_po(text))


class Build(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or CORES

    def run(self) -> None:
        if self.editable_mode:  # pip's own folders are thrown away, and `make build` would compile it all again
            usual = f"{self.plat_name}-{sys.implementation.cache_tag}"
            self.build_lib, self.build_temp = f"build/lib.{usual}", f"build/temp.{usual}"
        fingerprint = unbuilt("engine.sources").fingerprint()
        super().run()
        # Noted only once the build has succeeded, so that a command can tell a stale one.
        package = Path() if self.inplace else Path(self.build_lib, PACKAGE)
        write_if_changed(package / "engine/data/built.json", json.dumps({"sources": fingerprint}))

    def build_extensions(self) -> None:
        if not self.compiles("#include <Python.h>\n"):
            raise SystemExit(NO_COMPILER)
        if CHOSEN == "native" and len(instruction_sets()) > 1 and not MSVC:
            unwanted = "_plain" if self.has_avx2() else "_avx2"
            self.extensions[:] = [it for it in self.extensions if unwanted not in it.name.split(".")]
        translated = translate()
        for extension in self.extensions:
            extension.take(translated[extension.module])
        super().build_extensions()

    def has_avx2(self) -> bool:
        command = [*self.compiler.compiler_so, "-march=native", "-dM", "-E", "-"]
        macros = subprocess.run(command, input="", capture_output=True, text=True).stdout.split()
        return all(f"__{flag.removeprefix('-m').upper()}__" in macros for flag in FLAGS["avx2"])

    def compiles(self, code: str) -> bool:
        write_if_changed(probe := GENERATED / "probe.c", code)
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except (CompileError, ExecError, PlatformError, OSError):
            return False
        return True

    def copy_extensions_to_source(self) -> None:
        left_out = FLAGS.keys() - {it.instructions for it in self.extensions if it.name != it.module}
        for extension in self.extensions:
            folder = Path(*extension.name.split(".")[1:-1])
            folder.mkdir(exist_ok=True)
            for instructions in left_out:  # one from an earlier build would be out of date
                shutil.rmtree(folder.with_name(f"_{instructions}"), ignore_errors=True)
        super().copy_extensions_to_source()


class BuildPython(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:  # the root is no listed package (setup.py would ship), so it has no package data
            self.copy_file("py.typed", str(Path(self.build_lib, PACKAGE)))


if __name__ == "__main__":  # Cython's workers may import this file
    link_sources()
    compile_translations()
    setup(
        packages=[f"{PACKAGE}.{package}" for package in PACKAGES],
        ext_modules=extensions(),
        cmdclass={"build_ext": Build, "build_py": BuildPython},
    )
