"""Each vector form of the kernels gives what the plain form gives. Arm's runs under QEMU on other processors."""

import platform
import shutil
from pathlib import Path

import pytest
from builds import ROOT, run

from forest_shuffle.engine._cpu import has_avx2

pytestmark = pytest.mark.slow
ARM_COMPILER, ARM_RUNNER = "aarch64-linux-gnu-gcc", "qemu-aarch64"
AVX2 = ("-mavx2", "-mbmi", "-mbmi2", "-mpopcnt", "-mfma")


def results(folder, compiler, *flags, runner=()):
    """The form that was compiled, and a line for each group of kernels."""
    source, program = Path(__file__).with_name("kernels.c"), folder / "kernels"
    run(compiler, "-O3", "-Wall", "-Werror", *flags, "-I", ROOT, source, "-o", program)
    form, *lines = run(*runner, program).splitlines()
    return form, lines


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    form, lines = results(tmp_path_factory.mktemp("plain"), "cc", "-DFS_PLAIN")
    assert (form, len({line.split()[-1] for line in lines})) == ("plain", 6)
    return lines


@pytest.mark.skipif(not has_avx2(), reason="this processor has no AVX2")
def test_avx2(plain, tmp_path):
    assert results(tmp_path, "cc", *AVX2, "-DFS_WITHOUT_AVX512") == ("avx2", plain)


@pytest.mark.skipif(not has_avx2(), reason="this processor has no AVX2")
def test_avx512(plain, tmp_path):
    form, lines = results(tmp_path, "cc", *AVX2)
    if form == "avx2":
        pytest.skip("this processor has no AVX-512 with VNNI")
    assert (form, lines) == ("avx512", plain)


def test_neon(plain, tmp_path):
    if platform.machine() in ("arm64", "aarch64"):
        assert results(tmp_path, "cc") == ("neon", plain)
    elif shutil.which(ARM_COMPILER) and shutil.which(ARM_RUNNER):
        assert results(tmp_path, ARM_COMPILER, "-static", runner=[ARM_RUNNER]) == ("neon", plain)
    else:
        pytest.skip("it needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user")
