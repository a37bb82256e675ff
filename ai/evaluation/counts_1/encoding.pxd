# Computes what `numbering.py` names.
#
# Seats are counted from the viewer. Nothing here reads a rival's hand, a face-down card or the deck's cards.

from counts_1_offsets cimport *
from feature_room cimport SUMMARY_ONE
from libc.string cimport memcpy, memset

from forest_shuffle.ai.evaluation.counts_1.gains cimport *
from forest_shuffle.ai.evaluation.sparse_features cimport Features
from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.chance cimport scramble
from forest_shuffle.engine.forest cimport Forest, Host, host_at, is_shrub
from forest_shuffle.engine.knowledge cimport Knowledge, seen_by
from forest_shuffle.engine.rules cimport reveals
from forest_shuffle.engine.scoring cimport *
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

cdef enum:
    ONE = SUMMARY_ONE
    POINT = 64  # a point of gain in a summary
    KEPT_FORESTS = 64  # for each seat

cdef struct Bonuses:  # for counting a hand's colours in four bits each
    u64 colours  # 1 for each that the card shows
    u8 shifts[2]  # by half: where its colour is counted
    u8 costs[2]  # by half; 15 if it has no bonus

cdef struct SeatCache:
    u64 key
    u64 scored_beside  # what else its score rests on: the rivals' majorities and any points counted by hand
    u64 claims  # a hash of its counts for those majorities
    int score
    u8 majorities[2]  # its counts for the set's own
    u8 levels[SEAT_LEVELS]
    Gains gains

# A search meets the same few forests in world after world, so what is read from them is kept by their keys.
cdef struct Encoding:
    Numbering numbering
    const GainRecipe* recipes  # two for each card
    const Bonuses* bonuses  # by card
    u8 pile[MAX_PLAYERS + 1][4]  # by players and expansions
    int contested_count
    u8 contested[128]  # the species whose points depend on rivals' forests, whether or not the set knows them
    int* scores  # by seat
    SeatCache* seats[MAX_PLAYERS]  # the present forests, among those kept
    SeatCache* kept  # KEPT_FORESTS for each seat


cdef inline void read_host(u8* levels, const Numbering* numbering, const Host* host) noexcept nogil:
    cdef const SpeciesLevels* known = &numbering.species[host.species]
    cdef u32 empty = 0, side
    for side in range(4):
        empty |= (host.sides[side] == NOBODY) << side
    if not empty:
        return
    cdef int count = popcount(empty)
    levels[REWARDED_SIDES] += count * known.rewards_attached
    levels[BARE] += count == 4
    if is_shrub(host):
        levels[SHRUB_TOPS] += empty & 1
        return
    levels[LAST_SIDE + lowest_bit(empty)] += count == 1
    levels[HALF_FULL] += count == 2
    levels[BOTH_FLANKS] += empty >> 2 == 3
    levels[known.open_top] += empty & 1
    levels[known.open_flank] += empty >> 2 != 0
    if empty >> 2 == 1 or empty >> 2 == 2:
        side = RIGHT if empty >> RIGHT else LEFT
        known = &numbering.species[host.sides[side ^ 1]]
        levels[OPPOSITE_WANTED + side - LEFT] += known.is_bat
        levels[OPPOSITE_WANTED + side] += known.is_dormouse


