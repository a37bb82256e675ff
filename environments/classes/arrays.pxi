# What the learner is shown, a row for each game.

cdef extern from *:
    """
    #ifdef __GNUC__
    #define fetch_early __builtin_prefetch
    #else
    #define fetch_early(address)
    #endif
    """
    void fetch_early(const void* address) nogil

cdef enum:
    WINTER_NUMBER = CODED_CARDS + 1
    CRITIC_NUMBERS = 2 * CODED_CARDS + WINTERS
    HEAD = 86  # the numbers before the cards

cdef struct Shown:  # in a row
    u64 episode
    int seat, growth
    short head[HEAD]  # if that has changed, the caller has written to the array


cdef inline void fetch_range(const void* first, const void* end) noexcept nogil:
    cdef int line
    for line in range((<const char*>end - <const char*>first) // 64 + 1):
        fetch_early(<const char*>first + 64 * line)


cdef void write_secrets(short* out, const State* state, int viewer) noexcept nogil:
    """Who holds each card, and then the deck from its top."""
    cdef CardSet hand
    cdef int place, height, cards = state.deck.pool, winter = state.deck.winters
    memset(out, 0, CRITIC_NUMBERS * sizeof(short))
    for place in range(state.players):
        hand = state.seats[(viewer + place) % state.players].hand
        while any_card(hand):
            out[pop_card(&hand) - 1] = place + 1
    for place in range(cards + WINTERS - winter):
        height = cards + WINTERS - winter
        if winter < WINTERS and (state.deck.winter_at[winter] == height or not cards):
            out[CODED_CARDS + place], winter = WINTER_NUMBER, winter + 1
        else:
            cards -= 1
            out[CODED_CARDS + place] = state.cards[cards]


cdef inline int growth_of(const State* state) noexcept nogil:
    """It rises with each card that goes into a forest or a cave."""
    cdef const Forest* forest
    cdef int seat, species, cards = 0
    for seat in range(state.players):
        forest = &state.forests[seat]
        cards += forest.trees + forest.counters[COUNT_CAVE]
        for species in range(SPECIES_COUNT):
            cards += forest.counters[species]
    return cards


@cython.final
cdef class Arrays:
    cdef readonly object observations, masks, seats, secrets
    cdef short[:, ::1] observation_rows, secret_rows
    cdef signed char[:, ::1] mask_rows
    cdef long long[::1] seat_rows
    cdef Shown* shown
    cdef int count, own_references

    def __cinit__(self, int count, bint has_secrets):
        import numpy as np
        self.observation_rows = self.observations = np.empty((count, layout.SIZE), np.int16)
        self.mask_rows = self.masks = np.empty((count, ACTIONS), np.int8)
        self.seat_rows = self.seats = np.empty(count, np.int64)
        self.secret_rows = self.secrets = np.empty((count, CRITIC_NUMBERS * has_secrets), np.int16)
        self.count, self.shown = count, <Shown*>calloc(max(count, 1), sizeof(Shown))
        if not self.shown:
            raise MemoryError

    def __init__(self, count, has_secrets):
        self.own_references = self.references()

    def __dealloc__(self):
        free(self.shown)

    cdef int references(self):
        return getrefcount(self.observations) + getrefcount(self.masks) + getrefcount(self.secrets)

    def is_free(self):
        """Whether nobody else holds one of the arrays, or a view of one."""
        return self.references() == self.own_references

    @cython.boundscheck(False)
    cdef void fetch(self, int index) noexcept nogil:
        """The parts of a row that every step writes."""
        cdef Observation* out = <Observation*>&self.observation_rows[index, 0]
        fetch_range(out, out.known[2])
        fetch_range(&self.mask_rows[index, 0], &self.mask_rows[index, ACTIONS - 1])

    @cython.boundscheck(False)
    cdef void fill(self, int index, const Table* table, u64 episode, int seat, int placing) noexcept nogil:
        cdef Observation* out = <Observation*>&self.observation_rows[index, 0]
        cdef Shown* shown = &self.shown[index]
        cdef int growth = growth_of(&table.state), kept = NOTHING_KEPT
        if shown.episode == episode and shown.seat == seat and not memcmp(shown.head, out, sizeof(shown.head)):
            kept = SAME_FORESTS if shown.growth == growth else SMALLER_FORESTS
        show(table, seat, placing, out, <char*>&self.mask_rows[index, 0], kept)
        shown.episode, shown.seat, shown.growth, self.seat_rows[index] = episode, seat, growth, seat
        memcpy(shown.head, out, sizeof(shown.head))
        if self.secret_rows.shape[1]:
            write_secrets(&self.secret_rows[index, 0], &table.state, seat)
