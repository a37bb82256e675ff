# The encoder of `counts-1`, and the tables that take the engine's codes to its frozen numbering.

from forest_shuffle.ai.evaluation.counts_1 cimport encoding as counts_1
from forest_shuffle.ai.evaluation.counts_1.gains cimport GainRecipe, Numbering, SpeciesLevels, write_recipe

from forest_shuffle.ai.evaluation.counts_1 import translation

cdef counts_1.Encoding COUNTS_1_TABLES
cdef GainRecipe[2 * MAX_CARDS] COUNTS_1_RECIPES
cdef counts_1.Bonuses[MAX_CARDS] COUNTS_1_BONUSES


cdef int fill_counts_1_tables(counts_1.Encoding* tables) except -1:
    cdef Numbering* numbering = &tables.numbering
    cdef int i, j
    for i, (top, flank, rewards, bat, dormouse) in enumerate(translation.species_levels()):
        numbering.species[i] = SpeciesLevels(top, flank, rewards, bat, dormouse)
    fill_bytes(numbering.keen_on, translation.colour_levels())
    fill_bytes(numbering.steps_ahead, translation.step_levels())
    fill_bytes(numbering.majorities, translation.majorities())
    for run in translation.counter_runs():
        fill_bytes(numbering.runs[numbering.run_count], run)
        numbering.run_count += 1
    for i in range(SPECIES_COUNT):
        tables.contested[tables.contested_count] = i
        tables.contested_count += SPECIES_ROWS[i].scoring == SCORES_MOST
    for i in range(2, MAX_PLAYERS + 1):
        for j in range(4):
            tables.pile[i][j] = setup_for(i, [name for bit, name in enumerate(EXPANSIONS) if j >> bit & 1]).pile
    tables.recipes, tables.bonuses = COUNTS_1_RECIPES, COUNTS_1_BONUSES
    for card in CARDS:
        fill_card(card, numbering)
    return 0


cdef int fill_card(u32 card, const Numbering* numbering) except -1:
    cdef counts_1.Bonuses* bonuses = &COUNTS_1_BONUSES[card]
    cdef const FaceRow* face
    cdef int half, colour
    for half in range(2):
        write_recipe(&COUNTS_1_RECIPES[2 * card + half], card, half * (not has_card(&WHOLE_CARDS, card)), numbering)
        face = &FACES[card][half]
        bonuses.shifts[half], bonuses.costs[half] = 4 * face.colour, face.cost if face.bonuses else 15
    for colour in range(16):
        bonuses.colours |= <u64>(COLOURS_SHOWN[card] >> colour & 1) << 4 * colour
    return 0


cdef int fill_bytes(u8* target, object values) except -1:
    for i, value in enumerate(values):
        target[<int>i] = value
    return 0


fill_counts_1_tables(&COUNTS_1_TABLES)


cdef flat encode_counts_1(Features* out, counts_1.Encoding* encoding, const State* state, const Knowledge* knowledge,
                          int viewer) noexcept nogil:
    counts_1.encode(out, encoding, state, knowledge, viewer)


@cython.final
cdef class Counts1Encoder(Encoder):
    cdef counts_1.Encoding encoding
    cdef counts_1.SeatCache kept[MAX_PLAYERS * counts_1.KEPT_FORESTS]

    def __cinit__(self):
        self.encoding = COUNTS_1_TABLES
        self.encoding.scores, self.encoding.kept = self.scores, self.kept

    cdef void encode(self, Features* out, const State* state, const Knowledge* knowledge, int viewer) noexcept nogil:
        encode_counts_1(out, &self.encoding, state, knowledge, viewer)