cdef inline void read_forest(SeatCache* cache, const Encoding* encoding, const Forest* forest) noexcept nogil:
    cdef const Numbering* numbering = &encoding.numbering
    cdef u8* levels = cache.levels
    cdef const FaceRow* face
    cdef int i
    for i in range(numbering.run_count):
        memcpy(&levels[numbering.runs[i][1]], &forest.counters[numbering.runs[i][0]], numbering.runs[i][2])
    memset(&levels[HELD], 0, SEAT_LEVELS - HELD)
    levels[CAVE_FOURS] = forest.counters[COUNT_CAVE] // 4
    for i in range(4):
        levels[OPEN_SIDES + i] = forest.room_counts[i]
        levels[JOINABLE + i] = forest.room_counts[i + 4] - forest.room_counts[i]
    for i in range(forest.trees):
        read_host(levels, numbering, host_at(forest, i))
    for i in range(2):
        levels[BUTTERFLY_SETS + i] = butterfly_set(forest, i)
        cache.majorities[i] = measured(forest, &SPECIES_ROWS[numbering.majorities[i]])
    for i in range(forest.local_count):
        face = face_of(forest.locals[i])
        levels[numbering.keen_on[face.colour]] += SPECIES_ROWS[face.species].scoring > SCORES_PER_ATTACHED
    levels[UNKNOWN] = 0
    cache.claims = 0
    for i in range(encoding.contested_count):
        cache.claims = scramble(cache.claims + 1 + measured(forest, &SPECIES_ROWS[encoding.contested[i]]))
    start_gains(&cache.gains, forest)


cdef inline void read_forests(Encoding* encoding, const State* state) noexcept nogil:
    cdef const Forest* forest
    cdef SeatCache* cache
    cdef u64 key, beside, claims = 0
    cdef int seat
    for seat in range(state.players):
        forest = &state.forests[seat]
        key = forest.key + forest.counters[COUNT_CAVE] + 1
        cache = encoding.seats[seat] = &encoding.kept[seat * KEPT_FORESTS + key % KEPT_FORESTS]
        if cache.key != key:
            cache.key, cache.scored_beside = key, 0
            read_forest(cache, encoding, forest)
        claims += cache.claims
    for seat in range(state.players):
        cache, beside = encoding.seats[seat], claims + <u16>state.forests[seat].extra
        if cache.scored_beside != beside:
            cache.scored_beside, cache.score = beside, score(state, seat)
        encoding.scores[seat] = cache.score


cdef inline int cards_to_come(const Encoding* encoding, const State* state) noexcept nogil:
    """About how many cards leave the deck before the last winter."""
    cdef int pile = min(state.deck.size, encoding.pile[state.players][state.expansions])
    return state.deck.size - (pile + 1) // (3 if state.deck.winters < WINTERS - 1 else 2)


cdef inline void read_steps(u8* levels, const u8* steps_ahead, const State* state, u64 colours) noexcept nogil:
    """What is left of the viewer's own turn. `colours` are those in their hand."""
    cdef const Turn* turn = &state.turn
    cdef const FaceRow* face = face_of(turn.play)
    cdef int i
    levels[steps_ahead[turn.step]] += 1
    for i in range(turn.depth):
        levels[steps_ahead[state.stack[i]]] += 1
    if turn.step != STEP_PAY:
        levels[TO_DRAW] = turn.owed
        return
    cdef bint in_reach = (turn.bonus != 0) & (face.bonuses != 0) & (colours >> 4 * face.colour & 15 >= turn.owed)
    levels[OWED], levels[BONUS_IN_REACH] = turn.owed, in_reach
    levels[steps_ahead[STEP_REVEAL]] += reveals(turn.play)
    levels[steps_ahead[FIRST_TRIGGER - 1 + turn.triggers]] += turn.triggers != 0
    for i in range(2):
        levels[steps_ahead[face.effect[i]]] += i < face.effects
        levels[steps_ahead[face.bonus[i]]] += i < face.bonuses * in_reach


cdef inline int coming_clearing(const State* state) noexcept nogil:
    """Its size once the open payment is made."""
    return state.clearing_size + (state.turn.step == STEP_PAY) * (state.turn.owed + reveals(state.turn.play))


