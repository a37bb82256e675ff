"""What judges a position for a search."""

from libc.string cimport memset

from forest_shuffle.engine.chance cimport Generator, scramble
from forest_shuffle.engine.core cimport View, new_view, seed_bits
from forest_shuffle.engine.listing cimport random_move
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.state cimport BLIND, copy_state, is_over
from forest_shuffle.engine.vocabulary cimport MAX_MOVES, MoveCode, flat


cdef class Evaluator:
    """This base judges a position as if the game ended there."""

    cdef void evaluate(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        final_outlook(state, outlook)

    cdef int raise_failure(self) except -1:
        failure, self.failure = self.failure, None
        if failure is not None:
            raise failure
        return 0

    def outlook(self, View view not None):
        """Expected final scores and chances of winning, by seat."""
        cdef Outlook outlook
        cdef const State* state = &view.table.state
        if is_over(state):
            final_outlook(state, &outlook)
        else:
            self.evaluate(state, &view.table.knowledge, view.seat, &outlook)
        self.raise_failure()
        seats = range(state.players)
        return tuple([outlook.scores[seat] for seat in seats]), tuple([outlook.wins[seat] for seat in seats])


cdef flat roll_out(const State* start, Generator* generator, Outlook* outlook) noexcept nogil:
    cdef State state
    cdef MoveCode[MAX_MOVES] scratch
    cdef Generator local = generator[0]  # a local stays in a register
    copy_state(&state, start)
    while not is_over(&state):
        apply_move(&state, random_move(&state, &local, scratch), NULL)
    generator[0] = local
    final_outlook(&state, outlook)


cdef class RolloutEvaluator(Evaluator):
    """Uniformly random play to the end of a sampled world."""

    cdef Generator generator

    def __init__(self, seed):
        self.generator = scramble(seed_bits(seed))

    cdef void evaluate(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        if state.deck.mode == BLIND:  # no winter would ever come
            final_outlook(state, outlook)
        else:
            roll_out(state, &self.generator, outlook)


cdef class PythonEvaluator(Evaluator):
    """Calls `judge(view)`, which returns scores and chances of winning by seat."""

    cdef object judge

    def __init__(self, judge):
        self.judge, self.reads_history = judge, True

    cdef void evaluate(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        memset(outlook, 0, sizeof(Outlook))
        with gil:
            if self.failure is None:
                try:
                    scores, wins = self.judge(new_view(state, knowledge, seat))
                    for index in range(state.players):
                        outlook.scores[index], outlook.wins[index] = scores[index], wins[index]
                except BaseException as error:
                    self.failure = error
