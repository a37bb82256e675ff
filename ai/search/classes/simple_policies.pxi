# The two policies that need no evaluator.

cdef class UniformPolicy:
    cdef Generator generator

    def __init__(self, seed):
        self.generator = scramble(seed_bits(seed))

    def __reduce__(self):
        return copyreg.__newobj__, (type(self),), (self.generator,)

    def __setstate__(self, state):
        self.generator, = state

    cdef int narrow(self, const State* state, MoveCode* moves, int count) noexcept:
        """Keeps at the front the moves to pick from, and returns how many they are."""
        return count

    def choose(self, view):
        cdef View seen = require_turn(view)
        cdef MoveCode[MAX_MOVES] moves
        cdef int count = self.narrow(&seen.table.state, moves, list_moves(&seen.table.state, moves))
        return new_move(moves[random_below(&self.generator, count)])


cdef int worth(u32 card) noexcept nogil:
    if has_card(&WHOLE_CARDS, card):
        return FACES[card][0].cost + 1
    return max(FACES[card][0].cost, FACES[card][1].cost)


cdef int least_worth(CardSet hand) noexcept nogil:
    cdef int least = 255
    cdef u32 card = pop_card(&hand)
    while card:
        least = min(least, worth(card))
        card = pop_card(&hand)
    return least


cdef int lead_now(const State* state, int seat) noexcept nogil:
    cdef double[MAX_PLAYERS] scores = [0, 0, 0, 0, 0]
    current_scores(state, scores)
    return <int>lead_of(scores, state.players, seat)


cdef int keep_greediest(const State* state, MoveCode* moves, int count) noexcept nogil:
    """The yardstick that docs/bots.md defines. It must never change."""
    if state.turn.step == STEP_MULLIGAN or at_option(state):
        moves[0] = moves[count - 1] if state.turn.step == STEP_MULLIGAN else card_move(USE, 0)
        return 1
    cdef State blind, after
    cdef int seat = state.turn.mover, least = least_worth(state.seats[seat].hand)
    cdef int kept = 0, best = 0, merit = 0, lead = 0, i
    cdef bint from_hand = step_kind(state) == STEP_HAND_TO_CAVE
    cdef u32 kind
    if state.turn.step != STEP_PAY:
        lead = lead_now(state, seat)
        copy_table(&blind, state)
        make_blind(&blind)
        copy_table(&after, &blind)
    for i in range(count):
        kind = kind_of(moves[i])
        if (kind == PAY or kind == SAPLING or (kind == CAVE and from_hand)) and worth(card_of(moves[i])) > least:
            continue
        if kind != PAY:  # payments of equal worth are all alike
            apply_move(&after, moves[i], NULL)
            merit = 20 * (lead if kind <= TAKE else lead_now(&after, seat)) + after.seats[seat].held
            merit -= after.turn.owed * (after.turn.step == STEP_PAY) + 10 * (kind == SAPLING)
            take_back(&after, &blind, moves[i])
        if not kept or merit > best:
            kept, best = 0, merit
        if merit == best:
            moves[kept] = moves[i]
            kept += 1
    return kept


cdef class GreedyPolicy(UniformPolicy):
    cdef int narrow(self, const State* state, MoveCode* moves, int count) noexcept:
        return keep_greediest(state, moves, count)