cdef inline void read_table(u8* levels, const Encoding* encoding, const State* state, int viewer) noexcept nogil:
    cdef const Deck* deck = &state.deck
    cdef const Player* player = &state.seats[viewer]
    cdef int i, seat, most
    memset(levels, 0, TABLE_LEVELS)
    levels[TURNS_LEFT] = cards_to_come(encoding, state) // <int>state.players
    levels[DECK_BY_WINTERS + deck.winters] = deck.size >> (WINTERS - 1 - deck.winters)
    levels[WINTERS_COME] = deck.winters
    levels[RISKY_DRAWS] = deck.unseen_draws * (deck.winters == WINTERS - 1)
    levels[MORE_PLAYERS] = state.players - 2
    levels[BOXES], levels[BOXES + 1] = state.expansions & 1, state.expansions >> 1
    levels[MOVER + state.turn.mover - viewer + state.players * (state.turn.mover < viewer)] = 1
    levels[EXTRA_TURNS] = state.turn.extra_turns
    levels[CLEARING_SIZE] = coming_clearing(state)
    levels[UNNAMED_IN_CLEARING] = state.clearing_size - count_cards(state.clearing)
    levels[UNNAMED_IN_HAND] = player.held - count_cards(player.hand)
    levels[TREES_IN_HAND] = count_cards(both(player.hand, WHOLE_CARDS))
    for i in range(2):
        most = 0
        for seat in range(state.players):
            most = max(most, encoding.seats[seat].majorities[i] * (seat != viewer))
        levels[MAJORITIES + i] = max(encoding.seats[viewer].majorities[i] - most + 4, 0)


cdef inline void keep_best(int* best, int count, int value) noexcept nogil:
    cdef int i
    for i in range(count):
        best[i], value = max(best[i], value), min(best[i], value)


cdef inline u64 summarise_hand(short* out, const Gains* gains, const Bonuses* bonuses,
                               const Player* player) noexcept nogil:
    """Returns the hand's colours."""
    cdef MoveCode[HAND_LIMIT + 4] hand
    cdef int[4] best = [0, 0, 0, 0]
    cdef int[4] by_cost = [0, 0, 0, 0]
    cdef int named = write_cards(hand, 0, player.hand) - hand, total = 0, stuck = 0, affordable = 0
    cdef int i, half, earned, all_earned = 0, bonus_gain = 0
    cdef u64 colours = 0
    cdef const CardGain* gain
    cdef const Bonuses* bonus
    for i in range(named):
        gain = &gains.cards[card_of(hand[i])]
        keep_best(best, 4, gain.best)
        total, stuck = total + gain.best, stuck + gain.blocked
        by_cost[gain.cost] = max(by_cost[gain.cost], <int>gain.best)
        colours += bonuses[card_of(hand[i])].colours
    for i in range(named):
        bonus, earned = &bonuses[card_of(hand[i])], 0
        for half in range(2):
            earned += colours >> bonus.shifts[half] & 15 > bonus.costs[half]
        all_earned += earned
        bonus_gain = max(bonus_gain, gains.cards[card_of(hand[i])].best & -<int>(earned != 0))
    for i in range(4):
        out[BEST_GAINS + i] = POINT * best[i]
        out[GAIN_BY_COST + i] = POINT * by_cost[i]
        affordable = max(affordable, by_cost[i] * (i < player.held))
    out[AFFORDABLE_GAIN] = POINT * affordable
    out[TOTAL_GAIN] = POINT // 2 * min(total, 800)
    out[BONUSES] = ONE // 4 * all_earned
    out[BONUS_GAIN] = POINT * bonus_gain
    out[BLOCKED_GAIN] = POINT // 2 * min(stuck, 800)
    out[HAND_SIZE] = ONE // 5 * player.held
    return colours


cdef inline void summarise_cards(short* out, const Gains** gains, int forests, CardSet cards) noexcept nogil:
    """The best two gains for each of one or two forests."""
    cdef MoveCode[MAX_CARDS + 4] listed
    cdef int[4] best = [0, 0, 0, 0]
    cdef int i, j
    for i in range(write_cards(listed, 0, cards) - listed):
        for j in range(forests):
            keep_best(&best[2 * j], 2, gains[j].cards[card_of(listed[i])].best)
    for i in range(2 * forests):
        out[i] = POINT * best[i]


