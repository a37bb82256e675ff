# Writes an observation. Of a full state it reads only what the viewer knows.

cdef enum:
    SAPLING_NUMBER = 93

# The engine's codes may change from release to release. These tables turn them into the layout's.
cdef int[256] STEP_INDEX, SUBJECT_INDEX
cdef int TOP_SCORE = layout.TOP_SCORE
cdef const Setup* SETUP_AT[MAX_PLAYERS + 1][4]
cdef short[256][8] FLAGS_OF_BYTE


cdef int fill_observation_tables() except -1:
    if sizeof(Observation) != layout.SIZE * sizeof(short):
        raise ImportError("the compiled observation does not match its layout; build the package again")
    for code, step in enumerate(STEPS):
        STEP_INDEX[code] = layout.STEPS.index(step.kind)
        SUBJECT_INDEX[code] = layout.SUBJECTS.index(step.subject) if step.subject else -1
    for players in range(2, MAX_PLAYERS + 1):
        for boxes in range(4):
            SETUP_AT[players][boxes] = setup_for(players, [it for bit, it in enumerate(EXPANSIONS) if boxes >> bit & 1])
    for byte in range(256):
        FLAGS_OF_BYTE[byte] = [byte >> bit & 1 for bit in range(8)]
    return 0


fill_observation_tables()


cdef inline void mark(short* plane, CardSet cards, short value) noexcept nogil:
    while any_card(cards):
        plane[pop_card(&cards) - 1] = value


