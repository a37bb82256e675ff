cimport cython

from forest_shuffle.ai.net.features cimport LEVELS, Encoder, Features
from forest_shuffle.ai.search.evaluators cimport Evaluator, Outlook
from forest_shuffle.engine.knowledge cimport Knowledge
from forest_shuffle.engine.state cimport State
from forest_shuffle.engine.vocabulary cimport MAX_PLAYERS

cdef enum:
    WIDEST = 2048
    MOST_HIDDEN = 128
    OUTPUTS = 8

cdef struct Layers:
    int width, hidden
    const short* first
    const short* first_bias
    const short* second  # in blocks of 32 outputs, as weigh_pairs reads them
    const float* second_bias
    const float* third
    const float* third_bias
    const float* last
    const float* last_bias

cdef struct Sums:  # the first layer for some features
    short values[WIDEST]
    Features* features


# Weights that are ready for use. They never change, so threads share them.
@cython.final
cdef class Network:
    cdef Layers layers
    cdef list arrays  # what the pointers point into

    cdef const void* keep(self, object array, object kind, tuple shape) except NULL


cdef class NetEvaluator(Evaluator):
    cdef Network network
    cdef float foresight
    cdef Encoder encoder
    cdef Features stock[MAX_PLAYERS + 1]  # each viewer's and a spare, which change places to save a copy
    cdef Features* spare
    cdef const Features* features  # of the latest evaluation
    cdef Sums sums[MAX_PLAYERS]  # by viewer, whose next position is usually much like their last
    cdef int first_rows[LEVELS]

    cdef void evaluate(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil
    cdef void write_latest(self, Features* features, float* scores, int viewer, int players) noexcept nogil
