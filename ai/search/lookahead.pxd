cimport cython

from forest_shuffle.ai.search.evaluators cimport Evaluator, Outlook
from forest_shuffle.engine.knowledge cimport Knowledge
from forest_shuffle.engine.state cimport State
from forest_shuffle.engine.vocabulary cimport MAX_MOVES, MoveCode

cdef struct Verdict:  # beside a move's merit
    bint weighed  # or its merit is a guess from its family's
    bint complete  # it ends a line
    double win


@cython.final
cdef class Scout:
    cdef readonly Evaluator evaluator
    cdef readonly double win_points
    cdef bint asked_evaluator  # for the latest judgement
    cdef State blind
    cdef Knowledge recalled
    cdef MoveCode scratch[MAX_MOVES]
    # The result of weigh_moves:
    cdef MoveCode moves[MAX_MOVES]
    cdef double merits[MAX_MOVES]
    cdef Verdict verdicts[MAX_MOVES]
    cdef int best
    cdef Outlook best_outlook

    cdef void judge(self, const State* blind, const Knowledge* knowledge, int seat, int to_sure_end,
                    Outlook* outlook) noexcept nogil
    cdef bint judge_after(self, const State* state, const Knowledge* knowledge, MoveCode move,
                          Outlook* outlook) noexcept nogil
    cdef void weigh_moves(self, const State* state, const Knowledge* knowledge, int count) noexcept nogil
