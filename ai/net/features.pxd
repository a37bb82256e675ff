# What the network sees: feature set "counts-1". Weights depend on every detail here, so a change needs a new name.
#
# Seats are counted from the viewer. Nothing here reads a rival's hand, a face-down card or the deck's cards.

from libc.string cimport memcpy, memset

from forest_shuffle.ai.net.gains cimport *
from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.forest cimport Forest, Host, host_at, is_shrub
from forest_shuffle.engine.knowledge cimport Knowledge, seen_by
from forest_shuffle.engine.rules cimport reveals
from forest_shuffle.engine.scoring cimport *
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

cdef enum:  # sets of cards: each card in each set has a row of weights
    IN_HAND
    MINE_TO_TAKE  # the clearing, when the viewer draws next
    THEIRS_TO_TAKE
    SEEN
    KNOWN  # one for each rival
    SETS = 8

cdef enum:  # levels about the table: a level of n switches on its first n rows
    TURNS_LEFT = 0
    DECK_BY_WINTERS = 1  # the deck's size, in one of three places
    WINTERS_COME = 4
    RISKY_DRAWS = 5
    MORE_PLAYERS = 6
    BOXES = 7  # two
    MOVER = 9  # one of five
    EXTRA_TURNS = 14
    CLEARING_SIZE = 15
    UNNAMED_IN_CLEARING = 16
    UNNAMED_IN_HAND = 17
    OWED = 18
    TO_DRAW = 19
    BONUS_IN_REACH = 20
    TREES_IN_HAND = 21
    MAJORITIES = 22  # two
    STEPS_AHEAD = 32  # one for each step code
    TABLE_LEVELS = 96

cdef enum:  # levels about one seat, after its forest's counters
    HELD = 160
    CAVE_FOURS = 161
    OPEN_SIDES = 162  # four
    JOINABLE = 166  # four
    LAST_SIDE = 170  # four: hosts with only that side empty
    HALF_FULL = 174
    BARE = 175
    BOTH_FLANKS = 176
    REWARDED_SIDES = 177  # empty sides of trees that score for each card attached
    SHRUB_TOPS = 178
    OPPOSITE_WANTED = 179  # four: a bat, then a dormouse, that faces an empty left, then right side
    BUTTERFLY_SETS = 183  # two
    KEEN_ON = 185  # ten: cards that score for their own colour
    OPEN_TOP_OF = 195  # eight: by species of host, where that matters
    OPEN_FLANK_OF = 203  # eight
    SEAT_LEVELS = 224

cdef enum:
    LEVELS = 1216  # the table's and five seats'
    SUMMARIES = 32  # numbers that skip the first layer
    ONE = 2048  # 1.0 in a summary
    POINT = 64  # a point of gain in a summary
    KEPT_FORESTS = 64  # for each seat

cdef struct Features:
    CardSet sets[SETS]
    u8 levels[LEVELS]
    short summaries[SUMMARIES]

cdef struct SeatCache:
    u64 key
    u64 scored_beside  # what else its score rests on: the rivals' majorities and any points counted by hand
    int score
    u8 levels[SEAT_LEVELS]
    Gains gains

# A search meets the same few forests in world after world, so what is read from them is kept by their keys.
cdef struct Encoder:
    u8 caps[LEVELS]
    u8 pile[MAX_PLAYERS + 1][4]  # by players and expansions
    u8 majorities[2]  # the species that score if no forest has more
    int scores[MAX_PLAYERS]
    SeatCache* seats[MAX_PLAYERS]  # the present forests, among those kept
    SeatCache kept[MAX_PLAYERS][KEPT_FORESTS]


cdef inline int levels_in_use(const Features* features) noexcept nogil:
    """The rest are 0."""
    return TABLE_LEVELS + (2 + features.levels[MORE_PLAYERS]) * SEAT_LEVELS


