# The classes that Python sees, as other compiled modules may use them.

cimport cython

from forest_shuffle.engine.deck cimport Setup
from forest_shuffle.engine.knowledge cimport Knowledge
from forest_shuffle.engine.state cimport State
from forest_shuffle.engine.vocabulary cimport MoveCode, u32, u64

cdef struct Table:
    State state
    Knowledge knowledge


@cython.final
cdef class Move:
    cdef MoveCode code


@cython.final
cdef class Game:
    cdef Table* table
    cdef const Setup* setup
    cdef bytes order  # the deck of its record; None for a sample
    cdef u32* log
    cdef Py_ssize_t log_size, log_capacity

    cdef int reserve(self, Py_ssize_t events) except -1
    cdef int start(self, const Setup* setup, bytes order) except -1


# A view never changes, so any number of threads may read one. Its deck is blind and holds no cards.
@cython.final
cdef class View:
    cdef Table* table
    cdef const Setup* setup
    cdef readonly int seat
    cdef object position


cdef Move new_move(MoveCode code)
cdef MoveCode code_of(object move) except? 0xFFFFFFFF
cdef View new_view(const State* state, const Knowledge* knowledge, int seat)
cdef const Setup* setup_for(object players, object expansions) except NULL
cpdef u64 seed_bits(object seed) except? 0
