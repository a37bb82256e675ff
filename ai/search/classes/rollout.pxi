# A truncated rollout: playing on from a line in one world, to hear what its seat thinks some rounds later.

cdef enum:
    OWN_ROUNDS = 2  # in which the seat has a history for each line; a rival's choices are much alike after any line


cdef inline SeatValue added(SeatValue value, SeatValue more, double times) noexcept nogil:
    return SeatValue(value.lead + times * more.lead, value.win + times * more.win)


cdef void copy_world(Table* target, const Table* source) noexcept nogil:
    copy_state(&target.state, &source.state)
    copy_knowledge(&target.knowledge, &source.knowledge)


@cython.final
cdef class Rollout:
    """Call `begin` for a position. Then fill in `world`, call `enter_world` and play on from each line, and again."""

    def __cinit__(self, MoveScorer scorer not None):
        self.scorer, self.policy = scorer, RolloutPolicy(scorer)

    def __reduce__(self):
        history = (<char*>&self.policy.history)[:sizeof(HistoryTable)]
        return Rollout, (self.scorer,), (self.policy.salt, self.searches, history)

    def __setstate__(self, state):
        self.policy.salt, self.searches, history = state
        memcpy(&self.policy.history, <char*>history, min(<size_t>len(history), sizeof(HistoryTable)))
        self.policy.history.borrowed = NULL

    def forget(self):
        """The history, which serves only the positions of one turn."""
        self.policy.salt = scramble(self.policy.salt + 1)

    cdef void begin(self, const Table* table, CardSet unseen) noexcept nogil:
        """`unseen` are the cards that the mover's draws may bring."""
        self.seat, self.searches = table.state.turn.mover, self.searches + 1
        copy_table(&self.trial.state, &table.state)
        copy_knowledge(&self.trial.knowledge, &table.knowledge)
        value_cards(&self.card_values, unseen, self.scorer.evaluator, &self.trial.state, &self.trial.knowledge)
        start_control_variate(&self.fresh_luck, &self.card_values, unseen)

    cdef void follow(self, Rollout leader) noexcept nogil:
        """In place of `begin`, before each world: it takes the leader's next one, and shares its history."""
        self.seat, self.searches, self.policy.salt = leader.seat, leader.searches, leader.policy.salt
        self.card_values, self.fresh_luck = leader.card_values, leader.fresh_luck
        self.policy.history.borrowed = &leader.policy.history.known[0]
        self.policy.history.world = leader.policy.history.world
        leader.policy.history.world += 1

    cdef void enter_world(self) noexcept nogil:
        self.world_luck = self.fresh_luck
        note_draws(&self.world_luck, &self.card_values, &self.world.knowledge, self.world.state.players, self.seat)
        self.policy.history.world += 1

    cdef int in_turn(self, int turn, int lines) noexcept nogil:
        """The line to try next. The first in a world meets the most careful rivals, so they take turns at that."""
        return (turn + self.policy.history.world) % lines

    cdef SeatValue present_value(self) noexcept nogil:
        cdef State* state = &self.trial.state
        cdef Outlook outlook
        if is_over(state):
            final_outlook(state, &outlook)
        else:
            self.scorer.evaluator.evaluate(state, &self.trial.knowledge, self.seat, &outlook)
        return SeatValue(lead_of(outlook.scores, state.players, self.seat), outlook.wins[self.seat])

    cdef SeatValue without_luck(self, SeatValue value, const ControlVariate* luck) noexcept nogil:
        return SeatValue(value.lead - luck.points, value.win - luck.points * self.card_values.win_slope)

    cdef bint play_turns(self, bint own, u64 context, ControlVariate* luck, SeatValue* value) noexcept nogil:
        """Plays while it is the seat's turn, or while it is not. Returns whether the seat gave a value.

        That is what it expected at its last choice, before that choice's cards showed.
        """
        cdef State* state = &self.trial.state
        cdef Knowledge* knowledge = &self.trial.knowledge
        cdef Witness witness = Witness(knowledge, NULL)
        cdef PolicyLine line
        cdef SeatValue before, after
        cdef int mover = NOBODY, i
        cdef bint given = False
        cdef u64 moment = 0
        while not is_over(state) and (state.turn.mover == self.seat) == own:
            if state.turn.mover != mover:
                mover, moment = state.turn.mover, scramble(self.policy.salt + context + state.turn.mover)
            self.policy.choose(&line, state, knowledge, moment)
            if own and line.judged:
                before = self.present_value()
                after = SeatValue(line.merit - self.scorer.win_points * line.win, line.win)
                self.found.lead += after.lead - before.lead
                self.found.win += after.win - before.win
                value[0], given = self.without_luck(after, luck), True
            for i in range(line.length):
                apply_move(state, line.moves[i], &witness)  # only the last can meet a winter
            note_draws(luck, &self.card_values, knowledge, state.players, self.seat)
        return given

    cdef int play_on(self, int index, const MoveCode* moves, int length, int horizon, SeatValue* values) noexcept nogil:
        """Plays the line and some more rounds. Returns those with the game still on.

        Each round gets two values: without what the seat's own choices found in it, and with that.
        """
        cdef State* state = &self.trial.state
        cdef Knowledge* knowledge = &self.trial.knowledge
        cdef Witness witness = Witness(knowledge, NULL)
        cdef ControlVariate luck = self.world_luck
        cdef SeatValue value
        cdef int i, open_rounds = 0
        cdef u64 own = (self.searches << 8 | index) << 32
        copy_world(&self.trial, &self.world)
        for i in range(length):
            apply_move(state, moves[i], &witness)
        note_draws(&luck, &self.card_values, knowledge, state.players, self.seat)
        self.found = SeatValue(0, 0)
        self.play_turns(True, own, &luck, &value)
        for i in range(horizon):
            self.play_turns(False, (i + 1) << 8, &luck, &value)
            open_rounds += not is_over(state)
            if not self.play_turns(True, own * (i < OWN_ROUNDS) + ((i + 1) << 8), &luck, &value):
                value = self.without_luck(self.present_value(), &luck)
            values[0], values[1] = SeatValue(value.lead - self.found.lead, value.win - self.found.win), value
            if i < ROUNDS - 1:
                values, self.found = values + 2, SeatValue(0, 0)
        return open_rounds
