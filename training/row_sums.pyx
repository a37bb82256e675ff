"""The first layer of a batch, for fitting on a processor. Few rows are on, so this beats a product of matrices."""

cimport cython
from libc.string cimport memcpy, memset

from forest_shuffle.ai.net.changes cimport Changes, find_changes
from forest_shuffle.ai.net.features cimport LEVELS, Features
from forest_shuffle.ai.net.inference cimport WIDEST
from forest_shuffle.engine.vocabulary cimport u8

from forest_shuffle.ai.net import layout

cdef int[LEVELS] FIRST_ROWS = layout.FIRST_ROWS
cdef Features BLANK


cdef inline void add_row(float* target, const float* row, float sign, int width) noexcept nogil:
    cdef int i
    for i in range(width):
        target[i] += sign * row[i]


@cython.final
@cython.boundscheck(False)
@cython.wraparound(False)
cdef class RowSums:
    """Samples come in chains of like positions, and each is worked out from the one before it in its chain.

    `places` gives each of the layout's rows its place in the table, or -1 if it has none.
    """

    cdef const u8[:, ::1] samples
    cdef const int[::1] places
    cdef int chain, rows

    def __cinit__(self, const u8[:, ::1] samples not None, int chain, const int[::1] places not None, int rows):
        if samples.shape[1] < <int>sizeof(Features) or chain < 1 or places.shape[0] != layout.ROWS:
            raise ValueError("the samples or the places do not fit the features")
        self.samples, self.chain, self.places, self.rows = samples, chain, places, rows

    cdef int check(self, const float[:, ::1] table, const float[:, ::1] sums) except -1:
        if (table.shape[0], table.shape[1], sums.shape[0]) != (self.rows, sums.shape[1], self.samples.shape[0]):
            raise ValueError("the table and the sums do not fit the samples")
        if table.shape[1] > WIDEST:
            raise ValueError("the table is too wide")
        return table.shape[1]

    cdef void find(self, Changes* changes, Py_ssize_t index) noexcept nogil:
        cdef const Features* before = <const Features*>&self.samples[index - 1, 0] if index % self.chain else &BLANK
        cdef int added, i, kept, place
        find_changes(changes, before, <const Features*>&self.samples[index, 0], FIRST_ROWS)
        for added in range(2):
            kept = 0
            for i in range(changes.counts[added]):
                place = changes.rows[added][kept] = self.places[changes.rows[added][i]]
                kept += 0 <= place < self.rows
            changes.counts[added] = kept

    def add_up(self, const float[:, ::1] table not None, float[:, ::1] sums not None):
        """Writes each sample's sum of its rows."""
        cdef Changes changes
        cdef Py_ssize_t index
        cdef int width = self.check(table, sums), added, i
        with nogil:
            for index in range(sums.shape[0]):
                if index % self.chain:
                    memcpy(&sums[index, 0], &sums[index - 1, 0], width * sizeof(float))
                else:
                    memset(&sums[index, 0], 0, width * sizeof(float))
                self.find(&changes, index)
                for added in range(2):
                    for i in range(changes.counts[added]):
                        add_row(&sums[index, 0], &table[changes.rows[added][i], 0], 2 * added - 1, width)

    def hand_back(self, float[:, ::1] table not None, const float[:, ::1] sums not None):
        """The other way round, for gradients: adds each sample's sum to its rows."""
        cdef Changes changes
        cdef float[WIDEST] later  # of the samples from this one to the end of its chain
        cdef Py_ssize_t index
        cdef int width = self.check(table, sums), added, i
        with nogil:
            for index in range(sums.shape[0] - 1, -1, -1):
                if (index + 1) % self.chain == 0 or index + 1 == sums.shape[0]:
                    memset(later, 0, width * sizeof(float))
                add_row(later, &sums[index, 0], 1, width)
                self.find(&changes, index)
                for added in range(2):
                    for i in range(changes.counts[added]):
                        add_row(&table[changes.rows[added][i], 0], later, 2 * added - 1, width)
