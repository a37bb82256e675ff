# How each move stood among its fellows in earlier worlds. A search meets much the same choices in every world,
# so it can mostly leave out the moves that have been far behind.

from libc.math cimport INFINITY

from forest_shuffle.engine.chance cimport scramble
from forest_shuffle.engine.twins cimport twin_key
from forest_shuffle.engine.vocabulary cimport *

cdef enum:
    HABITS = 8192
    MOST_RECALLED = 512  # a choice among more moves is made afresh

cdef struct Habit:
    u32 key
    u16 times  # judged, up to a cap that lets old worlds fade
    u16 world  # the last in which it was judged
    float usual, latest  # its merit beside those of its fellows
    float growth  # what following it to the end of its line adds to its merit
    u16 followed  # times, likewise
    u16 passed  # times left out since it was last judged

cdef struct Habits:
    u16 world
    Habit known[HABITS]


cdef inline Habit* habit_for(Habits* habits, u64 occasion, MoveCode move) noexcept nogil:
    cdef u64 bits = scramble(occasion + twin_key(move))
    cdef Habit* habit = &habits.known[bits % HABITS]
    if habit.key != bits >> 32:
        habit[0] = Habit(bits >> 32, 0, 0, 0, 0, 0, 0, 0)
    return habit


cdef inline float standing(const Habits* habits, const Habit* habit) noexcept nogil:
    return habit.latest if habit.world == habits.world else habit.usual


cdef inline float leeway(const Habits* habits, const Habit* habit) noexcept nogil:
    """The points by which a move may be better than it stands. They grow, so that none is left out for good."""
    return 1.5 if habit.world == habits.world else 2 + 3.0 / habit.times + 0.25 * habit.passed


cdef inline bint is_yardstick(MoveCode move) noexcept nogil:
    """A move such as `draw` is there in every world. Without one to measure by, the standings drift apart."""
    return card_of(move) == 0


cdef inline int keep_promising(Habits* habits, u64 occasion, MoveCode* moves, int count, bint careful) noexcept nogil:
    """Leaves the moves that are new or may be best, in their order, and returns how many."""
    cdef Habit* recalled[MOST_RECALLED]
    cdef float top = -INFINITY, care = 1 if careful else 0.3
    cdef int i, kept = 0
    cdef bint behind
    if count > MOST_RECALLED:
        return count
    for i in range(count):
        recalled[i] = habit_for(habits, occasion, moves[i])
        if recalled[i].times:
            top = max(top, standing(habits, recalled[i]))
    for i in range(count):
        moves[kept] = moves[i]
        recalled[i].passed += 1
        behind = recalled[i].times and standing(habits, recalled[i]) + care * leeway(habits, recalled[i]) < top
        kept += is_yardstick(moves[i]) or not behind
    return kept


cdef inline double hoped_growth(const Habit* habit) noexcept nogil:
    """What following the move may add beyond its usual growth."""
    return 1.5 / (1 + min(habit.followed, 2))


cdef inline void note_growth(Habit* habit, double growth) noexcept nogil:
    habit.followed = min(habit.followed + 1, 8)
    habit.growth += (growth - habit.growth) / habit.followed


cdef inline void note_merits(Habits* habits, u64 occasion, const MoveCode* moves, const double* merits,
                             int count) noexcept nogil:
    """A world's luck shifts all merits alike. The moves that were met before tell by how much."""
    cdef Habit* habit
    cdef double shift = 0, best = -INFINITY, weight, weights = 0
    cdef int i
    for i in range(count):
        habit = habit_for(habits, occasion, moves[i])
        best = max(best, merits[i])
        weight = habit.times * (1000 if is_yardstick(moves[i]) else habit.times)
        shift += weight * (merits[i] - standing(habits, habit))
        weights += weight
    shift = shift / weights if weights else best
    for i in range(count):
        habit = habit_for(habits, occasion, moves[i])
        habit.times = min(habit.times + 1, 16)
        habit.world, habit.latest = habits.world, merits[i] - shift
        habit.passed = 0
        habit.usual += (habit.latest - habit.usual) / habit.times
