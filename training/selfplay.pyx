"""Games of the network against itself, turned into samples with TD(lambda) targets, and into forks."""

cimport cython
from libc.string cimport memcpy, memset

from forest_shuffle.ai.net.features cimport Features
from forest_shuffle.ai.net.inference cimport NetEvaluator, Network
from forest_shuffle.ai.search.choices cimport list_choices
from forest_shuffle.ai.search.evaluators cimport Outlook, final_outlook
from forest_shuffle.ai.search.lookahead cimport Scout
from forest_shuffle.engine.chance cimport Generator, random_below, random_bits, random_gumbel, random_share, scramble
from forest_shuffle.engine.core cimport Table, seed_bits, setup_for
from forest_shuffle.engine.deck cimport Setup, deal, shuffle_deck
from forest_shuffle.engine.knowledge cimport Witness
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *
from forest_shuffle.training.forks cimport Fork, Forker

cdef enum:
    LONGEST_GAME = 2048  # real decisions and samples; the rest of a longer game goes unrecorded
    MOST_FORKS = 100  # in nearly every game; the rest of one with more goes without
    WIN_POINTS = 10

cdef struct Sample:  # seats are counted from the viewer, and those past the last are 0
    Features features
    float now[MAX_PLAYERS]
    float final[MAX_PLAYERS]  # the target
    float wins[MAX_PLAYERS]  # as the game really ended
    float players

cdef struct Choice:
    int seat
    bint strayed  # what followed says nothing about the best move
    double best[MAX_PLAYERS]  # the final scores that the seat expected after its best move
    double lost[MAX_PLAYERS]  # and by how much they were higher than after the move that it made

cdef struct Origin:
    int viewer
    int next_choice  # the target is built from the viewer's choices from this one on

SAMPLE_BYTES, FEATURE_BYTES = sizeof(Sample), sizeof(Features)
MOST_SAMPLES_A_GAME, MOST_FORKS_A_GAME = LONGEST_GAME, MOST_FORKS


