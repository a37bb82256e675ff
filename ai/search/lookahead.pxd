cimport cython

from forest_shuffle.ai.search.evaluators cimport Evaluator, Outlook
from forest_shuffle.engine.knowledge cimport Knowledge
from forest_shuffle.engine.state cimport State
from forest_shuffle.engine.vocabulary cimport MAX_MOVES, MoveCode


@cython.final
cdef class Scout:
    cdef readonly Evaluator evaluator
    cdef double win_points
    cdef State blind
    cdef Knowledge recalled
    cdef MoveCode scratch[MAX_MOVES]
    # The result of weigh_moves:
    cdef MoveCode moves[MAX_MOVES]
    cdef double merits[MAX_MOVES]
    cdef int best
    cdef Outlook best_outlook

    cdef void judge_after(self, const State* state, const Knowledge* knowledge, MoveCode move,
                          Outlook* outlook) noexcept nogil
    cdef void weigh_moves(self, const State* state, const Knowledge* knowledge, int count) noexcept nogil