cdef inline void read_host(u8* levels, const Host* host) noexcept nogil:
    cdef u32 empty = 0, cares = SPECIES_ROWS[host.species].host_sides, side, neighbour
    for side in range(4):
        empty |= (host.sides[side] == NOBODY) << side
    if not empty:
        return
    cdef int count = popcount(empty)
    levels[REWARDED_SIDES] += count * (cares >> 4)
    levels[BARE] += count == 4
    if is_shrub(host):
        levels[SHRUB_TOPS] += empty & 1
        return
    levels[LAST_SIDE + lowest_bit(empty)] += count == 1
    levels[HALF_FULL] += count == 2
    levels[BOTH_FLANKS] += empty >> 2 == 3
    levels[OPEN_TOP_OF + (host.species & 7)] += empty & cares & 1
    levels[OPEN_FLANK_OF + (host.species & 7)] += (empty & cares) >> 2 != 0
    if empty >> 2 == 1 or empty >> 2 == 2:
        side = RIGHT if empty >> RIGHT else LEFT
        neighbour = SPECIES_ROWS[host.sides[side ^ 1]].neighbour
        levels[OPPOSITE_WANTED + side - LEFT] += neighbour == SOUGHT_OPPOSITE
        levels[OPPOSITE_WANTED + side] += neighbour == SEEKS_OPPOSITE


cdef inline void read_forest(SeatCache* cache, const Forest* forest) noexcept nogil:
    cdef u8* levels = cache.levels
    cdef const FaceRow* face
    cdef int i
    memcpy(levels, forest.counters, HELD)
    memset(&levels[HELD], 0, SEAT_LEVELS - HELD)
    levels[CAVE_FOURS] = forest.counters[COUNT_CAVE] // 4
    for i in range(4):
        levels[OPEN_SIDES + i] = forest.room_counts[i]
        levels[JOINABLE + i] = forest.room_counts[i + 4] - forest.room_counts[i]
    for i in range(forest.trees):
        read_host(levels, host_at(forest, i))
    for i in range(2):
        levels[BUTTERFLY_SETS + i] = butterfly_set(forest, i)
    for i in range(forest.local_count):
        face = face_of(forest.locals[i])
        levels[KEEN_ON + face.colour] += SPECIES_ROWS[face.species].scoring > SCORES_PER_ATTACHED
    cdef Openings openings = Openings(
        &levels[OPEN_TOP_OF], &levels[OPPOSITE_WANTED], &levels[KEEN_ON], levels[SHRUB_TOPS], levels[BARE]
    )
    start_gains(&cache.gains, forest, &openings)


cdef inline void read_forests(Encoder* encoder, const State* state) noexcept nogil:
    cdef const Forest* forest
    cdef SeatCache* cache
    cdef u64 key, beside
    cdef int seat, i
    for seat in range(state.players):
        forest = &state.forests[seat]
        key = forest.key + forest.counters[COUNT_CAVE] + 1
        cache = encoder.seats[seat] = &encoder.kept[seat][key % KEPT_FORESTS]
        if cache.key != key:
            cache.key, cache.scored_beside = key, 0
            read_forest(cache, forest)
        beside = 1 << 16 | <u16>forest.extra
        for i in range(2):
            beside = beside << 16 | most_among_rivals(state, seat, &SPECIES_ROWS[encoder.majorities[i]])
        if cache.scored_beside != beside:
            cache.scored_beside, cache.score = beside, score(state, seat)
        encoder.scores[seat] = cache.score


cdef inline int cards_to_come(const Encoder* encoder, const State* state) noexcept nogil:
    """About how many cards leave the deck before the last winter."""
    cdef int pile = min(state.deck.size, encoder.pile[state.players][state.expansions])
    return state.deck.size - (pile + 1) // (3 if state.deck.winters < WINTERS - 1 else 2)


cdef inline int showing(const MoveCode* cards, int count, u32 colour) noexcept nogil:
    cdef int i, found = 0
    for i in range(count):
        found += COLOURS_SHOWN[card_of(cards[i])] >> colour & 1
    return found


