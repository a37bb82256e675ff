# The NNUE (an efficiently updatable neural network). Its first layer is whole numbers, so updating the accumulator
# move by move gives exactly the fresh sum.

cdef extern from "ai/evaluation/kernels/kernels.h" nogil:
    void update_accumulator "fs_update_accumulator"(
        short* sums, const short* table, int width, const u32* added, int adds, const u32* removed, int removes
    )
    void gated_products "fs_gated_products"(short* out, const short* gates, const short* values, int count)
    void weigh_shorts "fs_weigh_shorts"(int* out, const short* inputs, int positions, const short* weights, int count)
    void weigh_floats "fs_weigh_floats"(
        float* out, const float* bias, const float* inputs, int positions, const float* weights, int count
    )
    void weigh_outputs "fs_weigh_outputs"(float* sums, const float* inputs, const float* weights)

cdef double POINTS = architecture.POINTS
cdef float LEAK = architecture.LEAK, SHARPNESS = architecture.SHARPNESS, VIEWER_ODDS = architecture.VIEWER_ODDS
cdef float LEAST_SHARP = architecture.SHARPNESS_RANGE[0], MOST_SHARP = architecture.SHARPNESS_RANGE[1]
cdef float SECOND_UNIT = 1 / architecture.SECOND_SCALE / <double>SUMMARY_ONE  # products are in a summary's fractions


cdef class Encoder:
    cdef void encode(self, Features* out, const State* state, const Knowledge* knowledge, int viewer) noexcept nogil:
        """Writes what `viewer` sees, before any cap, and sets `scores`. The game is not over."""


cdef flat first_layer(NetEvaluator net, Accumulator* accumulator, short* inputs) noexcept nogil:
    cdef const Layers* layers = &net.network.layers
    cdef int half = layers.width // 2
    cdef Changes changes
    find_changes(&changes, accumulator.features, net.spare, layers.first_rows)
    accumulator.features, net.spare = net.spare, accumulator.features
    update_accumulator(
        accumulator.values, layers.first, layers.width,
        changes.rows[1], changes.counts[1], changes.rows[0], changes.counts[0],
    )
    gated_products(inputs, accumulator.values, &accumulator.values[half], half)
    copy_blocks(&inputs[half], accumulator.features.summaries, layers.summaries * sizeof(short))


cdef flat upper_layers(const Layers* layers, const short* inputs, int positions, float* outputs) noexcept nogil:
    """Each layer takes all positions in turn, so its weights are fetched once and no sum waits for another."""
    cdef int[BATCH][32] weighed
    cdef float[BATCH][32] third
    cdef float[BATCH * MOST_HIDDEN] second
    cdef int count = layers.width // 2 + layers.summaries, hidden = layers.hidden, start, i, j
    cdef float value, leak = LEAK, unit = SECOND_UNIT
    for start in range(0, hidden, 32):
        weigh_shorts(weighed[0], inputs, positions, &layers.second[start * count], count)
        for i in range(positions):
            for j in range(32):
                value = weighed[i][j] * unit + layers.second_bias[start + j]
                second[i * hidden + start + j] = max(value, leak * value)
    for i in range(positions):
        memcpy(&outputs[i * OUTPUTS], layers.last_bias, OUTPUTS * sizeof(float))
    for start in range(0, hidden, 32):
        weigh_floats(third[0], &layers.third_bias[start], second, positions, &layers.third[start], hidden)
        for i in range(positions):
            for j in range(32):
                third[i][j] = max(third[i][j], leak * third[i][j]) + second[i * hidden + start + j]
            weigh_outputs(&outputs[i * OUTPUTS], third[i], &layers.last[start * OUTPUTS])


cdef inline void write_outlook(const Waiting* position, const float* outputs, double points,
                               float sharpness) noexcept nogil:
    """The chances are a softmax of the expected scores."""
    cdef Outlook* outlook = position.outlook
    cdef double best = -1e30, total = 0
    cdef float behind
    cdef int players = position.players, seat, offset
    for offset in range(players):
        seat = position.viewer + offset - players * (position.viewer + offset >= players)
        outlook.scores[seat] = position.scores[seat] + points * outputs[offset]
        best = max(best, outlook.scores[seat])
    for seat in range(players):
        behind = outlook.scores[seat] - best
        outlook.wins[seat] = expf(sharpness * behind) if behind else 1
        if seat == position.viewer:
            outlook.wins[seat] *= VIEWER_ODDS
        total += outlook.wins[seat]
    for seat in range(players):
        outlook.wins[seat] /= total


cdef class NetEvaluator(Evaluator):
    """With a foresight below 1 it heeds only that share of the points still to come, as a beginner does."""

    def __cinit__(self, Network network not None, float foresight=1):
        cdef int seat
        self.network, self.foresight = network, foresight
        self.encoder = globals()[network.weights.features.encoder]()
        self.arrays = []
        self.spare = <Features*>aligned_block(self.arrays, sizeof(Features))
        self.inputs = <short*>aligned_block(self.arrays, BATCH * (network.layers.width + sizeof(self.spare.summaries)))
        for seat in range(MAX_PLAYERS):
            self.accumulators[seat].features = <Features*>aligned_block(self.arrays, sizeof(Features))
            self.accumulators[seat].values = <short*>aligned_block(self.arrays, network.layers.width * sizeof(short))
            memcpy(self.accumulators[seat].values, network.layers.first_bias, network.layers.width * sizeof(short))

    def __reduce__(self):
        return NetEvaluator, (self.network, self.foresight)

    cdef void submit(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        cdef int count = self.network.layers.width // 2 + self.network.layers.summaries
        cdef int used_before = self.spare.levels_in_use
        cdef Waiting* position = &self.waiting[self.waiting_count]
        self.encoder.encode(self.spare, state, knowledge, seat)
        if used_before > self.spare.levels_in_use:
            memset(&self.spare.levels[self.spare.levels_in_use], 0, used_before - self.spare.levels_in_use)
        position.outlook, position.viewer, position.players = outlook, seat, state.players
        position.scores = self.encoder.scores
        first_layer(self, &self.accumulators[seat], &self.inputs[self.waiting_count * count])
        self.waiting_count += 1
        if self.waiting_count == BATCH:
            self.flush()

    cdef void flush(self) noexcept nogil:
        cdef float[BATCH][OUTPUTS] outputs
        cdef float[BATCH] sharpness
        cdef int i
        upper_layers(&self.network.layers, self.inputs, self.waiting_count, outputs[0])
        for i in range(self.waiting_count):
            sharpness[i] = expf(max(LEAST_SHARP, min(outputs[i][MAX_PLAYERS], MOST_SHARP))) * SHARPNESS
        for i in range(self.waiting_count):
            write_outlook(&self.waiting[i], outputs[i], POINTS * self.foresight, sharpness[i])
            self.sharpness = sharpness[i]
        self.evaluations += self.waiting_count
        self.waiting_count = 0
