# Points. Totals and the points by card are made of the same few functions.

from forest_shuffle.engine.forest cimport Forest, Host, host_at, is_shrub
from forest_shuffle.engine.state cimport State
from forest_shuffle.engine.vocabulary cimport *


cdef inline int points_for(const SpeciesRow* species, int count) noexcept nogil:
    """What one card, or one set, scores when its rule counts `count`."""
    return species.slope * count + species.ladder[min(count, 15)]


cdef inline int measured(const Forest* forest, const SpeciesRow* species) noexcept nogil:
    return forest.counters[species.measures[0]] + forest.counters[species.measures[1]]


cdef inline int most_among_rivals(const State* state, int seat, const SpeciesRow* species) noexcept nogil:
    cdef int rival, most = 0
    for rival in range(state.players):
        if rival != seat:
            most = max(most, measured(&state.forests[rival], species))
    return most


cdef inline int uniform_count(const State* state, int seat, const SpeciesRow* species) noexcept nogil:
    cdef int count = measured(&state.forests[seat], species)
    return count >= most_among_rivals(state, seat, species) if species.scoring == SCORES_MOST else count


cdef inline bint is_subject(const SpeciesRow* species, u32 other) noexcept nogil:
    if other == NOBODY:
        return False
    return other == species.subject_species or (SPECIES_ROWS[other].tag_bits & species.subject_tags) != 0


cdef inline int local_count(const Forest* forest, MoveCode play) noexcept nogil:
    cdef const FaceRow* face = face_of(play)
    cdef const SpeciesRow* species = &SPECIES_ROWS[face.species]
    cdef const Host* host = host_at(forest, tree_of(play))
    if species.scoring == SCORES_ON:
        return is_subject(species, host.species)
    if species.scoring == SCORES_SHARED:
        return host.shared >> side_of(play) & 1
    if species.scoring == SCORES_OPPOSITE:
        return not is_shrub(host) and is_subject(species, host.sides[side_of(play) ^ 1])
    if species.scoring == SCORES_ALONE:
        return host.load == 1
    if species.scoring == SCORES_PER_ATTACHED:
        return host.load
    return forest.counters[COUNT_COLOURS + face.colour]


cdef inline int butterfly_set(const Forest* forest, int earlier_sets) noexcept nogil:
    """The size of the next set, the largest coming first."""
    cdef int i, size = 0
    for i in range(BUTTERFLY_COUNT):
        size += forest.counters[BUTTERFLIES[i]] > earlier_sets
    return size


cdef inline int score(const State* state, int seat) noexcept nogil:
    cdef const Forest* forest = &state.forests[seat]
    cdef const SpeciesRow* species
    cdef int total = forest.counters[COUNT_CAVE] + forest.extra, i, code, size
    cdef u64 present
    for i in range(2):
        present = forest.present[i] & UNIFORM_SPECIES[i]
        while present:
            code = 64 * i + lowest_bit(present)
            present &= present - 1
            species = &SPECIES_ROWS[code]
            size = 1 if species.scoring == SCORES_SET else forest.counters[code]
            total += size * points_for(species, uniform_count(state, seat, species))
    for i in range(forest.local_count):
        total += points_for(&SPECIES_ROWS[face_of(forest.locals[i]).species], local_count(forest, forest.locals[i]))
    for i in range(MAX_CARDS):
        size = butterfly_set(forest, i)
        total += points_for(&SPECIES_ROWS[BUTTERFLIES[0]], size)
        if size < 2:
            break
    return total


cdef inline void current_scores(const State* state, double* scores) noexcept nogil:
    cdef int seat
    for seat in range(state.players):
        scores[seat] = score(state, seat)


cdef inline double lead_of(const double* scores, int players, int seat) noexcept nogil:
    """A seat's score less the best rival's."""
    cdef double best = -1e30
    cdef int rival
    for rival in range(players):
        if rival != seat:
            best = max(best, scores[rival])
    return scores[seat] - best
