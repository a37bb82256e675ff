# The rows of the first layer in which two positions differ.

from forest_shuffle.ai.net.features cimport LEVELS, SETS, Features, levels_in_use
from forest_shuffle.engine.vocabulary cimport *

cdef extern from "engine/intrinsics.h" nogil:
    u32 changed_bytes "fs_changed_bytes"(const u8* a, const u8* b)

cdef enum:
    MOST_ROWS = 8192

cdef struct Changes:
    int rows[2][MOST_ROWS]  # to remove, and to add
    int counts[2]


cdef inline void note_row(Changes* changes, bint added, int row) noexcept nogil:
    changes.rows[added][changes.counts[added]] = row
    changes.counts[added] += 1


cdef inline void find_changes(
    Changes* changes, const Features* old, const Features* new, const int* first_rows
) noexcept nogil:
    cdef const u64* old_words = <const u64*>old.sets
    cdef const u64* new_words = <const u64*>new.sets
    cdef int i, bit, level, before, after
    cdef u64 changed
    changes.counts[0] = changes.counts[1] = 0
    for i in range(4 * SETS):
        changed = old_words[i] ^ new_words[i]
        while changed:
            bit = lowest_bit(changed)
            changed &= changed - 1
            note_row(changes, new_words[i] >> bit & 1, 64 * i + bit)
    for i in range(0, min(max(levels_in_use(old), levels_in_use(new)), <int>LEVELS), 64):
        changed = changed_bytes(&old.levels[i], &new.levels[i])
        changed |= <u64>changed_bytes(&old.levels[i + 32], &new.levels[i + 32]) << 32
        while changed:
            bit = i + lowest_bit(changed)
            changed &= changed - 1
            before, after = old.levels[bit], new.levels[bit]
            for level in range(min(before, after), max(before, after)):
                note_row(changes, after > before, first_rows[bit] + level)
