# From a shard to what the learner fits: its games are replayed, and its positions encoded in chains.
#
# Like positions differ in few features. So a chain keeps only the rows that each position adds to the one before it
# and takes away, which makes it a fifth of the size and its first layer as much quicker.

cdef enum:
    SAMPLE_CHAIN = 8  # positions that one seat met one after another
    FORK_CHAIN = BRANCHES + 1  # the lines' ends, and the position after one line's first move
    CHAIN_ROWS = 1520

cdef struct Links:
    short ends[2 * SAMPLE_CHAIN]  # in `rows`, of those that each position takes away and then adds
    short rows[CHAIN_ROWS]

cdef struct Values:  # of one position; seats are counted from the viewer
    float summaries[MOST_SUMMARIES]
    float seated[MAX_PLAYERS]  # all 0 where the position only fills its chain
    float now[MAX_PLAYERS]
    float targets[MAX_PLAYERS]  # final scores. In a fork, the first is a line's lead, or which line was opened
    float wins[MAX_PLAYERS]  # as the game really ended
    int viewer

cdef struct Store:  # arrays that are being filled
    Links* links
    Values* values
    int length  # of a chain
    Py_ssize_t count, room

cdef struct OpenChain:
    Features latest
    Links* links
    Values* values
    int length

SAMPLE_LENGTH, FORK_LENGTH, LINK_ENDS = SAMPLE_CHAIN, FORK_CHAIN, 2 * SAMPLE_CHAIN
LINK_SHORTS, VALUE_FLOATS = sizeof(Links) // sizeof(short), sizeof(Values) // sizeof(float)


cdef Store store_in(Block links, Block values, int length) except *:
    if (links.columns, values.columns, values.rows) != (LINK_SHORTS, length * VALUE_FLOATS, links.rows):
        raise ValueError("the arrays do not fit the chains")
    return Store(<Links*>links.row(0), <Values*>values.row(0), length, 0, links.rows)


cdef bint begin_chain(OpenChain* chain, Store* store) noexcept nogil:
    if store.count == store.room:
        return False
    chain.links, chain.values, chain.length = &store.links[store.count], &store.values[store.count * store.length], 0
    store.count += 1
    memset(&chain.latest, 0, sizeof(Features))
    memset(chain.links.ends, 0, sizeof(chain.links.ends))
    memset(chain.values, 0, store.length * sizeof(Values))
    return True