cdef inline void mark_many(short* plane, CardSet cards) noexcept nogil:
    """Eight cards at a time, from card 1. The last eight overlap those before."""
    cdef int i
    for i in range(3):
        cards.words[i] = cards.words[i] >> 1 | cards.words[i + 1] << 63
    cards.words[3] >>= 1
    for i in range(CODED_CARDS // 8):
        memcpy(&plane[8 * i], FLAGS_OF_BYTE[cards.words[i >> 3] >> 8 * (i & 7) & 255], 8 * sizeof(short))
    memcpy(&plane[CODED_CARDS - 8], FLAGS_OF_BYTE[cards.words[3] >> (CODED_CARDS - 8) % 64 & 255], 8 * sizeof(short))


cdef void write_turn(Observation* out, const State* state, int face) noexcept nogil:
    cdef const Turn* turn = &state.turn
    cdef int i
    out.step[STEP_INDEX[turn.step]] = 1
    if SUBJECT_INDEX[turn.step] >= 0:
        out.step_subject[SUBJECT_INDEX[turn.step]] = 1
    out.step_count, out.extra_turns = STEP_ROWS[turn.step].count, turn.extra_turns
    for i in range(turn.depth):
        out.waiting_steps[STEP_INDEX[state.stack[i]]] += 1
    if face >= 0:
        out.placing = out.playing[face] = 1
    elif turn.step == STEP_PAY:
        out.playing[face_index(card_of(turn.play), side_of(turn.play))] = 1
        out.owed, out.triggers = turn.owed, turn.triggers
        out.bonus = turn.bonus != 0 and face_of(turn.play).bonuses != 0
    elif step_kind(state) == STEP_HAND_TO_CAVE:
        out.to_draw = turn.owed


cdef void write_middle(Observation* out, const State* state, const Knowledge* knowledge, int viewer) noexcept nogil:
    """The deck, the clearing, and the cards that lie in no forest."""
    cdef const Setup* setup = SETUP_AT[state.players][state.expansions]
    cdef const Memory* memory = &knowledge.memories[viewer]
    out.expansions[0], out.expansions[1] = state.expansions & 1, state.expansions >> 1 & 1
    out.deck_size, out.winters, out.clearing_size = state.deck.size, state.deck.winters, state.clearing_size
    if not state.deck.winters:
        out.until_winter = max(<int>state.deck.size - 1 - <int>setup.pile, 0)
    mark_many(out.hand, state.seats[viewer].hand)
    mark_many(out.clearing, state.clearing)
    mark_many(out.gone, either(knowledge.gone, either(memory.caved, memory.mulliganed)))
    mark_many(out.unseen, without(setup.cards, seen_by(knowledge, viewer)))


cdef void write_seat(Observation* out, const State* state, const Knowledge* knowledge, int seat,
                     int place) noexcept nogil:
    cdef const Forest* forest = &state.forests[seat]
    out.seated[place] = 1
    out.to_move[place] = not is_over(state) and state.turn.mover == seat
    out.hand_sizes[place], out.caves[place] = state.seats[seat].held, forest.counters[COUNT_CAVE]
    out.forest_sizes[place] = forest.trees
    mark(out.known[place], knowledge.memories[seat].taken, 1)
    mark(out.known[place], knowledge.memories[seat].surely_held, 2)


cdef void write_hosts(Observation* out, const Forest* forest, int place) noexcept nogil:
    cdef short* faces = out.faces[place]
    cdef short* numbers = out.tree_numbers
    cdef int tree, card
    for tree in range(forest.trees):  # a sapling adds nothing to the number before the array, and needs no branch
        card = host_at(forest, tree).card
        faces[card - 1] |= card != 0
        numbers[card - 1] |= (tree + 1) * (card != 0)


cdef void write_dwellers(Observation* out, const State* state, const Knowledge* knowledge, int viewer) noexcept nogil:
    """The sets of cards are narrowed first, since a branch that cannot be foreseen costs more than a write."""
    cdef CardSet cards = without(knowledge.shown, either(either(knowledge.gone, state.clearing), WHOLE_CARDS))
    cdef Spot spot
    cdef short* sides = out.own_trees[0]
    cdef int card, place, is_own
    while any_card(cards):
        card = pop_card(&cards)
        spot = knowledge.spots[card]
        if (spot.seat != NOBODY) & (spot.side != NOBODY):
            place = spot.seat - viewer + state.players * (spot.seat < viewer)
            out.faces[place][face_index(card, spot.side)] = 1
            out.tree_numbers[card - 1] = spot.tree + 1
            # The host's own note of the side depends on history.
            is_own = (place == 0) & (spot.tree < CODED_CARDS)
            sides[is_own * (6 * spot.tree + 1 + spot.side)] = FACES[card][spot.side & 1].species + 1
    sides[0] = 0


cdef void write_own_saplings(Observation* out, const State* state, const Knowledge* knowledge,
                             int viewer) noexcept nogil:
    cdef const Memory* memory = &knowledge.memories[viewer]
    cdef int card
    cdef CardSet cards = without(either(without(memory.drawn, knowledge.shown), memory.taken), state.seats[viewer].hand)
    while any_card(cards):
        card = pop_card(&cards)
        out.gone[card - 1] |= (knowledge.spots[card].seat == viewer) & (knowledge.spots[card].side == NOBODY)


cdef void write_own_trees(Observation* out, const Forest* forest) noexcept nogil:
    cdef const Host* host
    cdef int tree
    for tree in range(min(<int>forest.trees, <int>CODED_CARDS)):
        host = host_at(forest, tree)
        out.own_trees[tree][0] = SAPLING_NUMBER + (host.card != 0) * (host.species + 1 - SAPLING_NUMBER)
        out.own_trees[tree][5] = host.load


cdef void write_observation(Observation* out, const State* state, const Knowledge* knowledge, int viewer, int face,
                            int kept) noexcept nogil:
    """`face` is the index of one that still needs its tree, or -1. `kept` says what `out` already holds."""
    cdef short[CODED_SEATS] scores
    cdef int place
    memcpy(scores, out.scores, sizeof(scores))
    if kept == NOTHING_KEPT:
        memset(out, 0, sizeof(Observation))
    else:
        memset(out, 0, <char*>out.hand - <char*>out)
        memset(out.playing, 0, sizeof(out.playing))
        memset(out.known, 0, state.players * sizeof(out.known[0]))
    if not is_over(state):
        write_turn(out, state, face)
    write_middle(out, state, knowledge, viewer)
    write_own_saplings(out, state, knowledge, viewer)
    for place in range(state.players):
        write_seat(out, state, knowledge, (viewer + place) % state.players, place)
    if kept == SAME_FORESTS:
        memcpy(out.scores, scores, sizeof(scores))
        return
    for place in range(state.players):
        out.scores[place] = min(score(state, (viewer + place) % state.players), TOP_SCORE)
        write_hosts(out, &state.forests[(viewer + place) % state.players], place)
    write_dwellers(out, state, knowledge, viewer)
    write_own_trees(out, &state.forests[viewer])
