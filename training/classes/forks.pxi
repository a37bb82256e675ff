# Targets from search: a few lines from one decision, each played a round on in the same worlds.
#
# A choice rests on the gaps between lines, and these are measured with far less noise than a single position's worth.

cdef enum:
    BRANCHES = 4
    WORLDS = 3
    WINDOW = 9  # points behind the best move that leave nothing to learn
    SAME_FACE_PENALTY = 3  # points, so that one face's places do not crowd out other plays

cdef double BRANCH_TEMPERATURE = 1.5  # points: the other branches are drawn from a softmax of their merits

cdef struct BranchSample:  # a position as the mover sees it; seats are counted from them
    Features features
    float now[MAX_PLAYERS]
    float players
    float used  # 0 for a copy of the sample before, which only fills the place
    float target  # at a line's end, the lead a round later; after a first move, which line it is

cdef struct Fork:
    BranchSample ends[BRANCHES]  # the network's choice comes first
    BranchSample opening  # after the first move of one of them

FORK_BYTES, BRANCH_BYTES = sizeof(Fork), sizeof(BranchSample)


cdef CardSet seen_by_nobody(const Table* table, const Setup* setup) noexcept nogil:
    cdef CardSet cards = setup.cards
    cdef int seat
    for seat in range(table.state.players):
        cards = without(cards, seen_by(&table.knowledge, seat))
    return cards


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
    cdef NetEvaluator net
    cdef MoveScorer scorer
    cdef Rollout rollout
    cdef PolicyLine lines[BRANCHES]

    def __cinit__(self, NetEvaluator net not None, double win_points):
        self.net, self.scorer = net, MoveScorer(net, win_points)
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

    cdef bint look(self, BranchSample* branch, const Table* table, const PolicyLine* line, int moves) noexcept nogil:
        """After so many of the line's moves. Returns whether the network was asked, as it is until the game ends."""
        cdef Outlook outlook
        cdef State* blind = &self.scorer.blind
        cdef int seat = table.state.turn.mover, players = table.state.players, i
        copy_table(blind, &table.state)
        make_blind(blind)
        for i in range(moves):
            apply_move(blind, line.moves[i], NULL)
        make_obvious_moves(blind, NULL, self.scorer.scratch)
        self.scorer.judge(blind, &table.knowledge, seat, draws_to_sure_end(&table.state), &outlook)
        memset(branch, 0, sizeof(BranchSample))
        branch.players, branch.used = players, 1
        self.net.write_latest(&branch.features, branch.now, seat, players)
        return self.scorer.asked_evaluator

    cdef bint compare(self, Fork* fork, const Table* table, const Setup* setup, Generator* generator) noexcept nogil:
        """Returns whether the decision made a fork."""
        cdef int count = self.pick_lines(table, generator), turn, i
        cdef SeatValue[2] values
        if count < 2:
            return False
        for i in range(count):
            if not self.look(&fork.ends[i], table, &self.lines[i], self.lines[i].length):
                return False
        for i in range(count, BRANCHES):
            fork.ends[i] = fork.ends[i - 1]
            fork.ends[i].used = 0
        i = random_below(generator, count)
        self.look(&fork.opening, table, &self.lines[i], 1)
        fork.opening.target = i
        cdef CardSet unseen = seen_by_nobody(table, setup)
        self.rollout.policy.salt = random_bits(generator)
        self.rollout.begin(table, unseen)
        for _ in range(WORLDS):
            reshuffle(&self.rollout.world, table, unseen, setup.pile, generator)
            self.rollout.enter_world()
            for turn in range(count):
                i = self.rollout.in_turn(turn, count)
                self.rollout.play_on(i, self.lines[i].moves, self.lines[i].length, 1, values)
                fork.ends[i].target += values[1].lead / WORLDS
        return True