cdef inline void read_steps(u8* levels, const State* state, const MoveCode* hand, int named) noexcept nogil:
    """What is left of the viewer's own turn."""
    cdef const Turn* turn = &state.turn
    cdef const FaceRow* face = face_of(turn.play)
    cdef int i
    levels[STEPS_AHEAD + turn.step] += 1
    for i in range(turn.depth):
        levels[STEPS_AHEAD + state.stack[i]] += 1
    if turn.step != STEP_PAY:
        levels[TO_DRAW] = turn.owed
        return
    levels[OWED] = turn.owed
    levels[BONUS_IN_REACH] = turn.bonus and face.bonuses and showing(hand, named, face.colour) >= turn.owed
    levels[STEPS_AHEAD + STEP_REVEAL] += reveals(turn.play)
    levels[STEPS_AHEAD + FIRST_TRIGGER - 1 + turn.triggers] += turn.triggers != 0
    for i in range(face.effects):
        levels[STEPS_AHEAD + face.effect[i]] += 1
    for i in range(face.bonuses * levels[BONUS_IN_REACH]):
        levels[STEPS_AHEAD + face.bonus[i]] += 1


cdef inline void read_table(u8* levels, const Encoder* encoder, const State* state, int viewer) noexcept nogil:
    cdef const Deck* deck = &state.deck
    cdef const Player* player = &state.seats[viewer]
    cdef const SpeciesRow* species
    cdef int i, margin
    memset(levels, 0, TABLE_LEVELS)
    levels[TURNS_LEFT] = cards_to_come(encoder, state) // <int>state.players
    levels[DECK_BY_WINTERS + deck.winters] = deck.size >> (WINTERS - 1 - deck.winters)
    levels[WINTERS_COME] = deck.winters
    levels[RISKY_DRAWS] = deck.unseen_draws * (deck.winters == WINTERS - 1)
    levels[MORE_PLAYERS] = state.players - 2
    levels[BOXES], levels[BOXES + 1] = state.expansions & 1, state.expansions >> 1
    levels[MOVER + state.turn.mover - viewer + state.players * (state.turn.mover < viewer)] = 1
    levels[EXTRA_TURNS] = state.turn.extra_turns
    levels[CLEARING_SIZE] = state.clearing_size
    if state.turn.step == STEP_PAY:
        levels[CLEARING_SIZE] += state.turn.owed + reveals(state.turn.play)
    levels[UNNAMED_IN_CLEARING] = state.clearing_size - count_cards(state.clearing)
    levels[UNNAMED_IN_HAND] = player.held - count_cards(player.hand)
    levels[TREES_IN_HAND] = count_cards(both(player.hand, WHOLE_CARDS))
    for i in range(2):
        species = &SPECIES_ROWS[encoder.majorities[i]]
        margin = measured(&state.forests[viewer], species) - most_among_rivals(state, viewer, species)
        levels[MAJORITIES + i] = max(margin + 4, 0)


cdef inline void summarise_hand(short* out, Gains* gains, const State* state, int viewer, const MoveCode* hand,
                                int named) noexcept nogil:
    cdef const Forest* forest = &state.forests[viewer]
    cdef int[4] best = [0, 0, 0, 0]
    cdef int[4] by_cost = [0, 0, 0, 0]
    cdef int i, half, gain, held = state.seats[viewer].held, total = 0, bonuses = 0, bonus_gain = 0, stuck = 0
    cdef u32 card
    cdef const FaceRow* face
    for i in range(named):
        card = card_of(hand[i])
        gain = card_gain(gains, forest, card)
        keep_best(best, 4, gain)
        total += gain
        stuck += gains.blocked[card]
        face = &FACES[card][gains.best_half[card]]
        by_cost[face.cost] = max(by_cost[face.cost], gain)
        for half in range(2):
            face = &FACES[card][half]
            if face.bonuses and showing(hand, named, face.colour) > face.cost:
                bonuses += 1
                bonus_gain = max(bonus_gain, gain)
    for i in range(4):
        out[i] = POINT * best[i]
        out[4 + i] = POINT * by_cost[i]
        out[8] = max(<int>out[8], POINT * by_cost[i] * (i < held))
    out[9] = POINT // 2 * min(total, 800)
    out[10] = ONE // 4 * bonuses
    out[11] = POINT * bonus_gain
    out[12] = POINT // 2 * min(stuck, 800)
    out[13] = ONE // 5 * held


cdef inline void summarise_cards(short* out, Gains* gains, const Forest* forest, const MoveCode* cards,
                                 int count) noexcept nogil:
    cdef int[2] best = [0, 0]
    cdef int i
    for i in range(count):
        keep_best(best, 2, card_gain(gains, forest, card_of(cards[i])))
    out[0], out[1] = POINT * best[0], POINT * best[1]