@cython.final
cdef class ChainMaker:
    """`places` gives each row of the feature set its place in the learner's table, or -1 if it has none."""

    cdef Encoder encoder
    cdef Block first_rows, places
    cdef Replayer game
    cdef State blind
    cdef Features features
    cdef Changes changes
    cdef OpenChain chains[MAX_PLAYERS + 1]  # by viewer, and then a fork's
    cdef Store samples, forks
    cdef Generator generator

    def __cinit__(self, Encoder encoder not None, first_rows, places):
        self.encoder, self.first_rows, self.places = encoder, Block(first_rows, 4), Block(places, 4)
        if self.places.rows != first_rows[-1]:
            raise ValueError("the places do not fit the features")

    cdef Values* link(self, OpenChain* chain, const State* state, int viewer) noexcept nogil:
        """Adds a position. Returns NULL if the chain has no room for it."""
        cdef const int* places = <const int*>self.places.row(0)
        cdef int used = chain.links.ends[2 * SAMPLE_CHAIN - 1], added, i
        cdef Values* values = &chain.values[chain.length]
        memset(self.features.levels, 0, sizeof(self.features.levels))
        self.encoder.encode(&self.features, state, &self.game.table.knowledge, viewer)
        find_changes(&self.changes, &chain.latest, &self.features, <const int*>self.first_rows.row(0))
        if used + self.changes.counts[0] + self.changes.counts[1] > CHAIN_ROWS:
            return NULL
        for added in range(2):
            for i in range(self.changes.counts[added]):
                chain.links.rows[used] = places[self.changes.rows[added][i]]
                used += chain.links.rows[used] >= 0
            for i in range(2 * chain.length + added, 2 * SAMPLE_CHAIN):
                chain.links.ends[i] = used
        chain.latest = self.features
        chain.length += 1
        for i in range(MOST_SUMMARIES):
            values.summaries[i] = self.features.summaries[i] / <float>SUMMARY_ONE
        for i in range(state.players):
            values.seated[i], values.now[i] = 1, self.encoder.scores[(viewer + i) % state.players]
        values.viewer = viewer
        return values

    cdef void add_sample(self, const SampleRow* sample) noexcept nogil:
        cdef const State* state = &self.game.table.state
        cdef OpenChain* chain = &self.chains[sample.seat]
        cdef Values* values = NULL
        cdef int i
        if sample.length:
            if not look_ahead(&self.blind, state, self.game.move, 1, self.game.scratch):
                return
            state = &self.blind
        if chain.length < SAMPLE_CHAIN:
            values = self.link(chain, state, sample.seat)
        if not values and begin_chain(chain, &self.samples):
            values = self.link(chain, state, sample.seat)
        for i in range(state.players if values else 0):
            values.targets[i] = sample.scores[(sample.seat + i) % state.players] / <float>SIXTEENTHS

    cdef bint add_branch(self, const MoveCode* line, int length, float target) noexcept nogil:
        cdef const State* state = &self.game.table.state
        if not look_ahead(&self.blind, state, line, length, self.game.scratch):
            return False
        cdef Values* values = self.link(&self.chains[MAX_PLAYERS], &self.blind, state.turn.mover)
        if values:
            values.targets[0] = target
        return values != NULL

    cdef void add_fork(self, const BranchRow* branches, int count, const MoveCode* lines) noexcept nogil:
        cdef const MoveCode* opening = lines
        cdef int opened = random_below(&self.generator, count), i
        cdef bint whole = True
        if not begin_chain(&self.chains[MAX_PLAYERS], &self.forks):
            return
        for i in range(count):
            whole = whole and self.add_branch(lines, branches[i].length, branches[i].lead / <float>SIXTEENTHS)
            opening = lines if i == opened else opening
            lines += branches[i].length
        self.chains[MAX_PLAYERS].length = BRANCHES
        self.forks.count -= not (whole and self.add_branch(opening, 1, opened))

    cdef bint add_game(self, double* points) noexcept nogil:
        """Returns whether the game is sound. It adds the mean score to `points`."""
        cdef const State* state = &self.game.table.state
        cdef Values* values = &self.samples.values[self.samples.count * SAMPLE_CHAIN]
        cdef const SampleRow* sample
        cdef Outlook end
        cdef int seat, count
        if not self.game.begin():
            return False
        for seat in range(state.players):
            self.chains[seat].length = SAMPLE_CHAIN
        while self.game.at < self.game.row.moves:
            if not is_listed(state, self.game.move[0], self.game.scratch):
                return False
            sample = self.game.next_sample()
            while sample:
                self.add_sample(sample)
                sample = self.game.next_sample()
            count = self.game.fork_size()
            if count:
                self.add_fork(self.game.branch, count, self.game.line)
            self.game.advance(count)
        if not self.game.finish():
            return False
        final_outlook(state, &end)
        for seat in range(state.players):
            points[0] += end.scores[seat] / state.players
        while values < &self.samples.values[self.samples.count * SAMPLE_CHAIN]:
            for seat in range(state.players):
                values.wins[seat] = values.seated[0] * end.wins[(values.viewer + seat) % state.players]
            values += 1
        return True

    def make(self, shard, samples, forks):
        """Fills two pairs of arrays, of links and values. Returns the chains in each, and a sum of mean scores."""
        cdef list blocks = [Block(array, size, True) for pair in (samples, forks) for array, size in zip(pair, (2, 4))]
        cdef Py_ssize_t done = 0
        cdef double points = 0
        self.game = Replayer(shard)
        self.samples = store_in(blocks[0], blocks[1], SAMPLE_CHAIN)
        self.forks = store_in(blocks[2], blocks[3], FORK_CHAIN)
        with nogil:
            while done < self.game.count and self.add_game(&points):
                done += 1
        if done < self.game.count:
            raise ValueError(f"its game {done} breaks the rules")
        return self.samples.count, self.forks.count, points
