# Targets from search: a few lines from one decision, each played a round on in the same worlds.
#
# A choice rests on the gaps between lines, and these are measured with far less noise than a single position's worth.

cdef enum:
    WORLDS = 3
    WINDOW = 9  # points behind the best move that leave nothing to learn
    SAME_FACE_PENALTY = 3  # points, so that one face's places do not crowd out other plays

cdef double BRANCH_TEMPERATURE = 1.5  # points: the other branches are drawn from a softmax of their merits


cdef void reshuffle(Table* world, const Table* table, CardSet cards, int pile, Generator* generator) noexcept nogil:
    """The rivals keep their true hands, so the targets teach what players really hold. The network never sees them."""
    cdef State* state = &world.state
    copy_table(state, &table.state)
    copy_knowledge(&world.knowledge, &table.knowledge)
    state.deck.mode, state.deck.pool = ON_DEMAND, 0
    while any_card(cards):
        state.cards[state.deck.pool] = pop_card(&cards)
        state.deck.pool += 1
    close_deck(state, pile, generator)


@cython.final
cdef class Forker:
    cdef MoveScorer scorer
    cdef Rollout rollout
    cdef PolicyLine lines[BRANCHES]
    cdef double leads[BRANCHES]

    def __cinit__(self, Evaluator evaluator not None, double win_points):
        self.scorer = MoveScorer(evaluator, win_points)
        self.rollout = Rollout(self.scorer)

    cdef int pick_lines(self, const Table* table, Generator* generator) noexcept nogil:
        """Some of the better first moves, each finished as the network would. The best comes first."""
        cdef double[MAX_MOVES] hopes
        cdef bint[BRANCHES] complete
        cdef u64 context
        cdef int count = list_choices(&table.state, self.scorer.moves), found = 0, i, pick
        self.scorer.score_moves(&table.state, &table.knowledge, count)
        cdef double least = self.scorer.merits[self.scorer.best] - WINDOW
        for i in range(count):
            hopes[i] = self.scorer.merits[i] + BRANCH_TEMPERATURE * random_gumbel(generator)
            if not self.scorer.details[i].scored or self.scorer.merits[i] < least:
                hopes[i] = -INFINITY
        pick = self.scorer.best
        while found < BRANCHES and hopes[pick] > -INFINITY:
            self.lines[found].length, self.lines[found].moves[0] = 1, self.scorer.moves[pick]
            self.lines[found].merit, complete[found] = self.scorer.merits[pick], self.scorer.details[pick].complete
            hopes[pick] = -INFINITY
            for i in range(count):
                hopes[i] -= SAME_FACE_PENALTY * (self.scorer.moves[i] >> 8 == self.lines[found].moves[0] >> 8)
            for i in range(count):
                pick = i if hopes[i] > hopes[pick] else pick
            found += 1
        for i in range(found if found > 1 else 0):
            if not complete[i]:
                context = random_bits(generator)
                self.rollout.policy.finish(&self.lines[i], &table.state, &table.knowledge, context)
            if self.lines[i].merit > self.lines[0].merit:
                self.lines[0], self.lines[i] = self.lines[i], self.lines[0]
        return found

    cdef int compare(self, const Table* table, const Setup* setup, bint copying, Generator* generator) noexcept nogil:
        """Returns how many lines the fork has: 0 if the decision makes none. A copy takes the network's own leads."""
        cdef int count = self.pick_lines(table, generator), seat = table.state.turn.mover, turn, i
        cdef SeatValue[2] values
        cdef Outlook outlook
        cdef const PolicyLine* line
        if count < 2:
            return 0
        for i in range(count):
            line, self.leads[i] = &self.lines[i], 0
            if not look_ahead(&self.scorer.blind, &table.state, line.moves, line.length, self.scorer.scratch):
                return 0
            if copying:
                self.scorer.evaluator.evaluate(&self.scorer.blind, &table.knowledge, seat, &outlook)
                self.leads[i] = lead_of(outlook.scores, table.state.players, seat)
        if copying:
            return count
        cdef CardSet unseen = seen_by_nobody(table, setup)
        self.rollout.policy.salt = random_bits(generator)
        self.rollout.begin(table, unseen)
        for _ in range(WORLDS):
            reshuffle(&self.rollout.world, table, unseen, setup.pile, generator)
            self.rollout.enter_world()
            for turn in range(count):
                i = self.rollout.in_turn(turn, count)
                self.rollout.play_on(i, self.lines[i].moves, self.lines[i].length, 1, values)
                self.leads[i] += values[1].lead / WORLDS
        return count
