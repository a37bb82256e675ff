# History pruning: how each choice stood beside its siblings in earlier worlds. A search meets much the same choices in
# every world, so it can mostly leave out those that have been far behind. docs/methods.md has the formula.

from libc.math cimport INFINITY

from forest_shuffle.engine.vocabulary cimport *

cdef enum:
    HISTORY_BITS = 12
    MERIT_MEMORY = 16  # means are over about this many of the latest times, so that old worlds fade
    ANCHOR_WEIGHT = 1000

cdef struct HistoryEntry:
    u32 key
    u16 times  # judged
    u16 world  # the last in which it was judged
    float usual, latest  # its merit beside those of its siblings
    u32 passed  # times left out since it was last judged

cdef struct HistoryTable:
    u16 world
    HistoryEntry* borrowed  # the entries of another table, to be used in place of these; or NULL
    HistoryEntry known[1 << HISTORY_BITS]

cdef struct Margins:  # the points by which a choice may be better than it stands
    float same_world
    float base
    float newness  # divided by the times that it was judged
    float passed  # for each time that it was left out since, so that none is left out for good

cdef struct Sibling:
    HistoryEntry* entry
    float merit
    bint is_anchor  # it is there in every world, as `draw` is. Without one to measure by, the standings drift apart
    bint kept


cdef inline HistoryEntry* entry_for(HistoryTable* history, u64 key) noexcept nogil:
    cdef u64 bits = key * 0x9E3779B97F4A7C15ULL
    cdef HistoryEntry* entries = history.borrowed if history.borrowed else &history.known[0]
    cdef HistoryEntry* entry = &entries[bits >> (64 - HISTORY_BITS)]
    if entry.key != <u32>(bits >> 20):
        entry[0] = HistoryEntry(bits >> 20, 0, 0, 0, 0, 0)
    return entry


cdef inline float standing(const HistoryTable* history, const HistoryEntry* entry) noexcept nogil:
    return (entry.usual + entry.latest) / 2 if entry.world == history.world else entry.usual


cdef inline float margin(const HistoryTable* history, const HistoryEntry* entry, const Margins* margins) noexcept nogil:
    if entry.world == history.world:
        return margins.same_world
    return margins.base + margins.newness / entry.times + margins.passed * entry.passed


cdef inline void keep_promising(const HistoryTable* history, Sibling* siblings, int count,
                                const Margins* margins) noexcept nogil:
    """Marks those that are new or may be best."""
    cdef float top = -INFINITY
    cdef HistoryEntry* entry
    cdef int i
    for i in range(count):
        if siblings[i].entry.times:
            top = max(top, standing(history, siblings[i].entry))
    for i in range(count):
        entry = siblings[i].entry
        entry.passed += 1
        siblings[i].kept = siblings[i].is_anchor or not entry.times or (
            standing(history, entry) + margin(history, entry, margins) >= top
        )


cdef inline void note_merits(const HistoryTable* history, const Sibling* siblings, int count) noexcept nogil:
    """A world's luck shifts all merits alike. The siblings that were met before tell by how much."""
    cdef HistoryEntry* entry
    cdef float shift = 0, best = -INFINITY, weight, weights = 0
    cdef int i
    for i in range(count):
        entry = siblings[i].entry
        best = max(best, siblings[i].merit)
        weight = entry.times * (ANCHOR_WEIGHT if siblings[i].is_anchor else entry.times)
        shift += weight * (siblings[i].merit - standing(history, entry))
        weights += weight
    shift = shift / weights if weights else best
    for i in range(count):
        entry = siblings[i].entry
        entry.times = min(entry.times + 1, <int>MERIT_MEMORY)
        entry.world, entry.latest = history.world, siblings[i].merit - shift
        entry.passed = 0
        entry.usual += (entry.latest - entry.usual) / entry.times
