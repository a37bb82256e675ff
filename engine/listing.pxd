# The legal moves: listed, counted, or one picked at random.

from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.chance cimport Generator, quick_bits, scale
from forest_shuffle.engine.forest cimport Forest
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

cdef struct Reach:  # the cards and trees that a listing considers
    const CardSet* hand
    const CardSet* clearing
    const u64* trees  # a word for each grove, or NULL for all

cdef struct Plays:  # the plays of one offer, counted without listing them
    CardSet halves[2]
    int faces[8]  # by room: playable faces in the hand
    int before[9]  # by room: placements in the rooms before it
    int plants


cdef inline const Offer* paid_offer(const Player* player) noexcept nogil:
    return &OFFERS[min(<int>player.held, <int>FULL_OFFER)]


cdef inline MoveCode* write_places(
    MoveCode* out, const Forest* forest, const Reach* reach, MoveCode place, u32 span
) noexcept nogil:
    """One of PLACES on each tree below `span` that has room."""
    cdef u32 room = tree_of(place), grove
    cdef u64 word
    for grove in range((span + 63) // 64):
        word = forest.groves[grove].rooms[room]
        word &= reach.trees[grove] if reach.trees else word
        out = write_bits(out, place - room + 64 * grove, word, min((span + 7) // 8 - 8 * grove, 8), BITS_OF_BYTE)
    return out


cdef inline MoveCode* write_plays_over(
    MoveCode* out, const State* state, const Reach* reach, const Offer* offer, bint saplings, u32 span
) noexcept nogil:
    cdef const Forest* forest = &state.forests[state.turn.mover]
    cdef MoveCode[HAND_LIMIT + 4] hand
    cdef MoveCode[2 * HAND_LIMIT + 1] faces
    cdef Py_ssize_t count = write_set(hand, card_move(SAPLING, 0), reach.hand.words) - hand, found = 0, i
    cdef size_t card, playable
    for i in range(count):  # everything is written, and kept only if it is allowed, which beats a branch
        card = card_of(hand[i])
        playable = offer.playable[card]
        out[0] = hand[i] + card_move(PLANT, 0) - card_move(SAPLING, 0)
        out += playable & 1
        out[0] = hand[i]
        out += saplings
        faces[found] = PLACES[card][0]
        found += playable >> 1 & 1
        faces[found] = PLACES[card][1]
        found += playable >> 2
    for i in range(found):
        out = write_places(out, forest, reach, faces[i], span)
    return out


cdef inline MoveCode* write_plays(
    MoveCode* out, const State* state, const Reach* reach, const Offer* offer, bint saplings
) noexcept nogil:
    return write_plays_over(out, state, reach, offer, saplings, state.forests[state.turn.mover].trees)


cdef inline MoveCode* write_turn_plays(MoveCode* out, const State* state, const Reach* reach) noexcept nogil:
    """With the usual sizes of forest as constants, the loops over trees unroll and have no end to guess."""
    cdef const Offer* offer = paid_offer(&state.seats[state.turn.mover])
    cdef u32 trees = state.forests[state.turn.mover].trees
    if trees <= 16:
        return write_plays_over(out, state, reach, offer, True, 16)
    if trees <= 32:
        return write_plays_over(out, state, reach, offer, True, 32)
    return write_plays_over(out, state, reach, offer, True, trees)


cdef inline MoveCode* write_one(MoveCode* out, u32 kind) noexcept nogil:
    out[0] = card_move(kind, 0)
    return out + 1


cdef inline MoveCode* write_effect_moves(MoveCode* out, const State* state, const Reach* reach) noexcept nogil:
    cdef const StepRow* step = &STEP_ROWS[state.turn.step]
    cdef const Player* player = &state.seats[state.turn.mover]
    cdef CardSet wanted
    if step.kind == STEP_MULLIGAN:
        out = write_one(out, KEEP)
        return out if any_card(both(player.hand, TREE_CARDS)) else write_one(out, MULLIGAN)
    if step.kind == STEP_FREE or step.kind == STEP_FREE_GROUP:
        if any_card(both(reach.hand[0], either(OFFERS[step.offer].halves[0], OFFERS[step.offer].halves[1]))):
            out = write_plays(out, state, reach, &OFFERS[step.offer], False)
    elif step.kind == STEP_PAID_GROUP:
        out = write_plays(out, state, reach, paid_offer(player), True)
    elif step.kind == STEP_SAPLING_GROUP or step.kind == STEP_HAND_TO_CAVE:
        out = write_set(out, card_move(SAPLING if step.kind == STEP_SAPLING_GROUP else CAVE, 0), reach.hand.words)
    elif step.kind == STEP_PICK_TO_CAVE:
        out = write_set(out, card_move(CAVE, 0), reach.clearing.words)
    elif player.held < HAND_LIMIT:
        wanted = reach.clearing[0] if step.kind == STEP_PICK_TO_HAND else both(reach.clearing[0], step.cards)
        out = write_cards(out, card_move(TAKE, 0), wanted)
    return write_one(out, DONE)


cdef inline int list_within(const State* state, const Reach* reach, MoveCode* moves) noexcept nogil:
    cdef const Player* player = &state.seats[state.turn.mover]
    cdef u32 step = state.turn.step
    cdef MoveCode* out = moves
    if step <= STEP_SECOND_DRAW:
        out = write_set(write_one(out, DRAW), card_move(TAKE, 0), reach.clearing.words)
        if player.held == HAND_LIMIT:
            out = moves
        if step == STEP_TURN:
            out = write_turn_plays(out, state, reach)
    elif step == STEP_PAY:
        out = write_set(out, card_move(PAY, 0), reach.hand.words)
    elif at_option(state):
        out = write_one(write_one(out, USE), SKIP)
    elif step != STEP_OVER:
        out = write_effect_moves(out, state, reach)
    return out - moves


cdef inline int list_moves(const State* state, MoveCode* moves) noexcept nogil:
    """Writes every legal move to a buffer of MAX_MOVES, and returns how many there are."""
    cdef Reach reach = Reach(&state.seats[state.turn.mover].hand, &state.clearing, NULL)
    return list_within(state, &reach, moves)


cdef inline void count_room(Plays* plays, const Forest* forest, int room) noexcept nogil:
    # With the room a constant, the compiler drops the words that hold none of its cards.
    plays.faces[room] = count_cards(both(plays.halves[room & 1], ROOM_CARDS[room]))
    plays.before[room + 1] = plays.before[room] + plays.faces[room] * forest.room_counts[room]


cdef inline int count_turn(const State* state, Plays* plays) noexcept nogil:
    """The plays at the start of a turn, saplings aside."""
    cdef const Player* player = &state.seats[state.turn.mover]
    cdef const Offer* offer = paid_offer(player)
    cdef int room
    plays.halves[0] = both(player.hand, offer.halves[0])
    plays.halves[1] = both(player.hand, offer.halves[1])
    plays.plants = count_cards(both(plays.halves[0], WHOLE_CARDS))
    plays.before[0] = 0
    for room in range(8):
        count_room(plays, &state.forests[state.turn.mover], room)
    return plays.before[8] + plays.plants


cdef inline int count_draws(const State* state) noexcept nogil:
    return (1 + state.clearing_size) * (state.seats[state.turn.mover].held < HAND_LIMIT)


cdef inline int count_moves(const State* state, MoveCode* scratch) noexcept nogil:
    """What list_moves would return, in a state with no unnamed card. Only the rare steps are listed."""
    cdef Plays plays
    cdef u32 step = state.turn.step
    if step == STEP_TURN:
        return count_turn(state, &plays) + state.seats[state.turn.mover].held + count_draws(state)
    if step <= STEP_PAY:
        return state.seats[state.turn.mover].held if step == STEP_PAY else count_draws(state)
    return 2 if at_option(state) else list_moves(state, scratch)


cdef inline MoveCode nth_draw(const State* state, int n) noexcept nogil:
    cdef CardSet sources = state.clearing
    sources.words[0] |= 1  # card 0 stands for the deck
    return card_move(DRAW + (n != 0), nth_card(sources, n))


cdef inline MoveCode random_place(const Forest* forest, const Plays* plays, int n, u32 bits) noexcept nogil:
    """`n` picks the room, and `bits` a face and a tree within it."""
    cdef int room = 0, grove = 0, i
    for i in range(1, 8):
        room += n >= plays.before[i]
    cdef u32 card = nth_card(both(plays.halves[room & 1], ROOM_CARDS[room]), scale(bits, plays.faces[room]))
    n = scale(bits * plays.faces[room], forest.room_counts[room])
    while n >= popcount(forest.groves[grove].rooms[room]):
        n -= popcount(forest.groves[grove].rooms[room])
        grove += 1
    return move_code(PLACE, card, room & 3, 64 * grove + nth_bit(forest.groves[grove].rooms[room], n))


cdef inline MoveCode random_turn(const State* state, u32 bits, Generator* generator) noexcept nogil:
    cdef const Player* player = &state.seats[state.turn.mover]
    cdef Plays plays
    cdef int count = count_turn(state, &plays)
    cdef int n = scale(bits, count + player.held + count_draws(state))
    if n < plays.before[8]:
        return random_place(&state.forests[state.turn.mover], &plays, n, quick_bits(generator))
    if n >= count + player.held:
        return nth_draw(state, n - count - player.held)
    if n >= count:
        return card_move(SAPLING, nth_card(player.hand, n - count))
    return card_move(PLANT, nth_card(both(plays.halves[0], WHOLE_CARDS), n - plays.before[8]))


cdef inline MoveCode random_move(const State* state, Generator* generator, MoveCode* scratch) noexcept nogil:
    """A uniform pick among the legal moves, in a state with no unnamed card. Only the rare steps are listed."""
    cdef const Player* player = &state.seats[state.turn.mover]
    cdef u32 bits = quick_bits(generator)
    cdef u32 step = state.turn.step
    if step == STEP_TURN:
        return random_turn(state, bits, generator)
    if step == STEP_PAY:
        return card_move(PAY, nth_card(player.hand, scale(bits, player.held)))
    if step == STEP_SECOND_DRAW:
        return nth_draw(state, scale(bits, 1 + state.clearing_size))
    if at_option(state):
        return card_move(USE + (bits >> 31), 0)
    return scratch[scale(bits, list_moves(state, scratch))]
