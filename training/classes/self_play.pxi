# Games of the network against itself, turned into samples with TD(lambda) targets, and into forks.

cdef enum:
    LONGEST_GAME = 2048  # real decisions and samples; the rest of a longer game goes unrecorded
    MOST_FORKS = 100  # in nearly every game; the rest of one with more goes without
    WIN_POINTS = 10
    SPECIES_TAGS = 13  # the rest name boxes
    STRAY_SPECIES = 24  # a biased seat also likes one species in so many, whatever its tags

# Exploration. Each chance is multiplied by the exploration rate; biases and temperatures are in points.
cdef double BIASED_SEATS = 0.2, LARGEST_BIAS = 5
cdef double WILD_MOVES = 0.003, WILD_TEMPERATURE = 12
cdef double NOISY_MOVES = 0.04, NOISY_TEMPERATURE = 2
cdef double STRAYING = 0.25  # points below the best move at which the return is cut
cdef double STANDING_SAMPLES = 0.06  # for each sample of a position after a move
cdef double LATER_FORKS = 0.4  # the chance of a later decision in a turn, beside that of the first

cdef struct Sample:  # seats are counted from the viewer, and those past the last are 0
    Features features
    float now[MAX_PLAYERS]
    float final[MAX_PLAYERS]  # the target
    float wins[MAX_PLAYERS]  # as the game really ended
    float players

cdef struct Opinion:
    int seat
    bint strayed  # what followed says nothing about the best move
    double best[MAX_PLAYERS]  # the final scores that the seat expected after its best move
    double lost[MAX_PLAYERS]  # and by how much they were higher than after the move that it made

cdef struct Origin:
    int viewer
    int next_choice  # the target is built from the viewer's choices from this one on

SAMPLE_BYTES = sizeof(Sample)
MOST_SAMPLES_A_GAME, MOST_FORKS_A_GAME = LONGEST_GAME, MOST_FORKS


