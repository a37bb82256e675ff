# A playout: any policy plays a world on, to its end or until an evaluator takes over.

cdef enum:
    UNIFORM_PLAY, GREEDY_PLAY, LEARNED_PLAY

cdef enum:
    NO_CUTOFF = 1 << 30
    IDEAS = TURN_BEGAN << 10  # moves without their trees

cdef struct MoveLog:  # for RAVE
    u64 ply  # it runs on from one iteration to the next, so nothing needs wiping
    u64 last_made[MAX_PLAYERS][IDEAS]

PLAYOUTS = ("uniform", "greedy", "net")


cdef flat roll_out(State* state, Generator* generator, MoveCode* scratch) noexcept nogil:
    cdef Generator local = generator[0]  # a local stays in a register
    while not is_over(state):
        apply_move(state, random_move(state, &local, scratch), NULL)
    generator[0] = local


@cython.final
cdef class Playout:
    """Call `begin` for a position. Then fill in `table`, call `enter_world`, `make` any moves, and `judge`.

    Without a cutoff, and with a policy other than the learned one, it never asks the scorer.
    """

    cdef readonly MoveScorer scorer
    cdef RolloutPolicy policy
    cdef int kind, cutoff, seat
    cdef bint keeps_knowledge
    cdef Generator generator
    cdef MoveLog* log  # or NULL
    cdef CardValues card_values  # with a cutoff, as are the next two
    cdef ControlVariate fresh_luck, luck
    cdef Table table
    cdef MoveCode scratch[MAX_MOVES]

    def __cinit__(self, MoveScorer scorer not None, str policy, cutoff, seed):
        self.scorer, self.kind, self.generator = scorer, PLAYOUTS.index(policy), scramble(seed_bits(seed))
        self.cutoff = NO_CUTOFF if cutoff is None else cutoff
        self.keeps_knowledge = self.kind == LEARNED_PLAY or cutoff is not None
        if self.kind == LEARNED_PLAY:
            self.policy = RolloutPolicy(scorer)

    def __dealloc__(self):
        free(self.log)

    cdef void begin(self, const Table* seen, const Setup* setup) noexcept nogil:
        self.seat = seen.state.turn.mover
        cdef CardSet unseen = without(setup.cards, seen_by(&seen.knowledge, self.seat))
        if self.cutoff != NO_CUTOFF:
            copy_world(&self.table, seen)
            value_cards(&self.card_values, unseen, self.scorer.evaluator, &self.table.state, &self.table.knowledge)
            start_control_variate(&self.fresh_luck, &self.card_values, unseen)

    cdef void note_luck(self) noexcept nogil:
        if self.cutoff != NO_CUTOFF:
            note_draws(&self.luck, &self.card_values, &self.table.knowledge, self.table.state.players, self.seat)

    cdef void enter_world(self) noexcept nogil:
        self.luck = self.fresh_luck
        self.note_luck()
        if self.kind == LEARNED_PLAY:
            self.policy.history.world += 1

    cdef void make(self, MoveCode move) noexcept nogil:
        cdef State* state = &self.table.state
        cdef Witness witness = Witness(&self.table.knowledge, NULL)
        if self.log:
            self.log.ply += 1
            self.log.last_made[state.turn.mover][twin_key(move) >> 8] = self.log.ply
        apply_move(state, move, &witness if self.keeps_knowledge else NULL)
        self.note_luck()

    cdef void take_step(self, int turns) noexcept nogil:
        cdef State* state = &self.table.state
        cdef PolicyLine line
        cdef u64 context = scramble(turns << 8 | state.turn.mover)
        cdef int i
        if self.kind == UNIFORM_PLAY:
            self.make(random_move(state, &self.generator, self.scratch))
        elif self.kind == GREEDY_PLAY:
            i = keep_greediest(state, self.scratch, list_moves(state, self.scratch))
            self.make(self.scratch[random_below(&self.generator, i)])
        else:
            self.policy.choose(&line, state, &self.table.knowledge, context)
            for i in range(line.length):
                self.make(line.moves[i])

    cdef void judge(self, Outlook* outlook) noexcept nogil:
        """A turn that is under way counts as the first."""
        cdef State* state = &self.table.state
        cdef int turns = 0
        if self.kind == UNIFORM_PLAY and not self.keeps_knowledge and not self.log:
            roll_out(state, &self.generator, self.scratch)
        while not is_over(state) and turns < self.cutoff:
            self.take_step(turns)
            turns += state.turn.step == STEP_TURN
        if is_over(state):
            final_outlook(state, outlook)
        else:
            self.scorer.evaluator.evaluate(state, &self.table.knowledge, self.seat, outlook)
        outlook.scores[self.seat] -= self.luck.points
        outlook.wins[self.seat] -= self.luck.points * self.card_values.win_slope
