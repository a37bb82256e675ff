# Sets of cards, as four 64-bit words.

from forest_shuffle.engine.vocabulary cimport CardSet, MoveCode, lowest_bit, nth_bit, popcount, u32, u64


cdef inline CardSet no_cards() noexcept nogil:
    cdef CardSet cards
    cards.words[0] = cards.words[1] = cards.words[2] = cards.words[3] = 0
    return cards


cdef inline void add_card(CardSet* cards, u32 card) noexcept nogil:
    cards.words[card >> 6] |= <u64>1 << (card & 63)


cdef inline void add_if_named(CardSet* cards, u32 card) noexcept nogil:
    cards.words[card >> 6] |= <u64>(card != 0) << (card & 63)


cdef inline void drop_card(CardSet* cards, u32 card) noexcept nogil:
    cards.words[card >> 6] &= ~(<u64>1 << (card & 63))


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


cdef inline MoveCode* write_word(MoveCode* out, MoveCode base, u64 word) noexcept nogil:
    # Writing four at a time, wanted or not, spares the loop a branch that the processor could not foresee.
    cdef MoveCode* end = out + popcount(word)
    cdef int i
    while True:
        for i in range(4):
            out[i] = base + (lowest_bit(word) << 8)
            word &= word - 1
        out += 4
        if not word:
            return end


cdef inline MoveCode* write_cards(MoveCode* out, MoveCode base, CardSet cards) noexcept nogil:
    """Writes the move `base` once with each card, lowest first, and returns the end. It may overshoot by four."""
    out = write_word(out, base, cards.words[0])
    out = write_word(out, base + (64 << 8), cards.words[1])
    out = write_word(out, base + (128 << 8), cards.words[2])
    return write_word(out, base + (192 << 8), cards.words[3]) if cards.words[3] else out
