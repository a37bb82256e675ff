# The rollout policy: the seats' play inside a world. It is a quick choice of a whole line, from what the mover can see.
#
# How a family of moves stands depends on the moment. Which card to take or to give up hardly does, so that is learnt
# from all of a seat's moments together.

# Narrower margins save little time, and make rivals miss just the replies that tell two lines apart.
cdef Margins FAMILY_MARGINS = Margins(2.5, 2.5, 3, 0.25), CARD_MARGINS = Margins(0.6, 0.8, 1.5, 0.1)

cdef enum:
    HOPE = 1  # the points that finishing a line may add to its first move's merit
    MOST_FINISHED = 2  # first moves


cdef int keep_cards(RolloutPolicy policy, const State* state, const MoveCode* moves, int count,
                    int kept) noexcept nogil:
    """Adds the promising ones among a family of cards to the scorer's moves, which were `kept`."""
    cdef Sibling* cards = &policy.cards[kept]
    cdef int i
    for i in range(count):
        cards[i].entry, cards[i].is_anchor = entry_for(&policy.history, policy.salt + card_key(state, moves[i])), False
    keep_promising(&policy.history, cards, count, &CARD_MARGINS)
    for i in range(count):
        policy.scorer.moves[kept], policy.cards[kept] = moves[i], cards[i]
        kept += cards[i].kept
    return kept


cdef int narrow(RolloutPolicy policy, Choice* choice, const State* state, u64 context) noexcept nogil:
    """Lists the moves worth scoring as the scorer's, and their families in `choice`. Returns how many moves."""
    cdef MoveCode* moves = policy.listed
    cdef int[MOST_FAMILIES + 1] starts
    cdef int count = list_choices(state, moves), families = 0, kept = 0, i, size
    policy.scorer.moves[0] = moves[0]
    choice.count = 0
    if count == 1:
        return 1
    gather_saplings(moves, count)
    starts[0] = 0
    while starts[families] < count:
        starts[families + 1] = family_end(moves, starts[families], count)
        families += 1
    for i in range(families):
        choice.families[i].entry = entry_for(&policy.history, context + family_key(state, moves[starts[i]]))
        choice.families[i].is_anchor = card_of(moves[starts[i]]) == 0
    keep_promising(&policy.history, choice.families, families, &FAMILY_MARGINS)
    for i in range(families):
        if not choice.families[i].kept:
            continue
        choice.families[choice.count], choice.starts[choice.count] = choice.families[i], kept
        choice.count += 1
        size = starts[i + 1] - starts[i]
        if picks_a_card(moves[starts[i]]):
            kept = keep_cards(policy, state, &moves[starts[i]], size, kept)
        else:
            memcpy(&policy.scorer.moves[kept], &moves[starts[i]], size * sizeof(MoveCode))
            kept += size
    choice.starts[choice.count] = kept
    return kept


cdef void score_families(RolloutPolicy policy, Choice* choice, const State* state,
                         const Knowledge* knowledge) noexcept nogil:
    """Gives each family its best move."""
    cdef int family, first, end, i, best
    policy.scorer.score_moves(state, knowledge, choice.starts[choice.count], 0)
    for family in range(choice.count):
        best = first = choice.starts[family]
        end = choice.starts[family + 1]
        for i in range(first, end):
            policy.cards[i].merit = policy.scorer.merits[i]
            best = i if policy.scorer.merits[i] > policy.scorer.merits[best] else best
        if picks_a_card(policy.scorer.moves[first]) and end > first + 1:
            note_merits(&policy.history, &policy.cards[first], end - first)
        choice.families[family].merit = policy.scorer.merits[best]
        choice.moves[family], choice.details[family] = policy.scorer.moves[best], policy.scorer.details[best]


@cython.final
cdef class RolloutPolicy:
    """A context is a number that is equal for like moments of different worlds."""

    def __cinit__(self, MoveScorer scorer not None):
        self.scorer = scorer

    cdef void finish(self, PolicyLine* line, const State* state, const Knowledge* knowledge,
                     u64 context) noexcept nogil:
        """Follows the line's first move with the best move at each step, and judges where that leads."""
        cdef State* ahead = &self.ahead
        cdef Witness witness = Witness(&self.recalled, NULL)
        cdef Witness* reporting = NULL
        cdef Outlook outlook
        cdef Choice choice
        cdef MoveCode move = line.moves[0]
        cdef int seat = state.turn.mover, count
        if self.scorer.evaluator.reads_history:
            copy_knowledge(&self.recalled, knowledge)
            knowledge, reporting = &self.recalled, &witness
        copy_table(ahead, state)
        make_blind(ahead)
        context = scramble(context + family_of(twin_key(move)))
        line.length = 1
        while True:
            apply_move(ahead, move, reporting)
            if ends_line(ahead, 0) or line.length == LONGEST_POLICY_LINE:
                break
            count = narrow(self, &choice, ahead, context)
            self.scorer.best = 0
            if count > 1:
                score_families(self, &choice, ahead, knowledge)
                note_merits(&self.history, choice.families, choice.count)
            move = line.moves[line.length] = self.scorer.moves[self.scorer.best]
            line.length += 1
            if count > 1 and self.scorer.details[self.scorer.best].complete:
                line.merit, line.win = self.scorer.merits[self.scorer.best], self.scorer.details[self.scorer.best].win
                return
        make_obvious_moves(ahead, reporting, self.scorer.scratch)
        self.scorer.judge(ahead, knowledge, seat, draws_to_sure_end(state), &outlook)
        line.merit, line.win = merit_of(&outlook, state.players, seat, self.scorer.win_points), outlook.wins[seat]

    cdef void choose(self, PolicyLine* best, const State* state, const Knowledge* knowledge,
                     u64 context) noexcept nogil:
        """Finishes the best first move or two, since a play's merit before its payment is only a rough guide."""
        cdef PolicyLine line
        cdef Choice choice
        cdef Sibling* family
        cdef double[MOST_FAMILIES] hopes
        cdef int i, first
        narrow(self, &choice, state, context)
        best.length, best.moves[0], best.judged = 1, self.scorer.moves[0], False
        if not choice.count:
            return
        best.judged, best.merit, best.win = True, -INFINITY, 0
        score_families(self, &choice, state, knowledge)
        for i in range(choice.count):
            family, hopes[i] = &choice.families[i], -INFINITY
            if not choice.details[i].complete:
                hopes[i] = family.merit + HOPE
            elif family.merit > best.merit:
                best.moves[0], best.merit, best.win = choice.moves[i], family.merit, choice.details[i].win
        for _ in range(MOST_FINISHED):
            first = 0
            for i in range(choice.count):
                first = i if hopes[i] > hopes[first] else first
            if hopes[first] <= best.merit:
                break
            family, hopes[first] = &choice.families[first], -INFINITY
            line.moves[0], line.judged = choice.moves[first], True
            self.finish(&line, state, knowledge, context)
            family.merit = line.merit
            if line.merit > best.merit:
                best[0] = line
        note_merits(&self.history, choice.families, choice.count)