cdef inline void summarise_time(short* out, const Encoder* encoder, const State* state, int viewer) noexcept nogil:
    cdef const Deck* deck = &state.deck
    cdef float rounds = <float>cards_to_come(encoder, state) / state.players
    cdef int seat, best_rival = -10000
    for seat in range(state.players):
        if seat != viewer:
            best_rival = max(best_rival, encoder.scores[seat])
    out[0] = <short>(ONE / 32 * rounds)
    out[1] = <short>(4 * ONE / (rounds + 3))
    if deck.winters == WINTERS - 1:  # the chance that a card drawn blind was the last winter
        out[2] = 4 * ONE * <int>deck.unseen_draws // (deck.size + deck.unseen_draws)
    out[3] = ONE // 128 * max(-400, min(encoder.scores[viewer] - best_rival, 400))


cdef inline void encode(Features* out, Encoder* encoder, const State* state, const Knowledge* knowledge,
                        int viewer) noexcept nogil:
    """The game must not be over, and `out` must be blank or hold features. It leaves the scores in the encoder."""
    cdef MoveCode[HAND_LIMIT + 4] hand
    cdef MoveCode[MAX_CARDS + 4] cards
    cdef int named = write_cards(hand, 0, state.seats[viewer].hand) - hand, offset, seat, count, i
    cdef int rival = viewer + 1 if viewer + 1 < state.players else 0
    cdef bint moving = state.turn.mover == viewer
    cdef bint drawing = moving and state.turn.step <= STEP_SECOND_DRAW
    cdef int used_before = levels_in_use(out)
    read_forests(encoder, state)
    read_table(out.levels, encoder, state, viewer)
    if moving:
        read_steps(out.levels, state, hand, named)
    for i in range(KNOWN + state.players - 1, SETS):
        out.sets[i] = no_cards()
    out.sets[MINE_TO_TAKE] = out.sets[THEIRS_TO_TAKE] = no_cards()
    memset(out.summaries, 0, sizeof(out.summaries))
    for offset in range(state.players):
        seat = viewer + offset - state.players * (viewer + offset >= state.players)
        memcpy(&out.levels[TABLE_LEVELS + offset * SEAT_LEVELS], encoder.seats[seat].levels, SEAT_LEVELS)
        out.levels[TABLE_LEVELS + offset * SEAT_LEVELS + HELD] = state.seats[seat].held
        if offset:
            out.sets[KNOWN + offset - 1] = knowledge.memories[seat].surely_held
    out.sets[IN_HAND] = state.seats[viewer].hand
    out.sets[SEEN] = seen_by(knowledge, viewer)
    summarise_hand(out.summaries, &encoder.seats[viewer].gains, state, viewer, hand, named)
    if drawing or out.levels[CLEARING_SIZE] < CLEARING_LIMIT:
        drawing |= moving and state.turn.extra_turns > 0
        out.sets[MINE_TO_TAKE if drawing else THEIRS_TO_TAKE] = state.clearing
        count = write_cards(cards, 0, state.clearing) - cards
        i = 14 + 4 * drawing
        summarise_cards(&out.summaries[i], &encoder.seats[viewer].gains, &state.forests[viewer], cards, count)
        summarise_cards(&out.summaries[i + 2], &encoder.seats[rival].gains, &state.forests[rival], cards, count)
    count = write_cards(cards, 0, out.sets[KNOWN]) - cards
    summarise_cards(&out.summaries[22], &encoder.seats[rival].gains, &state.forests[rival], cards, count)
    summarise_time(&out.summaries[24], encoder, state, viewer)
    out.summaries[28] = ONE * moving
    out.summaries[29] = ONE * drawing
    out.summaries[30] = ONE // 5 * state.seats[rival].held
    out.summaries[31] = ONE // 2 * out.levels[OWED]
    count = levels_in_use(out)
    for i in range(count):
        out.levels[i] = min(out.levels[i], encoder.caps[i])
    if used_before > count:
        memset(&out.levels[count], 0, used_before - count)