@cython.final
cdef class SelfPlay:
    """One thread's games.

    `kept` is the share of decisions that become samples.
    `forked` is the share of turns whose first decision becomes a fork; later decisions have less of a chance.
    """

    cdef Generator generator
    cdef double td_lambda, kept, exploration_rate, forked
    cdef NetEvaluator net
    cdef MoveScorer scorer
    cdef Table table
    cdef float biases[MAX_PLAYERS][128]
    cdef Opinion choices[LONGEST_GAME]
    cdef Origin origins[LONGEST_GAME]
    cdef int choice_count, sample_count
    cdef Sample* samples
    cdef Forker forker
    cdef Fork* forks
    cdef Fork* forks_end

    def __cinit__(self, seed, double td_lambda, double kept, double exploration_rate, double forked=0):
        self.generator, self.td_lambda, self.kept = scramble(seed_bits(seed)), td_lambda, kept
        self.exploration_rate, self.forked = exploration_rate, forked

    cdef void pick_biases(self) noexcept nogil:
        """Some seats favour one sort of card for a game, so that slow combinations get tried."""
        cdef int seat, species
        cdef u32 tags
        cdef double strength
        memset(self.biases, 0, sizeof(self.biases))
        for seat in range(self.table.state.players):
            if random_share(&self.generator) < BIASED_SEATS * self.exploration_rate:
                tags = 1 << random_below(&self.generator, SPECIES_TAGS)
                strength = LARGEST_BIAS * random_share(&self.generator)
                for species in range(SPECIES_COUNT):
                    if SPECIES_ROWS[species].tag_bits & tags or random_below(&self.generator, STRAY_SPECIES) == 0:
                        self.biases[seat][species] = strength

    cdef double exploration_bias(self, MoveCode move) noexcept nogil:
        cdef const float* bias = self.biases[self.table.state.turn.mover]
        cdef const FaceRow* faces = FACES[card_of(move)]
        cdef u32 kind = kind_of(move)
        if self.table.state.deck.winters:
            return 0
        if kind == PLACE or kind == PLANT:
            return bias[face_of(move).species]
        if kind != TAKE and kind != PAY:
            return 0
        cdef double liking = max(bias[faces[0].species], bias[faces[1].species] if faces[1].room else 0) / 2
        return liking if kind == TAKE else -liking

    cdef int explore(self, int count) noexcept nogil:
        cdef double chance = random_share(&self.generator), merit, highest = -1e30
        cdef double noise = 0
        cdef int i, chosen = 0
        if chance < NOISY_MOVES * self.exploration_rate:
            noise = WILD_TEMPERATURE if chance < WILD_MOVES * self.exploration_rate else NOISY_TEMPERATURE
        for i in range(count):
            merit = self.scorer.merits[i] + self.exploration_bias(self.scorer.moves[i])
            if noise:
                merit += noise * random_gumbel(&self.generator)
            if merit > highest:
                chosen, highest = i, merit
        return chosen

    cdef void keep_sample(self, int viewer) noexcept nogil:
        """Of the position that the network has just judged."""
        cdef Sample* sample = &self.samples[self.sample_count]
        memset(sample, 0, sizeof(Sample))
        sample.players = self.table.state.players
        self.net.write_latest(&sample.features, sample.now, viewer, self.table.state.players)
        self.origins[self.sample_count] = Origin(viewer, self.choice_count)
        self.sample_count += 1

    cdef MoveCode decide(self, int count) noexcept nogil:
        cdef const State* state = &self.table.state
        cdef Outlook outlook
        cdef int viewer, seat
        self.scorer.score_moves(state, &self.table.knowledge, count)
        cdef int chosen = self.explore(count)
        if max(self.choice_count, self.sample_count + 1) >= LONGEST_GAME:
            return self.scorer.moves[chosen]
        # Now and then the position as it stands, from any seat: reviews and graphs ask about those.
        if random_share(&self.generator) < STANDING_SAMPLES * self.kept:
            viewer = random_below(&self.generator, state.players)
            self.net.evaluate(state, &self.table.knowledge, viewer, &outlook)
            self.keep_sample(viewer)
        cdef Opinion* choice = &self.choices[self.choice_count]
        choice.seat, choice.best = state.turn.mover, self.scorer.best_outlook.scores
        choice.strayed = self.scorer.merits[chosen] < self.scorer.merits[self.scorer.best] - STRAYING
        self.choice_count += 1
        cdef bint kept = random_share(&self.generator) < self.kept
        outlook = self.scorer.best_outlook
        if kept or chosen != self.scorer.best:
            self.scorer.submit_after(state, &self.table.knowledge, self.scorer.moves[chosen], &outlook)
            self.net.flush()
        for seat in range(state.players):
            choice.lost[seat] = choice.best[seat] - outlook.scores[seat]
        if kept and self.scorer.asked_evaluator:
            self.keep_sample(state.turn.mover)
        return self.scorer.moves[chosen]

    cdef bint wants_fork(self) noexcept nogil:
        cdef double share = self.forked * (1 if self.table.state.turn.step == STEP_TURN else LATER_FORKS)
        return share > 0 and self.forks < self.forks_end and random_share(&self.generator) < share

    cdef void fill_targets(self, const Outlook* end) noexcept nogil:
        cdef double[MAX_PLAYERS][MAX_PLAYERS] returns  # by viewer, then by seat
        cdef int players = self.table.state.players, index = self.choice_count, i, viewer, seat
        cdef const Opinion* choice
        cdef double td_lambda
        for viewer in range(players):
            memcpy(returns[viewer], end.scores, sizeof(end.scores))
        for i in range(self.sample_count - 1, -1, -1):
            while index > self.origins[i].next_choice:
                index -= 1
                choice = &self.choices[index]
                td_lambda = 0 if choice.strayed else self.td_lambda
                for seat in range(players):
                    for viewer in range(players):  # or each would learn to count on its rivals' exploring
                        returns[viewer][seat] += choice.lost[seat]
                    returns[choice.seat][seat] += (1 - td_lambda) * (choice.best[seat] - returns[choice.seat][seat])
            viewer = self.origins[i].viewer
            for seat in range(players):
                self.samples[i].final[seat] = returns[viewer][(viewer + seat) % players]
                self.samples[i].wins[seat] = end.wins[(viewer + seat) % players]

    cdef double play_game(self, const Setup* setup) noexcept nogil:
        """Returns the mean score."""
        cdef State* state = &self.table.state
        cdef Witness witness = Witness(&self.table.knowledge, NULL)
        cdef u8[256] order
        cdef Outlook end
        cdef double total = 0
        cdef int count, seat
        shuffle_deck(order, setup, random_bits(&self.generator))
        deal(state, setup, order, &witness)
        self.pick_biases()
        self.choice_count = self.sample_count = 0
        while not is_over(state):
            count = list_choices(state, self.scorer.moves)
            if count > 1 and self.wants_fork():
                self.forks += self.forker.compare(self.forks, &self.table, setup, &self.generator)
            apply_move(state, self.decide(count) if count > 1 else self.scorer.moves[0], &witness)
        final_outlook(state, &end)
        self.fill_targets(&end)
        for seat in range(state.players):
            total += end.scores[seat]
        return total / state.players

    def play(self, Network network not None, tables, samples, forks):
        """Plays each (players, expansions) while the buffers have room. Returns samples, forks, games and points."""
        cdef Py_ssize_t filled = 0, games = 0
        cdef double points = 0
        cdef const Setup* setup
        cdef Block out = Block(samples, 1, True), forks_out = Block(forks, 1, True)
        if self.net is None or self.net.network is not network:
            self.net = NetEvaluator(network)
            self.scorer, self.forker = MoveScorer(self.net, WIN_POINTS), Forker(self.net, WIN_POINTS)
        cdef Fork* first_fork = <Fork*>forks_out.row(0)
        self.forks, self.forks_end = first_fork, first_fork + forks_out.buffer.len // sizeof(Fork)
        for players, expansions in tables:
            if (filled + LONGEST_GAME) * <Py_ssize_t>sizeof(Sample) > out.buffer.len:
                break
            if self.forked and self.forks_end - self.forks < MOST_FORKS:
                break
            setup, self.samples = setup_for(players, expansions), <Sample*>out.row(0) + filled
            with nogil:
                points += self.play_game(setup)
            filled += self.sample_count
            games += 1
        return filled, self.forks - first_fork, games, points
