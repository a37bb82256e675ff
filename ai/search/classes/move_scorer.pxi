# One-ply move scoring: each move by the position just after it, as the mover would see it before any new card shows.

cdef enum:  # the points by which a move may beat the one that stands for its family
    PLACE_REACH = 3
    SAPLING_REACH = 8

cdef u64[2] MINDING_PLACES  # a bit for each species whose points may depend on where a later card is put


cdef void find_species_minding_places() noexcept:
    cdef const SpeciesRow* species
    cdef int code
    for code in range(SPECIES_COUNT):
        species = &SPECIES_ROWS[code]
        if species.scoring in (SCORES_SHARED, SCORES_OPPOSITE, SCORES_ALONE, SCORES_PER_ATTACHED) or (
            species.measures[0] in (COUNT_BELOW, COUNT_FULL_TREES)
        ):
            MINDING_PLACES[code >> 6] |= <u64>1 << (code & 63)


find_species_minding_places()


cdef inline void lead_with_most_points(State* scratch, const State* state, MoveCode* places, int count) noexcept nogil:
    """Puts first the place that scores most at once; of equals, the one on the fullest tree."""
    cdef int seat = state.turn.mover, i, points, most = -1
    cdef const Forest* forest = &state.forests[seat]
    cdef const FaceRow* face = face_of(places[0])
    cdef bint matters = face.is_special or SPECIES_ROWS[face.species].scoring == SCORES_ON
    matters |= MINDING_PLACES[face.species >> 6] >> (face.species & 63) & 1
    matters |= (forest.present[0] & MINDING_PLACES[0] | forest.present[1] & MINDING_PLACES[1]) != 0
    for i in range(count):
        points = host_at(forest, tree_of(places[i])).load
        if matters:
            add_dweller(&scratch.forests[seat], places[i])
            points += 8 * (score(scratch, seat) - forest.extra)
            copy_forest(&scratch.forests[seat], forest)
        if points > most:
            most, places[0], places[i] = points, places[i], places[0]


cdef inline void score_later(MoveScorer scorer, const State* state, const Knowledge* knowledge,
                             int index) noexcept nogil:
    cdef WaitingMove* move = &scorer.waiting[scorer.waiting_count]
    move.index = index
    scorer.details[index].complete = scorer.submit_after(state, knowledge, scorer.moves[index], &move.outlook)
    scorer.waiting_count += 1
    if scorer.waiting_count == BATCH:
        score_waiting(scorer, state)


cdef void score_waiting(MoveScorer scorer, const State* state) noexcept nogil:
    cdef const WaitingMove* move
    cdef int i
    if scorer.waiting_count:
        scorer.evaluator.flush()
    for i in range(scorer.waiting_count):
        move = &scorer.waiting[i]
        scorer.details[move.index].scored, scorer.details[move.index].win = True, move.outlook.wins[state.turn.mover]
        scorer.merits[move.index] = merit_of(&move.outlook, state.players, state.turn.mover, scorer.win_points)
        if scorer.best < 0 or scorer.merits[move.index] > scorer.merits[scorer.best]:
            scorer.best, scorer.best_outlook = move.index, move.outlook
    scorer.waiting_count = 0


@cython.final
cdef class MoveScorer:
    """One thread's way of looking a move ahead."""

    def __cinit__(self, Evaluator evaluator not None, double win_points):
        self.evaluator, self.win_points = evaluator, win_points

    def __dealloc__(self):
        PyMem_Free(self.beam)

    def __reduce__(self):
        return MoveScorer, (self.evaluator, self.win_points)

    cdef void submit(self, const State* blind, const Knowledge* knowledge, int seat, int to_sure_end,
                     Outlook* outlook) noexcept nogil:
        self.asked_evaluator = blind.deck.unseen_draws < to_sure_end
        if self.asked_evaluator:
            self.evaluator.submit(blind, knowledge, seat, outlook)
        else:
            final_outlook(blind, outlook)

    cdef bint submit_after(self, const State* state, const Knowledge* knowledge, MoveCode move,
                           Outlook* outlook) noexcept nogil:
        """`self.blind` must be a copy of the state, and is one again afterwards. Returns whether a line ends."""
        cdef Witness witness = Witness(&self.recalled, NULL)
        cdef Witness* reporting = NULL
        if self.evaluator.reads_history:
            copy_knowledge(&self.recalled, knowledge)
            knowledge, reporting = &self.recalled, &witness
        make_blind(&self.blind)
        apply_move(&self.blind, move, reporting)
        make_obvious_moves(&self.blind, reporting, self.scratch)
        self.submit(&self.blind, knowledge, state.turn.mover, draws_to_sure_end(state), outlook)
        cdef bint complete = ends_line(&self.blind, 0)
        take_back(&self.blind, state, move)  # obvious moves leave the forest alone
        return complete

    cdef void judge(self, const State* blind, const Knowledge* knowledge, int seat, int to_sure_end,
                    Outlook* outlook) noexcept nogil:
        self.submit(blind, knowledge, seat, to_sure_end, outlook)
        self.evaluator.flush()

    cdef void score_moves(self, const State* state, const Knowledge* knowledge, int count,
                          float place_reach=PLACE_REACH) noexcept nogil:
        """Fills in the merits of the first `count` of `self.moves`, which it reorders, and which is best.

        One of a face's places is judged first, and one sapling; the rest only if that one is near the best.
        That saves about half of the evaluations.
        """
        cdef int first = 0, end, i
        cdef u32 kind
        copy_table(&self.blind, state)
        self.best = -1
        gather_saplings(self.moves, count)
        while first < count:
            kind = kind_of(self.moves[first])
            end = family_end(self.moves, first, count) if kind == PLACE or kind == SAPLING else first + 1
            if end > first + 1 and kind == PLACE:
                lead_with_most_points(&self.blind, state, &self.moves[first], end - first)
            for i in range(first + 1, end):
                self.details[i].scored = False
            self.details[first].scored = True
            score_later(self, state, knowledge, first)
            first = end
        score_waiting(self, state)
        cdef double best = self.merits[self.best]
        for i in range(count):
            if self.details[i].scored:
                first = i
                continue
            self.merits[i] = self.merits[first] - 1
            if self.merits[first] + (place_reach if kind_of(self.moves[i]) == PLACE else SAPLING_REACH) > best:
                score_later(self, state, knowledge, i)
        score_waiting(self, state)
