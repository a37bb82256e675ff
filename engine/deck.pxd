# The one way by which cards leave the deck, and the deal.

from libc.string cimport memset

from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.chance cimport Generator, scale, scramble, shuffle
from forest_shuffle.engine.knowledge cimport Knowledge, Witness, log_event
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

cdef struct Setup:
    u8 players, expansions
    u8 dealt  # cards in the deck before hands are dealt, without the winters
    u8 pile  # cards below the top winter
    CardSet cards  # all that are in the chosen boxes


cdef inline u32 pick_from_pool(State* state, u32 taker) noexcept nogil:
    """A uniform pick that, in one world, tends to give a taker the same cards whatever the others draw.

    Each taker has its own random sequence of places in the first pool. A place past the end of
    the present pool is picked again among those left, which keeps every card equally likely.
    """
    cdef Deck* deck = &state.deck
    cdef u64 bits = scramble(state.world_seed + (taker << 8 | deck.drawn[taker]) * 0x9E3779B97F4A7C15ULL)
    cdef u32 first = scale(<u32>bits, deck.first_pool), second = scale(bits >> 32, deck.pool)
    cdef u32 place = first if first < deck.pool else second
    cdef u32 card = state.cards[place]
    deck.drawn[taker] += 1
    deck.pool -= 1
    state.cards[place] = state.cards[deck.pool]
    return card


cdef inline u32 next_card(State* state, u32 taker, Witness* witness) noexcept nogil:
    """Takes the top card for a seat, or for the clearing (MAX_PLAYERS). It is 0 if blind or if the game ends."""
    cdef Deck* deck = &state.deck
    if deck.mode == BLIND:
        deck.size -= deck.size > WINTERS - deck.winters
        deck.unseen_draws += 1
        return 0
    while deck.size == deck.winter_at[deck.winters]:
        deck.size -= 1
        deck.winters += 1
        log_event(witness, state, card_move(WINTER, 0))
        if deck.winters == WINTERS:
            log_event(witness, state, card_move(END, 0))
            state.turn.step = STEP_OVER
            return 0
    deck.size -= 1
    if deck.mode == ON_DEMAND:
        return pick_from_pool(state, taker)
    deck.pool -= 1
    return state.cards[deck.pool]


cdef inline void draw_card(State* state, Witness* witness) noexcept nogil:
    cdef u32 seat = state.turn.mover
    cdef u32 card = next_card(state, seat, witness)
    if is_over(state):
        return
    add_if_named(&state.seats[seat].hand, card)
    state.seats[seat].held += 1
    if witness:
        add_if_named(&witness.knowledge.memories[seat].drawn, card)
        log_event(witness, state, card_move(DREW, card))


cdef inline void draw_cards(State* state, int count, Witness* witness) noexcept nogil:
    while count > 0 and state.seats[state.turn.mover].held < HAND_LIMIT and not is_over(state):
        draw_card(state, witness)
        count -= 1


cdef inline void reveal_card(State* state, Witness* witness) noexcept nogil:
    cdef u32 card = next_card(state, MAX_PLAYERS, witness)
    if is_over(state):
        return
    add_if_named(&state.clearing, card)
    state.clearing_size += 1
    if witness:
        add_if_named(&witness.knowledge.shown, card)
        log_event(witness, state, card_move(REVEALED, card))


cdef inline void make_blind(State* state) noexcept nogil:
    cdef Deck* deck = &state.deck
    deck.mode = BLIND
    deck.pool = deck.first_pool = deck.unseen_draws = 0
    memset(deck.winter_at, 0, sizeof(deck.winter_at))


cdef inline int shuffle_deck(u8* order, const Setup* setup, u64 seed) noexcept nogil:
    """Writes a deck as a record holds it, top first with 0 for a winter, and returns its size."""
    cdef Generator generator = scramble(seed)
    cdef MoveCode[MAX_CARDS + 8] cards
    cdef MoveCode* end = cards
    cdef int upper = setup.dealt - (setup.pile - 2), i
    for i in range(4):
        end = write_bits(end, 64 * i, setup.cards.words[i], 8, BITS_OF_BYTE)
    cdef int count = end - cards
    for i in range(count):
        order[i] = cards[i]
    shuffle(order, count, &generator)
    order[setup.dealt] = order[upper]
    order[upper] = order[setup.dealt + 1] = order[setup.dealt + 2] = 0
    shuffle(&order[upper + 1], setup.pile, &generator)
    return setup.dealt + WINTERS


cdef inline void winter_chances(double* chances, const Deck* deck, int pile, int cards) noexcept nogil:
    """The chance of each number of winters having come once so many cards are drawn, or the game has ended.

    The first winter lies just above the pile, and the others anywhere in it.
    """
    cdef int drawn, winters, size
    cdef double coming
    for winters in range(WINTERS + 1):
        chances[winters] = winters == deck.winters
    for drawn in range(cards):
        for winters in range(deck.winters, WINTERS):  # a winter is followed by another try
            size = deck.size - drawn - (winters - deck.winters)
            if chances[winters]:
                coming = (WINTERS - winters) / <double>size if winters else <double>(size == pile + 1)
                coming *= chances[winters]
                chances[winters] -= coming
                chances[winters + 1] += coming


cdef inline void suppose_winters(Deck* deck, const Deck* before, int cards, int winters) noexcept nogil:
    """Sets a blind deck as if so many cards had been drawn, with that number of winters come in all."""
    deck.winters, deck.unseen_draws = winters, 0
    deck.size = before.size - cards - (winters - before.winters)


cdef inline void lay_deck(State* state, const u8* order, int size) noexcept nogil:
    """`order` must hold the winters that have not come."""
    cdef int i, pool = 0, winter = WINTERS
    for i in range(size):
        state.cards[pool] = order[size - 1 - i]
        if state.cards[pool]:
            pool += 1
        else:
            winter -= 1
            state.deck.winter_at[winter] = i + 1
    state.deck.mode, state.deck.size, state.deck.pool = IN_ORDER, size, pool


cdef inline void clear_table(State* state, int players, int expansions) noexcept nogil:
    cdef int seat
    cdef Forest* forest
    memset(state, 0, <char*>state.forests - <char*>state)
    state.players, state.expansions = players, expansions
    for seat in range(players):
        forest = &state.forests[seat]
        memset(forest, 0, <char*>forest.groves[0].hosts - <char*>forest)


cdef inline void clear_knowledge(Knowledge* knowledge) noexcept nogil:
    memset(knowledge, 0, <char*>knowledge.doubts - <char*>knowledge)
    memset(knowledge.spots, NOBODY, sizeof(knowledge.spots))


cdef inline void deal(State* state, const Setup* setup, const u8* order, Witness* witness) noexcept nogil:
    cdef int seat
    clear_table(state, setup.players, setup.expansions)
    if witness:
        clear_knowledge(witness.knowledge)
    lay_deck(state, order, setup.dealt + WINTERS)
    state.turn.step = STEP_MULLIGAN
    for seat in range(setup.players):
        state.turn.mover = seat
        draw_cards(state, FIRST_HAND, witness)
    state.turn.mover = 0
