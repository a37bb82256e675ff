# The evaluators, as other compiled modules may use them.

cimport cython
from feature_room cimport MOST_LEVELS

from forest_shuffle.ai.evaluation.observation cimport Observation
from forest_shuffle.ai.evaluation.outlook cimport Outlook
from forest_shuffle.ai.evaluation.sparse_features cimport Features
from forest_shuffle.engine.knowledge cimport Knowledge
from forest_shuffle.engine.state cimport State
from forest_shuffle.engine.vocabulary cimport MAX_PLAYERS, u64

cdef enum:
    WIDEST = 2048
    MOST_HIDDEN = 128
    OUTPUTS = 8
    BATCH = 16  # positions that go through the upper layers together

cdef struct Layers:
    int width, hidden, summaries
    const short* first
    const short* first_bias
    const short* second  # in blocks of 32 outputs, as weigh_shorts reads them
    const float* second_bias
    const float* third
    const float* third_bias
    const float* last
    const float* last_bias
    int first_rows[MOST_LEVELS + 1]

cdef struct Accumulator:  # the first layer's output for some features
    short* values
    Features* features

cdef struct Waiting:  # a position that has been through the first layer
    Outlook* outlook
    int viewer, players
    int scores[MAX_PLAYERS]


cdef void write_observation(Observation* out, const State* state, const Knowledge* knowledge, int viewer, int face,
                            int kept) noexcept nogil


# Each thread has its own. A search may call it at any decision, also within a turn.
cdef class Evaluator:
    cdef bint reads_history  # it needs the knowledge brought up to date after the looker's own blind moves too
    cdef object failure  # an exception met while the GIL was released

    cdef void submit(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil
    cdef void flush(self) noexcept nogil
    cdef void evaluate(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil
    cdef int raise_failure(self) except -1


# Each feature set has a kind of its own.
cdef class Encoder:
    cdef int scores[MAX_PLAYERS]  # by seat, in the latest position

    cdef void encode(self, Features* out, const State* state, const Knowledge* knowledge, int viewer) noexcept nogil


# Weights that are ready for use. They never change, so threads share them.
@cython.final
cdef class Network:
    cdef Layers layers
    cdef readonly object weights
    cdef list arrays  # what the pointers point into

    cdef const void* keep(self, object array, object kind, tuple shape) except NULL


cdef class NetEvaluator(Evaluator):
    cdef Network network
    cdef float foresight
    cdef Encoder encoder
    cdef list arrays  # what the pointers point into
    cdef Accumulator accumulators[MAX_PLAYERS]  # by viewer, whose next position is usually much like their last
    cdef short* inputs  # of the second layer, for each position that waits
    cdef Features* spare  # it changes places with a viewer's, which saves a copy
    cdef Waiting waiting[BATCH]
    cdef int waiting_count
    cdef readonly u64 evaluations  # so far
    cdef float sharpness  # of the latest position that it judged

    cdef void submit(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil
    cdef void flush(self) noexcept nogil
