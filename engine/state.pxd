# The state of a game: one flat struct without pointers.

from libc.string cimport memcpy

from forest_shuffle.engine.forest cimport Forest, copy_forest
from forest_shuffle.engine.vocabulary cimport *

cdef enum:  # how cards leave the deck
    IN_ORDER
    ON_DEMAND  # each is picked at random from a pool, when it is drawn
    BLIND  # counted but not named; no winter comes

cdef struct Player:
    CardSet hand  # the named cards; in a view or a blind state there can be fewer than `held`
    u32 armed, waiting  # whenever cards that work, and that will from the next turn
    u8 held

cdef struct Turn:
    u8 mover
    u8 step  # the code of the step being asked, or STEP_OVER
    u8 depth  # steps on the stack
    u8 queued  # how many of them were put off by the open group; they lie just below it
    u8 extra_turns
    u8 owed  # cards still to pay, or in a hand_to_cave step, cards to draw
    u8 triggers, bonus  # of the play being paid for
    MoveCode play  # that play

cdef struct Deck:
    u8 mode
    u8 size  # winters included
    u8 winters  # that have come
    u8 winter_at[3]  # the deck's size when each is on top
    u8 pool  # entries in State.cards
    u8 first_pool
    u8 drawn[6]  # cards taken on demand by each seat, and by the clearing
    u8 unseen_draws  # cards taken blind

# What nearly every move changes comes first, so that a move is cheap to take back.
cdef struct State:
    Turn turn
    Deck deck
    u8 players, expansions  # a bit for each expansion
    u8 clearing_size
    CardSet clearing
    u8 stack[256]  # waiting steps, the next one last. A game needs DEEPEST_STACK; a loaded view, twice that.
    Player seats[MAX_PLAYERS]
    u64 world_seed
    u8 cards[256]  # the deck without its winters, top last; or the pool
    Forest forests[MAX_PLAYERS]


cdef inline bint is_over(const State* state) noexcept nogil:
    return state.turn.step == STEP_OVER


cdef inline u32 step_kind(const State* state) noexcept nogil:
    return STEP_ROWS[state.turn.step].kind


cdef inline bint at_option(const State* state) noexcept nogil:
    return STEP_TRIGGER <= step_kind(state) <= STEP_GREENERY_TO_CAVE


cdef inline void copy_turn(State* target, const State* source) noexcept nogil:
    copy_blocks(target, source, <char*>&source.stack[source.turn.depth] - <char*>source)


cdef inline void copy_table(State* target, const State* source) noexcept nogil:
    """Copies all but the deck's cards."""
    cdef int seat
    copy_turn(target, source)
    for seat in range(source.players):
        target.seats[seat] = source.seats[seat]
        copy_forest(&target.forests[seat], &source.forests[seat])


cdef inline void copy_state(State* target, const State* source) noexcept nogil:
    copy_table(target, source)
    target.world_seed = source.world_seed
    memcpy(target.cards, source.cards, sizeof(source.cards))


cdef inline void remember(State* before, const State* state) noexcept nogil:
    """Copies as much as take_back needs. A move changes no seat but the mover's."""
    cdef u32 mover = state.turn.mover
    copy_turn(before, state)
    before.seats[mover] = state.seats[mover]
    if state.turn.step != STEP_PAY and state.turn.step != STEP_SECOND_DRAW:
        copy_forest(&before.forests[mover], &state.forests[mover])


cdef inline void take_back(State* state, const State* before, MoveCode move) noexcept nogil:
    """Undoes one move, unless it drew on demand."""
    cdef u32 mover = before.turn.mover
    copy_turn(state, before)
    state.seats[mover] = before.seats[mover]
    if kind_of(move) >= PLACE:
        copy_forest(&state.forests[mover], &before.forests[mover])
