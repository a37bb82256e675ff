"""The network, compiled. Its first layer is whole numbers, so updating it move by move gives exactly the fresh sum."""

cimport cython
from libc.math cimport expf
from libc.string cimport memcpy

from forest_shuffle.ai.net.changes cimport MOST_ROWS, Changes, find_changes
from forest_shuffle.ai.net.features cimport SETS, SUMMARIES, encode
from forest_shuffle.engine.core cimport View, setup_for
from forest_shuffle.engine.state cimport is_over
from forest_shuffle.engine.vocabulary cimport *

import numpy as np

from forest_shuffle.ai.net import layout, weights as weights_file
from forest_shuffle.engine.cards import EXPANSIONS

cdef extern from "engine/intrinsics.h" nogil:
    void update_sums "fs_update_sums"(
        short* sums, const short* table, int width, const int* added, int adds, const int* removed, int removes
    )
    void gated_products "fs_gated_products"(short* out, const short* gates, const short* values, int count)
    void weigh_pairs "fs_weigh_pairs"(int* out, const short* inputs, const short* weights, int pairs)
    void weigh_floats "fs_weigh_floats"(float* out, const float* bias, const float* inputs, const float* weights, int n)
    void weigh_outputs "fs_weigh_outputs"(float* sums, const float* inputs, const float* weights)

cdef enum:
    SECOND_SCALE = 4096  # its inputs are in 2048ths

if (len(layout.CAPS), layout.SETS, layout.SUMMARIES) != (LEVELS, SETS, SUMMARIES) or layout.ROWS > MOST_ROWS:
    raise ImportError("the features and their layout disagree")


