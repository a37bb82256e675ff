# Control variates for a training game's targets: what its draws, winters and hidden hands are worth beside the average.
#
# They read every hand. They only take noise off the targets, and the network's inputs stay one seat's view.

cdef enum:
    DRAW_TRIES = 8  # other cards that stand for the average draw
    HAND_TRIES = 12  # and for the average hand. More would cost more time than they save noise

cdef struct Luck:  # of one move, in each seat's final score
    double chance[MAX_PLAYERS]  # what its cards and winters brought
    double hidden[MAX_PLAYERS]  # the change in what the mover's hidden cards are worth


cdef CardSet seen_by_nobody(const Table* table, const Setup* setup) noexcept nogil:
    cdef CardSet cards = setup.cards
    cdef int seat
    for seat in range(table.state.players):
        cards = without(cards, seen_by(&table.knowledge, seat))
    return cards


cdef inline void swap_cards(CardSet* holder, CardSet* seen, CardSet old, CardSet new) noexcept nogil:
    holder[0], seen[0] = either(without(holder[0], old), new), either(without(seen[0], old), new)


@cython.final
cdef class LuckSampler:
    """Makes the moves of one game at a time. A seat's cards are judged from its own view."""

    cdef Evaluator evaluator
    cdef Generator generator
    cdef bint weighs_hands
    cdef Table* table
    cdef const Setup* setup
    cdef Table blind
    cdef CardSet unweighed
    cdef double hands[MAX_PLAYERS][MAX_PLAYERS]  # what each seat's hidden cards were last found to be worth

    def __cinit__(self, Evaluator evaluator not None, Generator seed, bint weighs_hands):
        self.evaluator, self.generator, self.weighs_hands = evaluator, seed, weighs_hands

    cdef void begin(self, Table* table, const Setup* setup) noexcept nogil:
        cdef Luck unused
        cdef int seat
        self.table, self.setup, self.unweighed = table, setup, seen_by_nobody(table, setup)
        memset(self.hands, 0, sizeof(self.hands))
        memset(&unused, 0, sizeof(Luck))
        for seat in range(setup.players):
            self.weigh_hand(&unused, seat)

    cdef void make_move(self, MoveCode move, Luck* luck) noexcept nogil:
        cdef State* state = &self.table.state
        cdef Witness witness = Witness(&self.table.knowledge, NULL)
        cdef Deck before = state.deck
        cdef int seat = state.turn.mover
        if before.winters:  # the first lies at a known place
            copy_table(&self.blind.state, state)
            copy_knowledge(&self.blind.knowledge, &self.table.knowledge)
            make_blind(&self.blind.state)
            apply_move(&self.blind.state, move, NULL)
        apply_move(state, move, &witness)
        if before.winters and self.blind.state.deck.unseen_draws:
            self.weigh_winters(luck.chance, seat, before)
        if is_over(state) or surely_used(state):  # the network seldom meets such a step, and no choice rests on it
            return
        self.weigh_cards(
            luck.chance, seat, both(self.unweighed, state.seats[seat].hand), both(self.unweighed, state.clearing),
            DRAW_TRIES,
        )
        self.unweighed = seen_by_nobody(self.table, self.setup)
        if state.turn.mover != seat:
            self.weigh_hand(luck, seat)

    cdef void weigh_hand(self, Luck* luck, int seat) noexcept nogil:
        cdef double[MAX_PLAYERS] worth = [0, 0, 0, 0, 0]
        cdef CardSet hidden = without(self.table.state.seats[seat].hand, self.table.knowledge.shown)
        cdef int i
        if self.weighs_hands:
            self.weigh_cards(worth, seat, hidden, no_cards(), HAND_TRIES)
        for i in range(MAX_PLAYERS):
            luck.hidden[i] += worth[i] - self.hands[seat][i]
            self.hands[seat][i] = worth[i]

    cdef void weigh_cards(self, double* points, int seat, CardSet held, CardSet revealed, int tries) noexcept nogil:
        """Adds what these cards in the seat's hand and in the clearing are worth, beside any others off the deck."""
        cdef Table* table = self.table
        cdef Outlook[HAND_TRIES + 1] outlooks
        cdef MoveCode[MAX_CARDS + 4] pool
        cdef CardSet[2] real = [held, revealed]
        cdef CardSet[2] now = real
        cdef (CardSet*)[2] holders = [&table.state.seats[seat].hand, &table.state.clearing]
        cdef (CardSet*)[2] seen = [&table.knowledge.memories[seat].drawn, &table.knowledge.shown]
        cdef CardSet others, cards = either(held, revealed)
        cdef int size, left = 0, pick, place, i, j
        if not any_card(cards):
            return
        size = write_cards(pool, 0, either(seen_by_nobody(table, self.setup), cards)) - pool
        self.evaluator.submit(&table.state, &table.knowledge, seat, &outlooks[tries])
        for i in range(tries):
            left = size if left < count_cards(cards) else left  # no card is tried twice until all have been
            for place in range(2):
                others = no_cards()
                for _ in range(count_cards(real[place])):
                    pick = random_below(&self.generator, left)
                    left -= 1
                    pool[pick], pool[left] = pool[left], pool[pick]
                    add_card(&others, card_of(pool[left]))
                swap_cards(holders[place], seen[place], now[place], others)
                now[place] = others
            self.evaluator.submit(&table.state, &table.knowledge, seat, &outlooks[i])
        self.evaluator.flush()
        for place in range(2):
            swap_cards(holders[place], seen[place], now[place], real[place])
        for j in range(table.state.players):
            for i in range(tries):
                points[j] += (outlooks[tries].scores[j] - outlooks[i].scores[j]) / tries

    cdef void weigh_winters(self, double* points, int seat, Deck before) noexcept nogil:
        """`self.blind` has made the move blind, and the table for real."""
        cdef double[WINTERS + 1] chances
        cdef Outlook outlook
        cdef Deck* deck = &self.blind.state.deck
        cdef int wanted = deck.unseen_draws, winters, i
        cdef double weight
        winter_chances(chances, &before, self.setup.pile, wanted)
        for winters in range(WINTERS + 1):
            weight = (winters == self.table.state.deck.winters) - chances[winters]
            if not weight:
                continue
            suppose_winters(deck, &before, wanted, winters)
            if winters == WINTERS:
                final_outlook(&self.blind.state, &outlook)
            else:
                self.evaluator.evaluate(&self.blind.state, &self.blind.knowledge, seat, &outlook)
            for i in range(self.setup.players):
                points[i] += weight * outlook.scores[i]
