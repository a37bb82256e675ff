cimport cython

from forest_shuffle.ai.search.habits cimport Habits
from forest_shuffle.ai.search.lookahead cimport Scout
from forest_shuffle.engine.knowledge cimport Knowledge
from forest_shuffle.engine.state cimport State
from forest_shuffle.engine.vocabulary cimport MAX_MOVES, MoveCode, u64

cdef enum:
    LONGEST_ROUTE = 32

cdef struct Route:  # a line, or the start of a long one
    int length
    bint judged  # or it was chosen without thought, and has no merit
    double merit, win
    MoveCode moves[LONGEST_ROUTE]


@cython.final
cdef class Pilot:
    cdef Scout scout
    cdef Habits habits
    cdef State ahead
    cdef Knowledge recalled
    # The first moves of the choice being made, and how good each that is still to be finished may be:
    cdef MoveCode firsts[MAX_MOVES]
    cdef double merits[MAX_MOVES]
    cdef double hopes[MAX_MOVES]

    cdef void finish(self, Route* route, const State* state, const Knowledge* knowledge, u64 occasion,
                     bint careful) noexcept nogil
    cdef void choose(self, Route* best, const State* state, const Knowledge* knowledge, u64 occasion,
                     bint careful) noexcept nogil