@cython.final
cdef class Network:
    def __cinit__(self, weights):
        cdef Layers* layers = &self.layers
        width, hidden = weights.width, weights.hidden
        if width not in weights_file.WIDTHS or hidden not in weights_file.HIDDENS:
            raise weights_file.WeightsError(f"no network has the sizes {width} and {hidden}")
        shapes = weights_file.shapes(width, hidden)
        self.arrays = []
        layers.width, layers.hidden = width, hidden
        layers.first = <const short*>self.keep(weights.first, np.int16, shapes["first"])
        layers.first_bias = <const short*>self.keep(weights.first_bias, np.int16, (width,))
        blocks = np.rint(weights.second * SECOND_SCALE).reshape(-1, 2, hidden // 32, 32).transpose(2, 0, 3, 1)
        layers.second = <const short*>self.keep(blocks, np.int16, (hidden // 32, shapes["second"][0] // 2, 32, 2))
        layers.second_bias = <const float*>self.keep(weights.second_bias, np.float32, (hidden,))
        layers.third = <const float*>self.keep(weights.third, np.float32, shapes["third"])
        layers.third_bias = <const float*>self.keep(weights.third_bias, np.float32, (hidden,))
        layers.last = <const float*>self.keep(weights.last, np.float32, shapes["last"])
        layers.last_bias = <const float*>self.keep(weights.last_bias, np.float32, (OUTPUTS,))

    cdef const void* keep(self, object array, object kind, tuple shape) except NULL:
        """A copy that starts on a cache line."""
        if array.shape != shape:
            raise weights_file.WeightsError(f"a layer has the shape {array.shape}, not {shape}")
        size = array.size * np.dtype(kind).itemsize
        block = np.empty(size + 64, np.uint8)
        block = block[-block.ctypes.data % 64:][:size].view(kind).reshape(shape)
        block[...] = array
        self.arrays.append(block)
        return <const void*><size_t>block.ctypes.data


cdef inline float leaky(float value) noexcept nogil:
    return max(value, <float>0.0625 * value)


cdef inline void upper_layers(const Layers* layers, const Sums* sums, float* outputs) noexcept nogil:
    cdef short[WIDEST] inputs
    cdef int[32] weighed
    cdef float[32] block
    cdef float[MOST_HIDDEN] second
    cdef int half = layers.width // 2, count = half + SUMMARIES, hidden = layers.hidden, start, j
    gated_products(inputs, sums.values, &sums.values[half], half)
    memcpy(&inputs[half], sums.features.summaries, sizeof(sums.features.summaries))
    for start in range(0, hidden, 32):
        weigh_pairs(weighed, inputs, &layers.second[start * count], count // 2)
        for j in range(32):
            second[start + j] = leaky(weighed[j] * <float>(1.0 / 2048 / SECOND_SCALE) + layers.second_bias[start + j])
    memcpy(outputs, layers.last_bias, OUTPUTS * sizeof(float))
    for start in range(0, hidden, 32):
        weigh_floats(block, &layers.third_bias[start], second, &layers.third[start], hidden)
        for j in range(32):
            block[j] = leaky(block[j]) + second[start + j]
        weigh_outputs(outputs, block, &layers.last[start * OUTPUTS])


cdef flat judge(NetEvaluator net, const State* state, const Knowledge* knowledge, int viewer,
                Outlook* outlook) noexcept nogil:
    cdef const Layers* layers = &net.network.layers
    cdef Sums* sums = &net.sums[viewer]
    cdef Changes changes
    cdef float[OUTPUTS] outputs
    cdef int offset, seat
    cdef double best = -1e30, total = 0
    encode(net.spare, &net.encoder, state, knowledge, viewer)
    find_changes(&changes, sums.features, net.spare, net.first_rows)
    update_sums(
        sums.values, layers.first, layers.width, changes.rows[1], changes.counts[1], changes.rows[0], changes.counts[0]
    )
    sums.features, net.spare = net.spare, sums.features
    net.features = sums.features
    upper_layers(layers, sums, outputs)
    for offset in range(state.players):
        seat = viewer + offset - state.players * (viewer + offset >= state.players)
        outlook.scores[seat] = net.encoder.scores[seat] + 100 * net.foresight * outputs[offset]
        best = max(best, outlook.scores[seat])
    # The chances are a softmax of the expected scores. The network says how sharp it is.
    cdef float sharpness = expf(max(<float>-3, min(outputs[MAX_PLAYERS], <float>4))) * <float>0.03
    for seat in range(state.players):
        outlook.wins[seat] = expf(sharpness * <float>(outlook.scores[seat] - best))
        total += outlook.wins[seat]
    for seat in range(state.players):
        outlook.wins[seat] /= total


cdef int[LEVELS] FIRST_ROWS = layout.FIRST_ROWS
cdef u8[LEVELS] CAPS = layout.CAPS
cdef u8[2] MAJORITIES = [code for code in range(SPECIES_COUNT) if SPECIES_ROWS[code].scoring == SCORES_MOST]
cdef u8[MAX_PLAYERS + 1][4] PILES
for players in range(2, MAX_PLAYERS + 1):
    for boxes in range(4):
        names = [name for bit, name in enumerate(EXPANSIONS) if boxes >> bit & 1]
        PILES[players][boxes] = setup_for(players, names).pile


cdef class NetEvaluator(Evaluator):
    """With a foresight below 1 it heeds only that share of the points still to come, as a beginner does."""

    def __cinit__(self, Network network not None, float foresight=1):
        cdef int seat
        self.network, self.foresight, self.first_rows = network, foresight, FIRST_ROWS
        self.encoder.caps, self.encoder.majorities, self.encoder.pile = CAPS, MAJORITIES, PILES
        self.spare = &self.stock[MAX_PLAYERS]
        for seat in range(MAX_PLAYERS):
            self.sums[seat].features = &self.stock[seat]
            memcpy(self.sums[seat].values, network.layers.first_bias, network.layers.width * sizeof(short))

    cdef void evaluate(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        judge(self, state, knowledge, seat, outlook)

    cdef void write_latest(self, Features* features, float* scores, int viewer, int players) noexcept nogil:
        """The position that it last judged, for training. Seats are counted from the viewer."""
        cdef int offset
        features[0] = self.features[0]
        for offset in range(players):
            scores[offset] = self.encoder.scores[(viewer + offset) % players]

    def features_of(self, View view not None):
        """The bytes of the Features struct, as training reads them."""
        if is_over(&view.table.state):
            raise ValueError("a finished game has no features")
        self.outlook(view)
        return (<const char*>self.features)[:sizeof(Features)]
