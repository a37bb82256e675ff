# About what a card would add to a forest's score if it were played now. It is a hint to the network, not a rule.

from counts_1_offsets cimport BARE, JOINABLE, OPPOSITE_WANTED, SHRUB_TOPS, UNKNOWN
from libc.string cimport memset

from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.forest cimport Forest
from forest_shuffle.engine.scoring cimport butterfly_set, measured, points_for
from forest_shuffle.engine.vocabulary cimport *

cdef enum:
    COLOUR_GAIN = 3  # to a Roe Deer or Chamois, from a card of its colour
    DORMOUSE_GAIN = 15  # from a bat opposite
    LARGEST_GAIN = 120
    MOST_RAISED = 8
    LADDER_TOP = 16

cdef struct SpeciesLevels:  # what the set knows of a species
    u8 open_top, open_flank  # the levels that count such hosts with that side empty, or UNKNOWN
    u8 rewards_attached, is_bat, is_dormouse

cdef struct Numbering:  # from the engine's codes, which may change, to the set's levels, which never do
    SpeciesLevels species[256]
    u8 keen_on[256]  # by colour
    u8 steps_ahead[256]  # by step
    u8 majorities[2]  # species
    int run_count
    u8 runs[256][3]  # of counters that lie side by side in both: the engine's first, the first level, and how many

# How a face's gain is worked out, as data, so that one path without branches serves every kind of card.
# Its own points are slope * n + ladder[n], where n is the sum of two counters, a level and `more`.
cdef struct GainRecipe:
    u8 raised[2][MOST_RAISED]  # the counters that other cards score by and that it raises; if its species is new, too
    u8 more[2]  # likewise
    u8 counters[2]
    u8 level
    u8 keen, dormice  # levels
    u8 species, room, cost, is_butterfly
    signed char slope
    short ladder[LADDER_TOP + 1]

cdef struct CardGain:
    u8 best  # of its faces that have room
    u8 cost  # of that face
    u8 blocked  # what a face with no room would gain beyond that

cdef struct Gains:  # for one forest
    CardSet worked_out  # the cards for which `cards` is filled in
    short wanted[160]  # by counter: what the cards already there would gain if it rose by one
    CardGain cards[MAX_CARDS]


cdef inline int write_own_points(GainRecipe* recipe, const FaceRow* face, const Numbering* numbering) except -1:
    cdef const SpeciesRow* species = &SPECIES_ROWS[face.species]
    cdef int rule = species.scoring, copies = 1 + (rule == SCORES_SHARED), n
    cdef bint is_set = rule == SCORES_SET or rule == SCORES_BUTTERFLIES
    recipe.counters[0] = recipe.counters[1] = COUNT_NOTHING
    recipe.level, recipe.is_butterfly = UNKNOWN, rule == SCORES_BUTTERFLIES
    if rule == SCORES_ON:
        recipe.level = SHRUB_TOPS if species.subject_tags else numbering.species[species.subject_species].open_top
    elif rule == SCORES_SHARED:
        recipe.level = JOINABLE + face.room - 4 if face.room >= 4 else UNKNOWN
    elif rule == SCORES_OPPOSITE or rule == SCORES_ALONE:
        recipe.level = BARE if rule == SCORES_ALONE else OPPOSITE_WANTED + (face.room & 1)
    elif rule == SCORES_BUTTERFLIES:
        recipe.more = [1, 1]
    elif face.is_local and rule != SCORES_PER_ATTACHED:
        recipe.counters[0], recipe.more = COUNT_COLOURS + face.colour, [1, 1]
    elif not face.is_local:
        recipe.counters = [species.measures[0], species.measures[1]]
        for n in range(2):
            recipe.more[n] = species.measures[0] in [*counters_raised(face, n), COUNT_BELOW]
    recipe.slope = 0 if is_set or rule == SCORES_MOST else copies * species.slope
    for n in range(LADDER_TOP + 1):
        recipe.ladder[n] = copies * points_for(species, n) - recipe.slope * n
        if is_set:
            recipe.ladder[n] -= points_for(species, max(n - 1, 0))
        elif rule == SCORES_MOST:
            recipe.ladder[n] = (species.ladder[0] + species.ladder[1]) // 2
    return 0