@cython.final
cdef class SelfPlay:
    """One thread's games.

    `trace` is lambda, `kept` the share of decisions that become samples, and `whim` how much it explores.
    `forked` is the share of turns whose first decision becomes a fork; later decisions have less of a chance.
    """

    cdef Generator generator
    cdef double trace, kept, whim, forked
    cdef NetEvaluator net
    cdef Scout scout
    cdef Table table
    cdef float tastes[MAX_PLAYERS][128]
    cdef Choice choices[LONGEST_GAME]
    cdef Origin origins[LONGEST_GAME]
    cdef int choice_count, sample_count
    cdef Sample* samples
    cdef Forker forker
    cdef Fork* forks
    cdef Fork* forks_end

    def __cinit__(self, seed, double trace, double kept, double whim, double forked=0):
        self.generator, self.trace, self.kept, self.whim = scramble(seed_bits(seed)), trace, kept, whim
        self.forked = forked

    cdef void pick_tastes(self) noexcept nogil:
        """Some seats fancy one sort of card for a game, so that slow combinations get tried."""
        cdef int seat, species
        cdef u32 tags
        cdef double strength
        memset(self.tastes, 0, sizeof(self.tastes))
        for seat in range(self.table.state.players):
            if random_share(&self.generator) < 0.2 * self.whim:
                tags, strength = 1 << random_below(&self.generator, 13), 5 * random_share(&self.generator)
                for species in range(SPECIES_COUNT):
                    if SPECIES_ROWS[species].tag_bits & tags or random_below(&self.generator, 24) == 0:
                        self.tastes[seat][species] = strength

    cdef double fancy(self, MoveCode move) noexcept nogil:
        cdef const float* taste = self.tastes[self.table.state.turn.mover]
        cdef const FaceRow* faces = FACES[card_of(move)]
        cdef u32 kind = kind_of(move)
        if self.table.state.deck.winters:
            return 0
        if kind == PLACE or kind == PLANT:
            return taste[face_of(move).species]
        if kind != TAKE and kind != PAY:
            return 0
        cdef double liking = max(taste[faces[0].species], taste[faces[1].species] if faces[1].room else 0) / 2
        return liking if kind == TAKE else -liking

    cdef int explore(self, int count) noexcept nogil:
        cdef double chance = random_share(&self.generator), merit, highest = -1e30
        cdef double noise = 12 if chance < 0.003 * self.whim else 2 if chance < 0.04 * self.whim else 0
        cdef int i, chosen = 0
        for i in range(count):
            merit = self.scout.merits[i] + self.fancy(self.scout.moves[i])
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
        self.scout.weigh_moves(state, &self.table.knowledge, count)
        cdef int chosen = self.explore(count)
        if max(self.choice_count, self.sample_count + 1) >= LONGEST_GAME:
            return self.scout.moves[chosen]
        # Now and then the position as it stands, from any seat: reviews and graphs ask about those.
        if random_share(&self.generator) < 0.06 * self.kept:
            viewer = random_below(&self.generator, state.players)
            self.net.evaluate(state, &self.table.knowledge, viewer, &outlook)
            self.keep_sample(viewer)
        cdef Choice* choice = &self.choices[self.choice_count]
        choice.seat, choice.best = state.turn.mover, self.scout.best_outlook.scores
        choice.strayed = self.scout.merits[chosen] < self.scout.merits[self.scout.best] - 0.25
        self.choice_count += 1
        cdef bint kept = random_share(&self.generator) < self.kept
        outlook = self.scout.best_outlook
        if kept or chosen != self.scout.best:
            self.scout.judge_after(state, &self.table.knowledge, self.scout.moves[chosen], &outlook)
        for seat in range(state.players):
            choice.lost[seat] = choice.best[seat] - outlook.scores[seat]
        if kept and self.scout.asked_evaluator:
            self.keep_sample(state.turn.mover)
        return self.scout.moves[chosen]

    cdef bint wants_fork(self) noexcept nogil:
        cdef double share = self.forked * (1 if self.table.state.turn.step == STEP_TURN else 0.4)
        return share > 0 and self.forks < self.forks_end and random_share(&self.generator) < share

    cdef void fill_targets(self, const Outlook* end) noexcept nogil:
        cdef double[MAX_PLAYERS][MAX_PLAYERS] returns  # by viewer, then by seat
        cdef int players = self.table.state.players, index = self.choice_count, i, viewer, seat
        cdef const Choice* choice
        cdef double trace
        for viewer in range(players):
            memcpy(returns[viewer], end.scores, sizeof(end.scores))
        for i in range(self.sample_count - 1, -1, -1):
            while index > self.origins[i].next_choice:
                index -= 1
                choice = &self.choices[index]
                trace = 0 if choice.strayed else self.trace
                for seat in range(players):
                    for viewer in range(players):  # or each would learn to count on its rivals' whims
                        returns[viewer][seat] += choice.lost[seat]
                    returns[choice.seat][seat] += (1 - trace) * (choice.best[seat] - returns[choice.seat][seat])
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
        self.pick_tastes()
        self.choice_count = self.sample_count = 0
        while not is_over(state):
            count = list_choices(state, self.scout.moves)
            if count > 1 and self.wants_fork():
                self.forks += self.forker.compare(self.forks, &self.table, setup, &self.generator)
            apply_move(state, self.decide(count) if count > 1 else self.scout.moves[0], &witness)
        final_outlook(state, &end)
        self.fill_targets(&end)
        for seat in range(state.players):
            total += end.scores[seat]
        return total / state.players

    def play(self, Network network not None, tables, u8[::1] out not None, u8[::1] forks not None):
        """Plays each (players, expansions) while the buffers have room. Returns samples, forks, games and points."""
        cdef Py_ssize_t filled = 0, games = 0
        cdef double points = 0
        cdef const Setup* setup
        if self.net is None or self.net.network is not network:
            self.net = NetEvaluator(network)
            self.scout, self.forker = Scout(self.net, WIN_POINTS), Forker(self.net, WIN_POINTS)
        cdef Fork* first_fork = <Fork*>&forks[0]
        self.forks, self.forks_end = first_fork, first_fork + forks.shape[0] // sizeof(Fork)
        for players, expansions in tables:
            if (filled + LONGEST_GAME) * <Py_ssize_t>sizeof(Sample) > out.shape[0]:
                break
            if self.forked and self.forks_end - self.forks < MOST_FORKS:
                break
            setup, self.samples = setup_for(players, expansions), <Sample*>&out[0] + filled
            with nogil:
                points += self.play_game(setup)
            filled += self.sample_count
            games += 1
        return filled, self.forks - first_fork, games, points
