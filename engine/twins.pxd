# The legal moves with twins merged: identical cards, and trees that differ in nothing that matters.

from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.forest cimport Forest, Host, host_at, is_shrub
from forest_shuffle.engine.listing cimport Reach, list_within
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *


cdef inline CardSet distinct_cards(CardSet cards) noexcept nogil:
    """The lowest of each group of twins."""
    cdef CardSet later = no_cards()
    cdef MoveCode[MAX_CARDS + 4] listed
    cdef int i
    for i in range(write_cards(listed, 0, cards) - listed):
        later = either(later, LATER_TWINS[card_of(listed[i])])
    return without(cards, later)


cdef inline u32 host_key(const Host* host) noexcept nogil:
    """Equal for two hosts on which every later card would fit and score alike."""
    cdef u32 key = host.shared << 1 | is_shrub(host), open_sides = 16
    cdef int side
    for side in range(4):
        open_sides |= (host.sides[side] == NOBODY) << side
        key = key << 3 | (0 if host.sides[side] == NOBODY else SPECIES_ROWS[host.sides[side]].neighbour)
    return key << 8 | (host.species + 1 if SPECIES_ROWS[host.species].host_sides & open_sides else 0)


cdef inline void distinct_hosts(const Forest* forest, u64* kept) noexcept nogil:
    cdef u32[MAX_TREES] keys
    cdef int tree, earlier
    cdef bint met
    kept[0] = kept[1] = kept[2] = kept[3] = 0
    for tree in range(forest.trees):
        keys[tree] = host_key(host_at(forest, tree))
        met = False
        for earlier in range(tree):
            met |= keys[earlier] == keys[tree]
        kept[tree >> 6] |= <u64>(not met) << (tree & 63)


cdef inline int list_distinct(const State* state, MoveCode* moves) noexcept nogil:
    cdef u64[4] trees
    cdef u32 kind = step_kind(state)
    cdef CardSet hand = state.seats[state.turn.mover].hand, clearing = state.clearing
    cdef Reach reach = Reach(&hand, &clearing, NULL)
    if kind != STEP_SECOND_DRAW:
        hand = distinct_cards(hand)
    if kind != STEP_PAY:
        clearing = distinct_cards(clearing)
    if kind == STEP_TURN or STEP_FREE <= kind <= STEP_PAID_GROUP:
        distinct_hosts(&state.forests[state.turn.mover], trees)
        reach.trees = trees
    return list_within(state, &reach, moves)


cdef inline MoveCode twin_key(MoveCode move) noexcept nogil:
    """The same for a move with either of two identical cards."""
    return move & ~<u32>0xFF00 | FIRST_TWIN[card_of(move)] << 8