cdef inline list counters_raised(const FaceRow* face, bint is_new):
    cdef list tags = [tag for tag in range(16) if face.tags[<int>tag]]
    cdef list below = [COUNT_BELOW] * (face.room & 3 == BOTTOM)
    return [face.species, *below, *[COUNT_TAGS + tag for tag in tags], *[COUNT_KINDS + tag for tag in tags] * is_new]


cdef inline int write_recipe(GainRecipe* recipe, u32 card, int half, const Numbering* numbering) except -1:
    cdef const FaceRow* face = &FACES[card][half]
    cdef set scored_by = {SPECIES_ROWS[code].measures[i] for code in range(SPECIES_COUNT) for i in range(2)}
    recipe.species, recipe.room, recipe.cost = face.species, face.room, face.cost
    recipe.keen = numbering.keen_on[face.colour]
    recipe.dormice = OPPOSITE_WANTED + 2 + (face.room & 1) if numbering.species[face.species].is_bat else UNKNOWN
    for is_new in range(2):
        raised = [it for it in (*counters_raised(face, is_new), COUNT_COLOURS + face.colour) if it in scored_by]
        recipe.raised[<int>is_new] = raised + [COUNT_NOTHING] * (MOST_RAISED - len(raised))
    return write_own_points(recipe, face, numbering)


cdef inline void start_gains(Gains* gains, const Forest* forest) noexcept nogil:
    cdef const SpeciesRow* species
    cdef int i, code, count, step
    cdef u64 present
    gains.worked_out = no_cards()
    memset(gains.wanted, 0, sizeof(gains.wanted))
    for i in range(2):
        present = forest.present[i] & UNIFORM_SPECIES[i]
        while present:
            code = 64 * i + lowest_bit(present)
            present &= present - 1
            species = &SPECIES_ROWS[code]
            count = measured(forest, species)
            step = (points_for(species, count + 1) - points_for(species, count)) * forest.counters[code]
            step *= (species.scoring != SCORES_MOST) & (species.scoring != SCORES_SET)
            gains.wanted[species.measures[0]] += step
            gains.wanted[species.measures[1]] += step
    gains.wanted[COUNT_NOTHING] = 0


cdef inline int face_gain(const Gains* gains, const GainRecipe* recipe, const Forest* forest,
                          const u8* levels) noexcept nogil:
    cdef int copies = forest.counters[recipe.species], is_new = copies == 0, i
    cdef int gain = COLOUR_GAIN * levels[recipe.keen] + DORMOUSE_GAIN * (levels[recipe.dormice] > 0)
    cdef int count = forest.counters[recipe.counters[0]] + forest.counters[recipe.counters[1]] + levels[recipe.level]
    count += recipe.more[is_new]
    if recipe.is_butterfly:
        count += butterfly_set(forest, copies)
    for i in range(MOST_RAISED):
        gain += gains.wanted[recipe.raised[is_new][i]]
    return min(gain + recipe.slope * count + recipe.ladder[min(count, <int>LADDER_TOP)], <int>LARGEST_GAIN)


cdef inline void work_out(Gains* gains, CardSet cards, const GainRecipe* recipes, const Forest* forest,
                          const u8* levels) noexcept nogil:
    """`recipes` has two for each card; a whole card's are the same. `levels` are the forest's."""
    cdef MoveCode[MAX_CARDS + 4] listed
    cdef const GainRecipe* faces
    cdef int i, half, unplaced, best
    cdef int[2] gain
    cdef u32 card
    cards = without(cards, gains.worked_out)
    if not any_card(cards):
        return
    gains.worked_out = either(gains.worked_out, cards)
    for i in range(write_cards(listed, 0, cards) - listed):
        card = card_of(listed[i])
        faces, unplaced = &recipes[2 * card], 0
        for half in range(2):
            gain[half] = max(face_gain(gains, &faces[half], forest, levels), 0)
            unplaced = max(unplaced, gain[half])
            gain[half] *= has_card(&WHOLE_CARDS, card) | (forest.room_counts[faces[half].room] > 0)
        best = max(gain[0], gain[1])
        gains.cards[card] = CardGain(best, faces[<int>(gain[1] > gain[0])].cost, unplaced - best)
