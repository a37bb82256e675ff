"""Asks the processor what it can run. This is the one module that is built only once."""

cdef extern from "engine/intrinsics.h":
    bint fs_has_avx2()
    const char* FS_COMPILER


def has_avx2():
    return fs_has_avx2()


def compiler():
    return FS_COMPILER.decode().strip()
