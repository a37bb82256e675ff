# The NNUE's input, in the form that every feature set shares, and the rows in which two inputs differ.

from feature_room cimport *

from forest_shuffle.engine.vocabulary cimport *

cdef extern from "ai/evaluation/kernels/kernels.h" nogil:
    u64 changed_bytes "fs_changed_bytes"(const u8* a, const u8* b)

cdef struct Features:  # see feature_set.py
    CardSet sets[MOST_CARD_SETS]
    u8 levels[MOST_LEVELS]
    short summaries[MOST_SUMMARIES]
    int levels_in_use  # the rest are 0

cdef struct Changes:
    u32 rows[2][MOST_ROWS + 8]  # to remove, and to add; eight are written at a time
    int counts[2]


cdef inline int list_changed(u32* places, const u8* old, const u8* new, int size) noexcept nogil:
    """Writing four at a time, wanted or not, spares most of the branches that the processor could not foresee."""
    cdef int start, count = 0, at, i
    cdef u64 changed
    for start in range(0, size, 64):
        changed = changed_bytes(&old[start], &new[start])
        at, count = count, count + popcount(changed)
        while changed:
            for i in range(4):
                places[at + i] = start + lowest_bit(changed)
                changed &= changed - 1
            at += 4
    return count


cdef inline void write_run(u32* rows, u32 first, int count) noexcept nogil:
    cdef int done = 0
    while True:
        write_eight(&rows[done], first + done, BITS_OF_BYTE[255])
        done += 8
        if done >= count:
            return


cdef inline void find_changes(
    Changes* changes, const Features* old, const Features* new, const int* first_rows
) noexcept nogil:
    """A level's rows end where the next one's begin, and that caps it."""
    cdef u32[MOST_LEVELS + 4] places
    cdef const u8* old_sets = <const u8*>old.sets
    cdef const u8* new_sets = <const u8*>new.sets
    cdef u32* removed = changes.rows[0]
    cdef u32* added = changes.rows[1]
    cdef int i, before, after, rise, fall, used = min(max(old.levels_in_use, new.levels_in_use), <int>MOST_LEVELS)
    cdef u32 place
    for i in range(list_changed(places, old_sets, new_sets, sizeof(old.sets))):
        place = places[i]
        rise, fall = new_sets[place] & ~old_sets[place], old_sets[place] & ~new_sets[place]
        write_eight(added, 8 * place, BITS_OF_BYTE[rise])
        write_eight(removed, 8 * place, BITS_OF_BYTE[fall])
        added, removed = added + popcount(rise), removed + popcount(fall)
    for i in range(list_changed(places, old.levels, new.levels, used)):
        place = places[i]
        before = min(first_rows[place] + old.levels[place], first_rows[place + 1])
        after = min(first_rows[place] + new.levels[place], first_rows[place + 1])
        rise = max(after - before, 0)
        fall = before - after + rise
        write_run(added, before, rise)
        write_run(removed, after, fall)
        added, removed = added + rise, removed + fall
    changes.counts[0], changes.counts[1] = removed - changes.rows[0], added - changes.rows[1]
