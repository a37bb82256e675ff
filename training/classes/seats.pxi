# The seats of a training game: each one's network, and its taste. `seating.py` says what the fields mean.

cdef struct Seat:
    int evaluator
    u64 species[2]
    bint slow
    float bias, reward
    int stacked, until


cdef inline bint likes_face(const Seat* seat, const FaceRow* face) noexcept nogil:
    return seat.species[face.species >> 6] >> (face.species & 63) & 1


cdef inline bint likes_card(const Seat* seat, u32 card) noexcept nogil:
    return likes_face(seat, &FACES[card][0]) or (FACES[card][1].room and likes_face(seat, &FACES[card][1]))


cdef inline double deed(const Seat* seat, MoveCode move) noexcept nogil:
    """1 for a play to the seat's taste, and -1 for a slow player's draw from the deck."""
    if kind_of(move) == PLACE or kind_of(move) == PLANT:
        return likes_face(seat, face_of(move))
    return -<double>(seat.slow and kind_of(move) == DRAW)


cdef inline double liking(const Seat* seat, MoveCode move) noexcept nogil:
    """Taking a card, or paying with it, counts half as much as playing it."""
    if kind_of(move) == TAKE or kind_of(move) == PAY:
        return likes_card(seat, card_of(move)) * (0.5 if kind_of(move) == TAKE else -0.5)
    return deed(seat, move)


cdef void stack_hand(u8* deck, const Setup* setup, int place, const Seat* seat, Generator* generator) noexcept nogil:
    """Swaps cards to the seat's taste into the first hand that begins at `place`."""
    cdef int first = setup.players * FIRST_HAND, rest = setup.dealt + WINTERS - first, end = place + seat.stacked
    cdef int other
    for _ in range(rest if seat.stacked else 0):
        other = first + random_below(generator, rest)
        if place < end and deck[other] and likes_card(seat, deck[other]):
            deck[place], deck[other] = deck[other], deck[place]
            place += 1


@cython.final
cdef class SeatedEvaluator(Evaluator):
    """Each seat's view is judged by that seat's evaluator, so a rollout meets the rivals that the game has."""

    cdef tuple evaluators
    cdef PyObject* by_seat[MAX_PLAYERS]
    cdef int latest

    def __cinit__(self, tuple evaluators not None):
        self.evaluators = evaluators
        for seat in range(MAX_PLAYERS):
            self.give(seat, 0)

    cdef int give(self, int seat, int index) except -1:
        cdef Evaluator evaluator = self.evaluators[index]
        if evaluator is None:
            raise TypeError("a seat needs an evaluator")
        self.by_seat[seat] = <PyObject*>evaluator
        return 0

    cdef void submit(self, const State* state, const Knowledge* knowledge, int seat, Outlook* outlook) noexcept nogil:
        self.latest = seat
        (<Evaluator>self.by_seat[seat]).submit(state, knowledge, seat, outlook)

    cdef void flush(self) noexcept nogil:
        """A batch is always one seat's."""
        (<Evaluator>self.by_seat[self.latest]).flush()
