# Moves come in families: one face on different trees, or the same thing done with different cards.

from forest_shuffle.engine.cardset cimport any_card, pop_card
from forest_shuffle.engine.rules cimport reveals
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.twins cimport twin_key
from forest_shuffle.engine.vocabulary cimport *


cdef inline bint picks_a_card(MoveCode move) noexcept nogil:
    return 1 << kind_of(move) & (1 << TAKE | 1 << PAY | 1 << SAPLING | 1 << CAVE)


cdef inline u32 family_of(MoveCode move) noexcept nogil:
    return card_move(kind_of(move), 0) >> 8 if picks_a_card(move) else move >> 8


cdef inline int family_end(const MoveCode* moves, int first, int count) noexcept nogil:
    cdef int end = first + 1
    while end < count and family_of(moves[end]) == family_of(moves[first]):
        end += 1
    return end


cdef inline void gather_saplings(MoveCode* moves, int count) noexcept nogil:
    """The other families are listed side by side already."""
    cdef MoveCode[HAND_LIMIT + 1] saplings
    cdef int i, found = 0
    cdef MoveCode move
    for i in range(count):
        move = moves[i]
        saplings[found] = moves[i - found] = move
        found += kind_of(move) == SAPLING
    for i in range(found):
        moves[count - found + i] = saplings[i]


cdef inline u64 family_key(const State* state, MoveCode move) noexcept nogil:
    """A play is another matter with another size of hand, or with its bonus in reach."""
    cdef const Player* player = &state.seats[state.turn.mover]
    cdef const FaceRow* face = face_of(move)
    cdef u64 key = family_of(twin_key(move)) | state.turn.step << 16
    cdef CardSet hand = player.hand
    cdef int showing = 0
    if kind_of(move) != PLACE and kind_of(move) != PLANT:
        return key
    while face.bonuses and any_card(hand):
        showing += COLOURS_SHOWN[pop_card(&hand)] >> face.colour & 1
    return key | (showing > face.cost) << 24 | player.held // 2 << 25


cdef inline u64 card_key(const State* state, MoveCode move) noexcept nogil:
    """A payment is another matter if it may earn the bonus, or if the clearing will be emptied after it."""
    cdef const Turn* turn = &state.turn
    cdef const FaceRow* face = face_of(turn.play)
    cdef u64 key = twin_key(move) >> 8 | turn.mover << 16 | (step_kind(state) == STEP_PICK_TO_CAVE) << 19
    if turn.step != STEP_PAY:
        return key
    cdef bint earns = turn.bonus & (face.bonuses > 0) & COLOURS_SHOWN[card_of(move)] >> face.colour
    cdef bint emptied = state.clearing_size + turn.owed + reveals(turn.play) >= CLEARING_LIMIT
    return key | emptied << 20 | (face.species + 1) * earns << 21
