# The first layer of a batch, for fitting on a processor. Few rows are on, so this beats a product of matrices.

cdef Features BLANK


cdef inline void add_row(float* target, const float* row, float sign, int width) noexcept nogil:
    cdef int i
    for i in range(width):
        target[i] += sign * row[i]


@cython.final
cdef class RowSums:
    """Samples come in chains of like positions, and each is worked out from the one before it in its chain.

    `first_rows` are the feature set's. `places` gives each of its rows a place in the table, or -1 if it has none.
    """

    cdef Block samples, first_rows, places
    cdef int chain, rows

    def __cinit__(self, samples, int chain, first_rows, places, int rows):
        self.samples, self.chain, self.rows = Block(samples, 1), chain, rows
        self.first_rows, self.places = Block(first_rows, sizeof(int)), Block(places, sizeof(int))
        if self.samples.columns < <int>sizeof(Features) or chain < 1 or len(places) != first_rows[-1]:
            raise ValueError("the samples or the places do not fit the features")

    cdef int check(self, Block table, Block sums) except -1:
        if (table.rows, table.columns, sums.rows) != (self.rows, sums.columns, self.samples.rows):
            raise ValueError("the table and the sums do not fit the samples")
        if table.columns > WIDEST:
            raise ValueError("the table is too wide")
        return table.columns

    cdef void find(self, Changes* changes, Py_ssize_t index) noexcept nogil:
        cdef const Features* before = <const Features*>self.samples.row(index - 1) if index % self.chain else &BLANK
        cdef const int* places = <const int*>self.places.row(0)
        cdef int added, i, kept, place
        find_changes(changes, before, <const Features*>self.samples.row(index), <const int*>self.first_rows.row(0))
        for added in range(2):
            kept = 0
            for i in range(changes.counts[added]):
                place = places[changes.rows[added][i]]
                changes.rows[added][kept] = place
                kept += 0 <= place < self.rows
            changes.counts[added] = kept

    def add_up(self, table, sums):
        """Writes each sample's sum of its rows."""
        cdef Block rows = Block(table, sizeof(float)), out = Block(sums, sizeof(float), True)
        cdef Changes changes
        cdef Py_ssize_t index
        cdef int width = self.check(rows, out), added, i
        with nogil:
            for index in range(out.rows):
                if index % self.chain:
                    memcpy(out.row(index), out.row(index - 1), width * sizeof(float))
                else:
                    memset(out.row(index), 0, width * sizeof(float))
                self.find(&changes, index)
                for added in range(2):
                    for i in range(changes.counts[added]):
                        add_row(<float*>out.row(index), <float*>rows.row(changes.rows[added][i]), 2 * added - 1, width)

    def hand_back(self, table, sums):
        """The other way round, for gradients: adds each sample's sum to its rows."""
        cdef Block rows = Block(table, sizeof(float), True), given = Block(sums, sizeof(float))
        cdef Changes changes
        cdef float[WIDEST] later  # of the samples from this one to the end of its chain
        cdef Py_ssize_t index
        cdef int width = self.check(rows, given), added, i
        with nogil:
            for index in range(given.rows - 1, -1, -1):
                if (index + 1) % self.chain == 0 or index + 1 == given.rows:
                    memset(later, 0, width * sizeof(float))
                add_row(later, <float*>given.row(index), 1, width)
                self.find(&changes, index)
                for added in range(2):
                    for i in range(changes.counts[added]):
                        add_row(<float*>rows.row(changes.rows[added][i]), later, 2 * added - 1, width)
