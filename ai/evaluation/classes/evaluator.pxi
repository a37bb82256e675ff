# What judges a position for a search.

cdef class Evaluator:
    """This base judges a position as if the game ended there."""

    def __reduce__(self):
        return Evaluator, ()

    cdef void submit(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        """Reads the position at once, but may leave the outlook unwritten until `flush`: batches are quicker."""
        final_outlook(state, outlook)

    cdef void flush(self) noexcept nogil:
        pass

    cdef void evaluate(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        self.submit(state, knowledge, seat, outlook)
        self.flush()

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


cdef class PythonEvaluator(Evaluator):
    """Calls `judge(view)`, which returns scores and chances of winning by seat."""

    cdef object judge

    def __init__(self, judge):
        self.judge, self.reads_history = judge, True

    def __reduce__(self):
        return PythonEvaluator, (self.judge,)

    cdef void submit(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        memset(outlook, 0, sizeof(Outlook))
        with gil:
            if self.failure is None:
                try:
                    scores, wins = self.judge(new_view(state, knowledge, seat))
                    for index in range(state.players):
                        outlook.scores[index], outlook.wins[index] = scores[index], wins[index]
                except BaseException as error:
                    self.failure = error
