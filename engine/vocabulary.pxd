# The engine's basic types, the card tables, and the layout of a move.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64

# Tree (from 0) in bits 0-7, card in 8-15, side in 16-17, kind in 18-22. A move means the same in any state.
ctypedef uint32_t MoveCode

cdef extern from "engine/intrinsics.h" nogil:
    ctypedef void flat "FS_FLAT void"  # as a return type: inline every call in this function
    const bint CHECKED "FS_CHECKED"
    int popcount "fs_popcount"(u64 word)
    int lowest_bit "fs_lowest_bit"(u64 word)
    int nth_bit "fs_nth_bit"(u64 word, int n)
    void write_eight "fs_write_eight"(u32* out, u32 base, const u8* offsets)
    u32* write_bits "fs_write_bits"(u32* out, u32 base, u64 word, int bytes, const u8 (*bits_of_byte)[8])
    u32* write_set "fs_write_set"(u32* out, u32 base, const u64* words)
    void set_bit "fs_set_bit"(u64* words, u32 bit, bint value)
    void add_eight "fs_add_eight"(u8* counters, const u8* amounts, u64 mask)
    void copy_blocks "fs_copy_blocks"(void* target, const void* source, size_t size)

cdef extern from "card_tables.h" nogil:
    ctypedef struct CardSet:
        u64 words[4]  # bit n is card n; bit 0 is no card

    ctypedef struct FaceRow:
        u8 tags[16]  # 1 for each tag that it has
        u32 sets_off[2]  # a bit for each whenever card that answers it: on a tree, and on a shrub
        u32 arms, arms_later  # its own such bit, if it works at once or from the next turn
        u8 species, colour, cost
        u8 room  # its side, plus 4 if it may share
        u8 is_local  # its points depend on its own place or colour
        u8 is_shrub
        u8 is_special  # it shares, lets others share, or is a bee
        u8 effects, bonuses  # how many steps each has
        u8 effect[2]  # step codes, the last step first
        u8 bonus[2]

    ctypedef struct SpeciesRow:
        u8 tags[16]  # as a face's, without the box, since a species may be in two
        u16 tag_bits
        u16 subject_tags  # what a rule of place looks for: a tag or a species
        u8 subject_species
        u8 scoring  # a card scores slope * n + ladder[n], where n is the sum of two of the forest's counters
        u8 slope
        u8 measures[2]
        u8 ladder[16]
        u8 shares  # how many may lie on one side, or 0
        u8 shares_above  # the species that must lie below for that, or NOBODY
        u8 bee_counter  # the counter that a bee on this host raises
        u8 host_sides, neighbour  # for telling twin trees apart

    ctypedef struct StepRow:
        CardSet cards  # those that show the step's subject
        u8 kind, count
        u8 measure  # the counter of its subject
        u8 offer  # for a free play

    # The faces that may be played: by a hand of some size, or for free.
    ctypedef struct Offer:
        CardSet halves[2]  # cards whose first face, and whose second face, is allowed
        u8 playable[256]  # by card: 1 to plant, 2 for the first face, 4 for the second

    const FaceRow FACES[256][2]
    const SpeciesRow SPECIES_ROWS[]  # one more than there are species: the last is the sapling
    const StepRow STEP_ROWS[]
    const Offer OFFERS[]
    const MoveCode PLACES[256][2]  # a face's move, with its room where the tree belongs
    const CardSet ROOM_CARDS[8]
    const CardSet WHOLE_CARDS
    const CardSet TREE_CARDS
    const u16 COLOURS_SHOWN[256]
    const u8 FIRST_TWIN[256]  # the lowest card with the same faces
    const CardSet LATER_TWINS[256]  # the higher ones
    const u8 BUTTERFLIES[]
    const u64 UNIFORM_SPECIES[2]  # those whose cards all score alike, wherever they lie
    const u8 BITS_OF_BYTE[256][8]

    enum:  # kinds of move, then the other kinds of event
        DRAW "FS_DRAW"
        TAKE "FS_TAKE"
        PAY "FS_PAY"
        PLACE "FS_PLACE"
        PLANT "FS_PLANT"
        SAPLING "FS_SAPLING"
        CAVE "FS_CAVE"
        USE "FS_USE"
        SKIP "FS_SKIP"
        DONE "FS_DONE"
        KEEP "FS_KEEP"
        MULLIGAN "FS_MULLIGAN"
        TURN_BEGAN "FS_TURN_BEGAN"
        DREW "FS_DREW"
        REVEALED "FS_REVEALED"
        BONUS "FS_BONUS"
        CAVED "FS_CAVED"
        BOXED "FS_BOXED"
        WINTER "FS_WINTER"
        END "FS_END"

    enum:  # kinds of step; up to STEP_REVEAL they are also the step's code
        STEP_TURN "FS_STEP_TURN"
        STEP_SECOND_DRAW "FS_STEP_SECOND_DRAW"
        STEP_PAY "FS_STEP_PAY"
        STEP_MULLIGAN "FS_STEP_MULLIGAN"
        STEP_REVEAL "FS_STEP_REVEAL"
        STEP_HAND_TO_CAVE "FS_STEP_HAND_TO_CAVE"
        STEP_PICK_TO_CAVE "FS_STEP_PICK_TO_CAVE"
        STEP_PICK_TO_HAND "FS_STEP_PICK_TO_HAND"
        STEP_PICK_ALL_TO_HAND "FS_STEP_PICK_ALL_TO_HAND"
        STEP_FREE "FS_STEP_FREE"
        STEP_FREE_GROUP "FS_STEP_FREE_GROUP"
        STEP_SAPLING_GROUP "FS_STEP_SAPLING_GROUP"
        STEP_PAID_GROUP "FS_STEP_PAID_GROUP"
        STEP_TRIGGER "FS_STEP_TRIGGER"
        STEP_DRAW "FS_STEP_DRAW"
        STEP_DRAW_PER "FS_STEP_DRAW_PER"
        STEP_EXTRA_TURN "FS_STEP_EXTRA_TURN"
        STEP_CLEARING_TO_CAVE "FS_STEP_CLEARING_TO_CAVE"
        STEP_CLEARING_TO_BOX "FS_STEP_CLEARING_TO_BOX"
        STEP_GREENERY_TO_CAVE "FS_STEP_GREENERY_TO_CAVE"

    enum:  # codes of steps
        STEP_OVER "FS_STEP_OVER"
        FIRST_TRIGGER "FS_FIRST_TRIGGER"

    enum:  # ways to score
        SCORES_MOST "FS_SCORES_MOST"
        SCORES_SET "FS_SCORES_SET"
        SCORES_BUTTERFLIES "FS_SCORES_BUTTERFLIES"
        SCORES_ON "FS_SCORES_ON"
        SCORES_SHARED "FS_SCORES_SHARED"
        SCORES_OPPOSITE "FS_SCORES_OPPOSITE"
        SCORES_ALONE "FS_SCORES_ALONE"
        SCORES_PER_ATTACHED "FS_SCORES_PER_ATTACHED"

    enum:  # places in a forest's counters, which begin with one for each species
        COUNT_TAGS "FS_COUNT_TAGS"
        COUNT_TREES "FS_COUNT_TREES"
        COUNT_KINDS "FS_COUNT_KINDS"
        COUNT_COLOURS "FS_COUNT_COLOURS"
        COUNT_BEES "FS_COUNT_BEES"
        COUNT_CAVE "FS_COUNT_CAVE"
        COUNT_BELOW "FS_COUNT_BELOW"
        COUNT_FULL_TREES "FS_COUNT_FULL_TREES"
        COUNT_NOTHING "FS_COUNT_NOTHING"

    enum:
        SPECIES_COUNT "FS_SPECIES_COUNT"
        NO_SPECIES "FS_NO_SPECIES"
        BEE "FS_BEE"
        SHRUB_BIT "FS_SHRUB_BIT"
        SAPLING_SETS_OFF "FS_SAPLING_SETS_OFF"
        BUTTERFLY_COUNT "FS_BUTTERFLY_COUNT"
        FULL_OFFER "FS_FULL_OFFER"
        MAX_LOCALS "FS_MAX_LOCALS"
        DEEPEST_STACK "FS_DEEPEST_STACK"
        MAX_PLAYERS "FS_MAX_PLAYERS"
        HAND_LIMIT "FS_HAND_LIMIT"
        FIRST_HAND "FS_FIRST_HAND"
        CLEARING_LIMIT "FS_CLEARING_LIMIT"
        WINTERS "FS_WINTERS"

cdef enum:
    TOP, BOTTOM, LEFT, RIGHT

cdef enum:
    NOBODY = 255
    MAX_CARDS = 240
    MAX_TREES = 240  # each takes a card
    MAX_MOVES = 5120  # ten cards with two faces on every tree, the saplings, the clearing, and room to overshoot


cdef inline MoveCode move_code(u32 kind, u32 card, u32 side, u32 tree) noexcept nogil:
    return kind << 18 | side << 16 | card << 8 | tree


cdef inline MoveCode card_move(u32 kind, u32 card) noexcept nogil:
    return kind << 18 | card << 8


cdef inline u32 kind_of(MoveCode move) noexcept nogil:
    return move >> 18


cdef inline u32 card_of(MoveCode move) noexcept nogil:
    return move >> 8 & 255


cdef inline u32 side_of(MoveCode move) noexcept nogil:
    return move >> 16 & 3


cdef inline u32 tree_of(MoveCode move) noexcept nogil:
    return move & 255


cdef inline const FaceRow* face_of(MoveCode move) noexcept nogil:
    return &FACES[card_of(move)][side_of(move) & 1]
