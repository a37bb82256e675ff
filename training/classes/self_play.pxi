# Training games, with TD(lambda) targets for some of their positions and forks at some of their decisions.

cdef enum:
    WIN_POINTS = 10

# Exploration. Temperatures are in points, and are multiplied by the method's `exploration`.
cdef double TEMPERATURE = 0.6
cdef double WILD_MOVES = 0.003, WILD_TEMPERATURE = 12
cdef double STRAYING = 3  # points below the best move at which the return is cut
cdef double STANDING_SAMPLES = 0.06  # for each sample of a position after a move
cdef double LATER_FORKS = 0.4  # the chance of a later decision in a turn, beside that of the first

cdef struct Method:  # as in `methods.py`
    double td_lambda, kept, forked, exploration
    double luck_weight
    bint hidden_hands, copying

cdef struct Opinion:  # one for each move
    int seat
    bint judged
    bint strayed  # what followed says nothing about the best move
    Luck luck
    double reward
    double best[MAX_PLAYERS]  # the final scores that the seat expected after its best move
    double lost[MAX_PLAYERS]  # and by how much they were higher than after the move that it made


@cython.final
cdef class SelfPlay:
    """One thread's games."""

    cdef Generator generator
    cdef Method method
    cdef SeatedEvaluator seated
    cdef MoveScorer scorer
    cdef Forker forker
    cdef LuckSampler luck
    cdef Table table
    cdef const Setup* setup
    cdef Seat seats[MAX_PLAYERS]
    cdef Opinion opinions[LONGEST_GAME]
    cdef MoveCode moves[LONGEST_GAME]
    cdef SampleRow samples[2 * LONGEST_GAME]
    cdef BranchRow branches[LONGEST_GAME]
    cdef MoveCode lines[LONGEST_GAME]
    cdef u8 deck[DECK_ROOM]
    cdef int move_count, sample_count, branch_count, line_count
    cdef Outlook end

    def __cinit__(self, seed, method, evaluators):
        self.generator, self.method = scramble(seed_bits(seed)), method._asdict()
        self.seated = SeatedEvaluator(tuple(evaluators))
        self.scorer, self.forker = MoveScorer(self.seated, WIN_POINTS), Forker(self.seated, WIN_POINTS)
        self.luck = LuckSampler(self.seated, random_bits(&self.generator), method.hidden_hands)

    cdef int explore(self, int count) noexcept nogil:
        cdef const Seat* seat = &self.seats[self.table.state.turn.mover]
        cdef double noise = WILD_TEMPERATURE if random_share(&self.generator) < WILD_MOVES else TEMPERATURE
        cdef double bias = seat.bias * (self.table.state.deck.size > seat.until)
        cdef double merit, highest = -1e30
        cdef int i, chosen = 0
        noise *= self.method.exploration * (seat.evaluator == 0)
        for i in range(count):
            merit = self.scorer.merits[i]
            if bias:
                merit += bias * liking(seat, self.scorer.moves[i])
            if noise:
                merit += noise * random_gumbel(&self.generator)
            if merit > highest:
                chosen, highest = i, merit
        return chosen

    cdef void keep_sample(self, int seat, int length, const Outlook* outlook) noexcept nogil:
        cdef SampleRow* sample = &self.samples[self.sample_count]
        cdef int i
        memset(sample, 0, sizeof(SampleRow))
        sample.at, sample.seat, sample.length = self.move_count, seat, length
        for i in range(self.table.state.players):
            sample.scores[i] = in_sixteenths(outlook.scores[i])
        self.sample_count += 1

    cdef void judge_after(self, int index, Outlook* outlook) noexcept nogil:
        self.scorer.submit_after(&self.table.state, &self.table.knowledge, self.scorer.moves[index], outlook)
        self.seated.flush()

    cdef MoveCode decide(self, Opinion* opinion, int count) noexcept nogil:
        cdef const State* state = &self.table.state
        cdef const Seat* mover = &self.seats[state.turn.mover]
        cdef Outlook outlook
        cdef int viewer, seat, i, best
        self.scorer.score_moves(state, &self.table.knowledge, count)
        best = self.scorer.best
        for i in range(count if mover.reward else 0):
            self.scorer.merits[i] = self.scorer.merits[i] + mover.reward * deed(mover, self.scorer.moves[i])
        for i in range(count if mover.reward else 0):
            best = i if self.scorer.merits[i] > self.scorer.merits[best] else best
        cdef int chosen = self.explore(count)
        # Now and then the position as it stands, from any seat: reviews and graphs ask about those.
        if random_share(&self.generator) < STANDING_SAMPLES * self.method.kept:
            viewer = random_below(&self.generator, state.players)
            if self.seats[viewer].evaluator == 0:
                if self.method.luck_weight and self.move_count and opinion[-1].seat == state.turn.mover != viewer:
                    self.luck.weigh_hand(&opinion[-1].luck, state.turn.mover)  # some of it may have been shown
                self.seated.evaluate(state, &self.table.knowledge, viewer, &outlook)
                self.keep_sample(viewer, 0, &outlook)
        if mover.evaluator:
            return self.scorer.moves[chosen]
        outlook = self.scorer.best_outlook
        if best != self.scorer.best:
            self.judge_after(best, &outlook)
        opinion.judged, opinion.best = True, outlook.scores
        opinion.strayed = self.scorer.merits[chosen] < self.scorer.merits[best] - STRAYING
        if chosen != best:
            self.judge_after(chosen, &outlook)
        for seat in range(state.players):
            opinion.lost[seat] = opinion.best[seat] - outlook.scores[seat]
        if mover.reward:
            opinion.reward = mover.reward * deed(mover, self.scorer.moves[best])
        if random_share(&self.generator) < self.method.kept:
            self.keep_sample(state.turn.mover, 1, &outlook)
        return self.scorer.moves[chosen]

    cdef void fork(self) noexcept nogil:
        cdef const State* state = &self.table.state
        cdef const Seat* mover = &self.seats[state.turn.mover]
        cdef double share = self.method.forked * (1 if state.turn.step == STEP_TURN else LATER_FORKS)
        cdef const PolicyLine* line
        cdef short lead
        cdef int i
        if mover.evaluator or mover.reward or self.line_count + BRANCHES * LONGEST_POLICY_LINE > LONGEST_GAME:
            return
        if not share or random_share(&self.generator) >= share:
            return
        for i in range(self.forker.compare(&self.table, self.setup, self.method.copying, &self.generator)):
            line = &self.forker.lines[i]
            lead = in_sixteenths(self.forker.leads[i])
            self.branches[self.branch_count] = BranchRow(self.move_count, line.length, lead)
            memcpy(&self.lines[self.line_count], line.moves, line.length * sizeof(MoveCode))
            self.branch_count += 1
            self.line_count += line.length

    cdef void make_move(self) noexcept nogil:
        cdef State* state = &self.table.state
        cdef Witness witness = Witness(&self.table.knowledge, NULL)
        cdef Opinion* opinion = &self.opinions[self.move_count]
        cdef int count = list_choices(state, self.scorer.moves)
        memset(opinion, 0, sizeof(Opinion))
        opinion.seat = state.turn.mover
        if count > 1:
            self.fork()
        cdef MoveCode move = self.decide(opinion, count) if count > 1 else self.scorer.moves[0]
        if self.method.luck_weight:
            self.luck.make_move(move, &opinion.luck)
        else:
            apply_move(state, move, &witness)
        self.moves[self.move_count] = move
        self.move_count += 1

    cdef void take_luck_off(self, double* returns, int viewer, const Opinion* opinion) noexcept nogil:
        """A rival's draw shows in the viewer's opinions only later, so until then it stands among the hidden cards."""
        cdef int seat
        if viewer != opinion.seat and not self.method.hidden_hands:
            return
        for seat in range(self.table.state.players):
            returns[seat] -= self.method.luck_weight * opinion.luck.chance[seat]
            returns[seat] += self.method.luck_weight * opinion.luck.hidden[seat] * (viewer != opinion.seat)

    cdef void fill_targets(self) noexcept nogil:
        cdef double[MAX_PLAYERS][MAX_PLAYERS] returns  # by viewer, then by seat
        cdef int players = self.table.state.players, left = self.sample_count, at, length, viewer, rival, seat
        cdef const Opinion* opinion
        cdef SampleRow* sample
        cdef double td_lambda
        cdef double* own
        for viewer in range(players):
            memcpy(returns[viewer], self.end.scores, sizeof(self.end.scores))
            for rival in range(players):  # cards that stay in a hand turn out to be worth nothing
                for seat in range(players if rival != viewer else 0):
                    returns[viewer][seat] -= self.method.luck_weight * self.luck.hands[rival][seat]
        for at in range(self.move_count - 1, -1, -1):
            opinion = &self.opinions[at]
            own = returns[opinion.seat]
            for viewer in range(players):
                self.take_luck_off(returns[viewer], viewer, opinion)
            for length in range(1, -1, -1):
                sample = &self.samples[max(left - 1, 0)]
                if left and sample.at == at and sample.length == length:
                    left -= 1
                    for seat in range(players):
                        sample.scores[seat] = in_sixteenths(returns[sample.seat][seat])
                if length and opinion.judged:
                    td_lambda = 0 if opinion.strayed else self.method.td_lambda
                    for seat in range(players):
                        for viewer in range(players):  # or each would learn to count on its rivals' exploring
                            returns[viewer][seat] += opinion.lost[seat]
                        own[seat] += (1 - td_lambda) * (opinion.best[seat] - own[seat])
                    own[opinion.seat] += opinion.reward

    cdef bint play_game(self) noexcept nogil:
        cdef Witness witness = Witness(&self.table.knowledge, NULL)
        cdef int seat
        memset(self.deck, 0, DECK_ROOM)
        cdef int size = shuffle_deck(self.deck, self.setup, random_bits(&self.generator))
        memset(&self.deck[size], 0, DECK_ROOM - size)
        for seat in range(self.setup.players):
            stack_hand(self.deck, self.setup, seat * FIRST_HAND, &self.seats[seat], &self.generator)
        deal(&self.table.state, self.setup, self.deck, &witness)
        self.move_count = self.sample_count = self.branch_count = self.line_count = 0
        if self.method.luck_weight:
            self.luck.begin(&self.table, self.setup)
        while not is_over(&self.table.state):
            if self.move_count == LONGEST_GAME:
                return False
            self.make_move()
        final_outlook(&self.table.state, &self.end)
        if not self.method.copying:
            self.fill_targets()
        return True

    def play(self, expansions, seats):
        """One game: the bytes of its rows in each of a shard's arrays."""
        cdef Seat* seat
        cdef bint ended = False
        self.setup = setup_for(len(seats), expansions)
        for i, given in enumerate(seats):
            seat = &self.seats[<int>i]
            seat.evaluator, seat.bias, seat.reward = given.evaluator, given.bias, given.reward
            seat.stacked, seat.until = min(given.stacked, FIRST_HAND), given.until
            seat.species[1], seat.species[0] = divmod(given.taste.species, 1 << 64)
            seat.slow = given.taste.slow
            self.seated.give(i, seat.evaluator)
        with nogil:
            while not ended:
                ended = self.play_game()
        cdef GameRow game = GameRow(
            self.setup.players, self.setup.expansions, self.move_count, self.sample_count, self.branch_count,
            self.line_count,
        )
        return (
            (<char*>&game)[:sizeof(GameRow)],
            (<char*>self.deck)[:DECK_ROOM],
            (<char*>self.moves)[:game.moves * sizeof(MoveCode)],
            (<char*>self.samples)[:game.samples * sizeof(SampleRow)],
            (<char*>self.branches)[:game.branches * sizeof(BranchRow)],
            (<char*>self.lines)[:game.lines * sizeof(MoveCode)],
        )
