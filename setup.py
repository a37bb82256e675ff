"""Builds the compiled modules, once for each instruction set, and the translations.

FOREST_SHUFFLE_CHECKED=1 adds bounds checks and a consistency check after every move.
FOREST_SHUFFLE_BUILD=plain (or avx2) builds that instruction set alone.
"""

from __future__ import annotations

import importlib
import json
import os
import platform
import shutil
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
VIEW = Path("build/view")  # Cython and mypy find modules by folder name, so the sources appear here under ours
GENERATED = Path("build/generated")
CHECKED = os.environ.get("FOREST_SHUFFLE_CHECKED") == "1"
MSVC = sys.platform == "win32"
FLAGS = {
    "plain": [],
    "avx2": ["/arch:AVX2"] if MSVC else ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt", "-mfma"],
}
NO_COMPILER = """
Forest Shuffle's engine is written in Cython and needs a C compiler and Python's headers to install.
  Debian, Ubuntu: sudo apt install build-essential python3-dev
  macOS:          xcode-select --install
  Windows:        the Build Tools for Visual Studio, with the C++ workload
"""


def engine_module(name: str) -> Any:
    """A pure Python module of the engine, loaded before the engine is compiled."""
    package = sys.modules.setdefault("unbuilt_engine", types.ModuleType("unbuilt_engine"))
    package.__path__ = ["engine"]
    return importlib.import_module(f"unbuilt_engine.{name}")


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
    if chosen := os.environ.get("FOREST_SHUFFLE_BUILD"):
        return chosen.split(",")
    intel = platform.machine().lower() in ("x86_64", "amd64") and sys.maxsize > 2**32
    return ["plain", "avx2"] if intel and "arm64" not in os.environ.get("ARCHFLAGS", "") else ["plain"]


def compiler_flags() -> list[str]:
    if MSVC:
        return ["/O2", f"/DFS_CHECKED={int(CHECKED)}"]
    if CHECKED:
        return ["-O1", "-g", "-DFS_CHECKED=1", "-fsanitize=bounds,shift", "-fsanitize-undefined-trap-on-error"]
    return ["-O3", "-g0", "-fno-math-errno", "-fno-wrapv", "-fvisibility=hidden"]


def extensions() -> list[Extension]:
    sources = [source for package in PACKAGES for source in sorted(Path(*package.split(".")).glob("*.pyx"))]
    modules = cythonize(
        [Extension(".".join((PACKAGE, *s.with_suffix("").parts)), [str(VIEW / PACKAGE / s)]) for s in sources],
        build_dir=str(GENERATED),
        include_path=[str(VIEW)],
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
        quiet=True,
    )
    headers = [str(path) for package in PACKAGES for path in Path(*package.split(".")).glob("*.h")]
    built = []
    for module in modules:
        package, name = module.name.rsplit(".", 1)
        once = name == "_cpu"
        for instructions in ["plain"] if once else instruction_sets():
            flags = compiler_flags() + FLAGS[instructions]
            # A file of its own gives each build its own object file, and rebuilds it when the flags change.
            source = GENERATED / f"{module.name}.{instructions}.c"
            included = Path(module.sources[0]).relative_to(GENERATED).as_posix()
            write_if_changed(source, f'/* {" ".join(flags)} {os.environ.get("CFLAGS", "")} */\n#include "{included}"\n')
            built.append(
                Extension(
                    module.name if once else f"{package}._{instructions}.{name}",
                    [str(source)],
                    include_dirs=[".", str(GENERATED)],
                    depends=[*module.sources, *headers, str(GENERATED / "card_tables.h")],
                    extra_compile_args=flags,
                )
            )
    return built


def compile_translations() -> None:
    for source in Path("text/locale").glob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            mofile.write_mo(compiled, pofile.read_po(text))


class Build(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self) -> None:
        if self.editable_mode:  # pip's own folders are thrown away, and `make build` would compile it all again
            usual = f"{self.plat_name}-{sys.implementation.cache_tag}"
            self.build_lib, self.build_temp = f"build/lib.{usual}", f"build/temp.{usual}"
        super().run()
        # Noted only once the build has succeeded, so that `bench` can tell a stale one.
        package = Path() if self.inplace else Path(self.build_lib, PACKAGE)
        write_if_changed(package / "engine/data/built.json", json.dumps({"sources": FINGERPRINT}))

    def build_extensions(self) -> None:
        probe = GENERATED / "probe.c"
        write_if_changed(probe, "#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except (CompileError, ExecError, PlatformError, OSError):
            raise SystemExit(NO_COMPILER) from None
        super().build_extensions()

    def copy_extensions_to_source(self) -> None:
        for extension in self.extensions:
            folder = Path(*extension.name.split(".")[1:-1])
            folder.mkdir(exist_ok=True)
            for unbuilt in FLAGS.keys() - instruction_sets():  # left by an earlier build, it would be out of date
                shutil.rmtree(folder.with_name(f"_{unbuilt}"), ignore_errors=True)
        super().copy_extensions_to_source()


class BuildPython(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:  # the root is no listed package (setup.py would ship), so it has no package data
            self.copy_file("py.typed", str(Path(self.build_lib, PACKAGE)))


FINGERPRINT = engine_module("sources").fingerprint()
link_sources()
write_if_changed(GENERATED / "card_tables.h", engine_module("tables").header())
compile_translations()
setup(
    packages=[f"{PACKAGE}.{package}" for package in PACKAGES],
    ext_modules=extensions(),
    cmdclass={"build_ext": Build, "build_py": BuildPython},
)
