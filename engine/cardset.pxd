# Sets of cards, as four 64-bit words.

from forest_shuffle.engine.vocabulary cimport *


cdef inline CardSet no_cards() noexcept nogil:
    cdef CardSet cards
    cards.words[0] = cards.words[1] = cards.words[2] = cards.words[3] = 0
    return cards


cdef inline void add_card(CardSet* cards, u32 card) noexcept nogil:
    set_bit(cards.words, card, True)


cdef inline void add_if_named(CardSet* cards, u32 card) noexcept nogil:
    set_bit(cards.words, card, card != 0)


cdef inline void drop_card(CardSet* cards, u32 card) noexcept nogil:
    set_bit(cards.words, card, False)


cdef inline bint has_card(const CardSet* cards, u32 card) noexcept nogil:
    return cards.words[card >> 6] >> (card & 63) & 1


cdef inline bint any_card(CardSet cards) noexcept nogil:
    return (cards.words[0] | cards.words[1] | cards.words[2] | cards.words[3]) != 0


cdef inline CardSet both(CardSet a, CardSet b) noexcept nogil:
    cdef int i
    for i in range(4):
        a.words[i] &= b.words[i]
    return a


cdef inline CardSet either(CardSet a, CardSet b) noexcept nogil:
    cdef int i
    for i in range(4):
        a.words[i] |= b.words[i]
    return a


cdef inline CardSet without(CardSet a, CardSet b) noexcept nogil:
    cdef int i
    for i in range(4):
        a.words[i] &= ~b.words[i]
    return a


cdef inline int count_cards(CardSet cards) noexcept nogil:
    return popcount(cards.words[0]) + popcount(cards.words[1]) + popcount(cards.words[2]) + popcount(cards.words[3])


cdef inline u32 pop_card(CardSet* cards) noexcept nogil:
    """Removes and returns the lowest card, or 0 if there is none."""
    cdef int i
    cdef u64 word
    for i in range(4):
        word = cards.words[i]
        if word:
            cards.words[i] = word & (word - 1)
            return 64 * i + lowest_bit(word)
    return 0


cdef inline u32 nth_card(CardSet cards, int n) noexcept nogil:
    cdef int[4] before
    before[0] = 0
    before[1] = popcount(cards.words[0])
    before[2] = before[1] + popcount(cards.words[1])
    before[3] = before[2] + popcount(cards.words[2])
    cdef int i = <int>(n >= before[1]) + <int>(n >= before[2]) + <int>(n >= before[3])
    return 64 * i + nth_bit(cards.words[i], n - before[i])


cdef inline MoveCode* write_cards(MoveCode* out, MoveCode base, CardSet cards) noexcept nogil:
    """Writes the move `base` once with each card, lowest first, and returns the end. It may overshoot by four."""
    return write_set(out, base, cards.words)
