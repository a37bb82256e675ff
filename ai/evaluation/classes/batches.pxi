# Positions that wait for a user's model, as rows of an array.

cdef enum:
    BATCH_ROWS = 1024
    MOST_WAITING = 256  # of one evaluator

cdef struct Row:
    Outlook* outlook
    int index, viewer, players


@cython.final
cdef class Batch:
    """`judge(rows, results)` fills in, for each row, the scores and then the chances, from the viewer's seat on."""

    cdef float[:, ::1] rows
    cdef double[:, :, ::1] results
    cdef int[::1] columns
    cdef int count
    cdef readonly int players
    cdef bint takes_all
    cdef object judge

    def __cinit__(self, judge, columns):
        import numpy as np  # only a user's model pays for this import
        self.judge, self.columns = judge, np.array(np.arange(layout.SIZE, dtype=np.intc)[columns])
        if not len(self.columns):
            raise ValueError("a batch needs columns")
        self.rows = np.zeros((BATCH_ROWS, len(self.columns)), np.float32)
        self.results = np.zeros((BATCH_ROWS, 2, MAX_PLAYERS))
        self.takes_all = np.array_equal(self.columns, np.arange(layout.SIZE))

    def is_sound(self, int count, double largest_score):
        cdef int row, seat
        for row in range(count):
            for seat in range(self.players):
                if not (abs(self.results[row, 0, seat]) <= largest_score and 0 <= self.results[row, 1, seat] <= 1):
                    return False
        return True

    def send(self):
        count, self.count = self.count, 0
        if count:
            self.judge(self.rows.base[:count], self.results.base[:count])


cdef class BatchEvaluator(Evaluator):
    """Several may share a batch. Each calls `wait()`, which must return once the batch has been sent."""

    cdef Batch batch
    cdef object wait
    cdef Observation observation
    cdef Row waiting[MOST_WAITING]
    cdef int waiting_count

    def __init__(self, Batch batch not None, wait):
        self.batch, self.wait, self.reads_history = batch, wait, True

    @cython.boundscheck(False)
    cdef void submit(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        if self.batch is None:
            final_outlook(state, outlook)
            return
        while self.waiting_count == MOST_WAITING or self.batch.count == BATCH_ROWS:
            self.flush()
        cdef const short* numbers = <const short*>&self.observation
        cdef const int* columns = &self.batch.columns[0]
        cdef float* row = &self.batch.rows[self.batch.count, 0]
        cdef int i, width = self.batch.columns.shape[0]
        write_observation(&self.observation, state, knowledge, seat, -1, NOTHING_KEPT)
        if self.batch.takes_all:
            for i in range(width):
                row[i] = numbers[i]
        else:
            for i in range(width):
                row[i] = numbers[columns[i]]
        self.waiting[self.waiting_count] = Row(outlook, self.batch.count, seat, state.players)
        self.waiting_count += 1
        self.batch.count, self.batch.players = self.batch.count + 1, state.players

    @cython.boundscheck(False)
    cdef void flush(self) noexcept nogil:
        cdef const Row* row
        cdef const double* result
        cdef int i, place
        if self.batch is None or not (self.waiting_count or self.batch.count == BATCH_ROWS):
            return
        with gil:
            try:
                if self.failure is None:
                    self.wait()
            except BaseException as error:
                self.failure = error
            if self.failure is not None:
                self.batch.count = 0
        for i in range(self.waiting_count):
            row = &self.waiting[i]
            result = &self.batch.results[row.index, 0, 0]
            memset(row.outlook, 0, sizeof(Outlook))
            for place in range(row.players):
                row.outlook.scores[(row.viewer + place) % row.players] = result[place]
                row.outlook.wins[(row.viewer + place) % row.players] = result[MAX_PLAYERS + place]
        self.waiting_count = 0
