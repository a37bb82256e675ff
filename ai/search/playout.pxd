cimport cython

from forest_shuffle.ai.search.lookahead cimport Scout
from forest_shuffle.ai.search.luck cimport Appraisal, Luck
from forest_shuffle.ai.search.pilot cimport Pilot
from forest_shuffle.engine.core cimport Table
from forest_shuffle.engine.vocabulary cimport CardSet, MoveCode, u64

cdef enum:
    ROUNDS = 8  # that get opinions of their own; the last takes in any further ones
    STEPS = 2 * ROUNDS  # each round's events, and then the seat's own choices

cdef struct Opinion:
    double lead, win


@cython.final
cdef class Playout:
    cdef Scout scout
    cdef Pilot pilot
    cdef int seat
    cdef u64 salt  # keeps the pilot's habits from one position out of the next
    cdef Appraisal appraisal
    cdef Luck fresh_luck, world_luck
    cdef Opinion found  # by how much the seat's choices in this round have beaten what it expected of them
    cdef Table world, trial

    cdef void begin(self, const Table* table, CardSet unseen) noexcept nogil
    cdef void enter_world(self) noexcept nogil
    cdef int in_turn(self, int turn, int lines) noexcept nogil
    cdef Opinion present_opinion(self) noexcept nogil
    cdef Opinion without_luck(self, Opinion opinion, const Luck* luck) noexcept nogil
    cdef bint play_turns(self, bint own, u64 occasion, Luck* luck, Opinion* opinion) noexcept nogil
    cdef int play_on(self, int line, const MoveCode* moves, int length, int horizon, Opinion* opinions) noexcept nogil