cdef inline const Gains* gains_for(Encoding* encoding, const State* state, int seat, CardSet cards) noexcept nogil:
    cdef SeatCache* cache = encoding.seats[seat]
    work_out(&cache.gains, cards, encoding.recipes, &state.forests[seat], cache.levels)
    return &cache.gains


cdef inline void summarise_time(short* out, const Encoding* encoding, const State* state, int viewer) noexcept nogil:
    cdef const Deck* deck = &state.deck
    cdef float rounds = <float>cards_to_come(encoding, state) / state.players
    cdef int seat, best_rival = -10000
    for seat in range(state.players):
        if seat != viewer:
            best_rival = max(best_rival, encoding.scores[seat])
    out[ROUNDS_LEFT] = <short>(ONE / 32 * rounds)
    out[LATENESS] = <short>(4 * ONE / (rounds + 3))
    if deck.winters == WINTERS - 1:  # the chance that a card drawn blind was the last winter
        out[LAST_WINTER_RISK] = 4 * ONE * <int>deck.unseen_draws // (deck.size + deck.unseen_draws)
    out[LEAD] = ONE // 128 * max(-400, min(encoding.scores[viewer] - best_rival, 400))


cdef inline void encode(Features* out, Encoding* encoding, const State* state, const Knowledge* knowledge,
                        int viewer) noexcept nogil:
    cdef const Gains* gains[2]  # the viewer's and the next seat's
    cdef int rival = viewer + 1 if viewer + 1 < state.players else 0, offset, seat, i
    cdef bint moving = state.turn.mover == viewer
    cdef bint drawing = moving & (state.turn.step <= STEP_SECOND_DRAW)
    cdef bint stays = drawing | (coming_clearing(state) < CLEARING_LIMIT)
    cdef CardSet clearing = state.clearing if stays else no_cards(), known = knowledge.memories[rival].surely_held
    drawing |= stays & moving & (state.turn.extra_turns > 0)
    read_forests(encoding, state)
    read_table(out.levels, encoding, state, viewer)
    for i in range(KNOWN + 1, KNOWN + MAX_PLAYERS - 1):
        out.sets[i] = no_cards()
    for offset in range(state.players):
        seat = viewer + offset - state.players * (viewer + offset >= state.players)
        copy_blocks(&out.levels[TABLE_LEVELS + offset * SEAT_LEVELS], encoding.seats[seat].levels, SEAT_LEVELS)
        out.levels[TABLE_LEVELS + offset * SEAT_LEVELS + HELD] = state.seats[seat].held
        if offset:
            out.sets[KNOWN + offset - 1] = knowledge.memories[seat].surely_held
    out.sets[IN_HAND] = state.seats[viewer].hand
    out.sets[SEEN] = seen_by(knowledge, viewer)
    out.sets[THEIRS_TO_TAKE if drawing else MINE_TO_TAKE] = no_cards()
    out.sets[MINE_TO_TAKE if drawing else THEIRS_TO_TAKE] = clearing
    gains[0] = gains_for(encoding, state, viewer, either(clearing, state.seats[viewer].hand))
    gains[1] = gains_for(encoding, state, rival, either(clearing, known))
    memset(out.summaries, 0, sizeof(out.summaries))
    cdef u64 colours = summarise_hand(out.summaries, gains[0], encoding.bonuses, &state.seats[viewer])
    if moving:
        read_steps(out.levels, encoding.numbering.steps_ahead, state, colours)
    summarise_cards(&out.summaries[MY_CLEARING if drawing else THEIR_CLEARING], gains, 2, clearing)
    summarise_cards(&out.summaries[RIVALS_KNOWN], &gains[1], 1, known)
    summarise_time(out.summaries, encoding, state, viewer)
    out.summaries[MOVING] = ONE * moving
    out.summaries[DRAWING] = ONE * drawing
    out.summaries[RIVALS_HAND_SIZE] = ONE // 5 * state.seats[rival].held
    out.summaries[CARDS_OWED] = ONE // 2 * out.levels[OWED]
    out.levels_in_use = TABLE_LEVELS + state.players * SEAT_LEVELS
