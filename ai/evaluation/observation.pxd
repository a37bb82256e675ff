# A position as an array of counts and flags, for other people's models. observation_layout.py names its parts.

cdef enum:
    CODED_CARDS = 230
    CODED_SEATS = 5
    CODED_STEPS = 20
    CODED_SUBJECTS = 11

cdef enum:  # an earlier observation of the same seat and game can be brought up to date, since forests only grow
    NOTHING_KEPT, SMALLER_FORESTS, SAME_FORESTS

cdef struct Observation:
    short step[CODED_STEPS]
    short step_subject[CODED_SUBJECTS]
    short step_count
    short waiting_steps[CODED_STEPS]
    short placing, owed, bonus, triggers, to_draw, extra_turns
    short expansions[2]
    short deck_size, until_winter, winters, clearing_size
    short seated[CODED_SEATS]
    short to_move[CODED_SEATS]
    short scores[CODED_SEATS]
    short hand_sizes[CODED_SEATS]
    short caves[CODED_SEATS]
    short forest_sizes[CODED_SEATS]
    short hand[CODED_CARDS]
    short clearing[CODED_CARDS]
    short gone[CODED_CARDS]
    short unseen[CODED_CARDS]
    short playing[2 * CODED_CARDS]
    short known[CODED_SEATS][CODED_CARDS]
    short faces[CODED_SEATS][2 * CODED_CARDS]
    short tree_numbers[CODED_CARDS]
    short own_trees[CODED_CARDS][6]


cdef inline int face_index(int card, int side) noexcept nogil:
    return (side & 1) * CODED_CARDS + card - 1
