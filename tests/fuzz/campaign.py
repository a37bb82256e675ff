"""`make fuzz`: builds a copy with AddressSanitizer and runs atheris on each reader in turn."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from builds import ROOT, build_checked
from fuzz.targets import TARGETS

_NO_CLANG = "Fuzzing needs clang and its sanitizer runtime. On Debian 12: sudo apt install clang libclang-rt-14-dev"


def sanitized_environment(folder):
    import atheris

    if not shutil.which("clang"):
        sys.exit(_NO_CLANG)
    flags = "-fsanitize=address,fuzzer-no-link -fno-omit-frame-pointer"
    built = build_checked(folder, CC="clang", LDSHARED="clang -shared", CFLAGS=flags)
    return {
        **os.environ,
        **built,
        "PYTHONPATH": os.pathsep.join([built["PYTHONPATH"], str(ROOT / "tests")]),
        "LD_PRELOAD": str(Path(atheris.path(), "asan_with_fuzzer.so")),
        # Python never frees everything, and a stack trace for each of its allocations would cost most of the time.
        "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1:malloc_context_size=0:quarantine_size_mb=16",
        "PYTHONMALLOC": "malloc",  # or Python's own allocator would hide the ends of small blocks
    }


def fuzz(name, folder, seconds, environment):
    """Returns whether the target came through clean. Its corpus stays, so the next run goes on from there."""
    shutil.rmtree(folder / "findings", ignore_errors=True)
    for part in ("corpus", "findings"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    tally = folder / "tally.json"
    tally.write_text('{"runs": 0, "accepted": 0, "cpu_seconds": 0}')
    options = [f"-max_total_time={seconds}", "-timeout=120", "-rss_limit_mb=4096", "-artifact_prefix=findings/"]
    options.append("-print_funcs=0")  # naming each newly reached function takes seconds
    with (folder / "log.txt").open("w") as log:
        command = [sys.executable, "-m", "fuzz.worker", name, "corpus", *options]
        status = subprocess.call(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    findings = sorted(path for path in (folder / "findings").iterdir() if not path.name.startswith("slow-unit"))
    counts = "{runs:,} runs, {accepted:,} accepted, {cpu_seconds:.0f} s of processor time"
    print(f"{name}: {counts.format(**json.loads(tally.read_text()))}, {len(findings)} findings", flush=True)
    if status or findings:
        print(*(f"  {path}" for path in [*findings, folder / "log.txt"]), sep="\n", flush=True)
    return not (status or findings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)}; all by default")
    parser.add_argument("--seconds", type=int, default=300, help="for each target")
    parser.add_argument("--folder", type=Path, default=ROOT / "build/fuzz", help="for the build, corpus and findings")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no target {min(unknown)!r}; the targets are {', '.join(TARGETS)}")
    folder = options.folder.resolve()
    environment = sanitized_environment(folder)
    clean = [fuzz(name, folder / name, options.seconds, environment) for name in options.targets or TARGETS]
    sys.exit(0 if all(clean) else 1)


if __name__ == "__main__":
    main()
