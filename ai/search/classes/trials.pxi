# Common random numbers: all lines are tried on the same sampled worlds. Luck then hits them alike, and mostly cancels
# from their differences.

cdef enum:
    LINES = 64
    LONGEST_TRIED = LONGEST_LINE + 1
    FIRST_HORIZON = 2  # rounds

cdef struct StepTotals:  # of one line in one step
    double worlds
    double ended  # worlds in which the game was over before the seat's turn
    SeatValue change  # summed over the worlds, from the step before

cdef struct Tried:  # a line
    int length
    MoveCode moves[LONGEST_TRIED]
    SeatValue prior
    StepTotals totals[STEPS]
    SeatValue early  # its value after the first horizon, summed over the worlds

cdef struct Scatter:  # sums of the squared differences between two lines
    double steps[STEPS]  # in each step's change in lead
    SeatValue early

ctypedef double[STEPS] Changes

MOST_LINES = LINES


@cython.final
cdef class Trials:
    """One thread's share of the worlds. The lines must come from find_lines for the same view.

    A Playout plays them, or a Rollout does for `horizon` rounds. With a horizon of 0, that adds n rounds to the first
    horizon once it has tried n * n * `deepening` worlds.
    """

    cdef View view
    cdef Rollout rollout
    cdef Playout playout
    cdef MoveScorer scorer
    cdef int horizon, count
    cdef bint has_begun
    cdef double worlds, deepening
    cdef Generator generator
    cdef Sampler sampler
    cdef Table world
    cdef Tried* lines
    cdef Scatter* scatters

    def __cinit__(self, view, player, lines, int horizon, double deepening, seed):
        cdef View seen = require_turn(view)
        if len(lines) > LINES or any([len(line.moves) > LONGEST_TRIED for line in lines]):
            raise ValueError(f"at most {LINES} lines of {LONGEST_TRIED} moves can be compared")
        self.rollout, self.playout = (None, player) if isinstance(player, Playout) else (player, None)
        self.view, self.scorer, self.horizon, self.deepening = seen, player.scorer, max(horizon, 0), deepening
        self.generator, self.count = scramble(seed_bits(seed)), len(lines)
        self.lines = <Tried*>calloc(self.count + 1, sizeof(Tried))
        self.scatters = <Scatter*>calloc(self.count * self.count // 2 + 1, sizeof(Scatter))
        if not self.lines or not self.scatters:
            raise MemoryError
        prepare_sampler(&self.sampler, &seen.table.state, &seen.table.knowledge, seen.setup, seen.seat)
        cdef int index
        for index in range(self.count):
            line = lines[index]
            self.lines[index].length, self.lines[index].prior = len(line.moves), SeatValue(line.lead, line.win)
            for i, move in enumerate(line.moves):
                self.lines[index].moves[i] = code_of(move)

    def __dealloc__(self):
        free(self.lines)
        free(self.scatters)

    cdef inline Scatter* scatter(self, int one, int other) noexcept nogil:
        return &self.scatters[max(one, other) * (max(one, other) - 1) // 2 + min(one, other)]

    cdef void begin(self) noexcept nogil:
        cdef const Table* seen = self.view.table
        if self.has_begun:
            return
        self.has_begun = True
        if self.rollout is None:
            self.playout.begin(self.view.table, self.view.setup)
        else:
            self.rollout.begin(seen, without(self.view.setup.cards, seen_by(&seen.knowledge, self.view.seat)))

    cdef int enter_world(self, Rollout rollout) noexcept nogil:
        """Returns the rounds to play in it."""
        cdef const Table* seen = self.view.table
        cdef Table* world = &self.world if rollout is None else &rollout.world
        cdef int rounds = <int>min(<double>ROUNDS, FIRST_HORIZON + sqrt(self.worlds / self.deepening))
        sample_world(&world.state, &world.knowledge, &seen.state, &seen.knowledge, &self.sampler, &self.generator)
        self.worlds += 1
        if rollout is None:
            return 1
        if rollout is not self.rollout:
            rollout.follow(self.rollout)
        rollout.enter_world()
        return self.horizon or rounds

    cdef int play_out(self, const Tried* line, SeatValue* values) noexcept nogil:
        """As a rollout of one round, in which nothing is put down to the seat's own choices."""
        cdef Outlook outlook
        cdef int seat = self.view.seat, i
        copy_world(&self.playout.table, &self.world)
        self.playout.enter_world()
        for i in range(line.length):
            self.playout.make(line.moves[i])
        self.playout.judge(&outlook)
        values[0] = values[1] = SeatValue(lead_of(outlook.scores, self.world.state.players, seat), outlook.wins[seat])
        return not is_over(&self.playout.table.state)

    cdef void try_world(self, Rollout rollout, const int* entrants, int count, Changes* changes) noexcept nogil:
        cdef SeatValue[STEPS + 1] values
        cdef SeatValue[LINES] early
        cdef Tried* line
        cdef Scatter* scatter
        cdef int horizon = self.enter_world(rollout), steps = min(2 * horizon, <int>STEPS)
        cdef int turn, open_rounds, i, j, step
        for turn in range(count):
            i = turn if rollout is None else rollout.in_turn(turn, count)
            line = &self.lines[entrants[i]]
            values[0] = line.prior
            if rollout is None:
                open_rounds = self.play_out(line, &values[1])
            else:
                open_rounds = rollout.play_on(entrants[i], line.moves, line.length, horizon, &values[1])
            early[i] = values[min(steps, 2 * FIRST_HORIZON)]
            line.early = added(line.early, early[i], 1)
            for step in range(steps):
                changes[i][step] = values[step + 1].lead - values[step].lead
                line.totals[step].worlds += 1
                line.totals[step].ended += step >= 2 * open_rounds
                line.totals[step].change = added(line.totals[step].change, added(values[step + 1], values[step], -1), 1)
        for i in range(count):
            for j in range(i):
                scatter = self.scatter(entrants[i], entrants[j])
                scatter.early.lead += (early[i].lead - early[j].lead) ** 2
                scatter.early.win += (early[i].win - early[j].win) ** 2
                for step in range(steps):
                    scatter.steps[step] += (changes[i][step] - changes[j][step]) ** 2

    def run(self, entrants, u32 worlds, Rollout lane=None):
        """Tries the lines with these indexes on that many fresh worlds.

        After a first call without one, a `lane` may play them. Lanes can take turns on one thread.
        """
        cdef Rollout rollout = self.rollout if lane is None or self.rollout is None else lane
        cdef int[LINES] chosen
        cdef int count = 0
        for count, index in enumerate(sorted(set(entrants)), 1):
            chosen[count - 1] = range(self.count)[index]
        # Not on the stack, which is copied whenever lanes change over.
        cdef Changes* changes = <Changes*>PyMem_Malloc(LINES * sizeof(Changes))
        if not changes:
            raise MemoryError
        with nogil:
            self.begin()
            for _ in range(worlds):
                self.try_world(rollout, chosen, count, changes)
        PyMem_Free(changes)
        (self.scorer if rollout is None else rollout.scorer).evaluator.raise_failure()
