# One player's forest: its trees, the masks of where a card fits, and the counters that scoring reads.

from libc.string cimport memcpy

from forest_shuffle.engine.chance cimport scramble
from forest_shuffle.engine.vocabulary cimport *

cdef struct Host:  # a tree, shrub or sapling
    u8 species  # NO_SPECIES for a sapling
    u8 card  # 0 for a sapling, whose card is a secret kept in the knowledge
    u8 load  # cards attached
    u8 shared  # a bit for each side with more than one card
    u8 sides[4]  # the species of the latest card on each side, or NOBODY

cdef struct Grove:  # 64 hosts. A grove past the last host holds rubbish.
    u64 rooms[8]  # a bit for each host where a face of that room fits
    Host hosts[64]

cdef struct Forest:
    u8 counters[160]
    u64 present[2]  # a bit for each species whose counter is not 0
    u64 key  # a hash of what lies where, for caches
    u8 room_counts[8]  # the number of bits in each room, over all groves
    short extra  # points counted by hand, on a typed table
    u8 trees  # hosts, shrubs included
    u8 local_count
    MoveCode locals[MAX_LOCALS]  # the plays whose points depend on place or colour; the last is scratch
    Grove groves[4]
    u8 slack[64]  # copy_blocks may run on into this


cdef inline Host* host_at(const Forest* forest, u32 tree) noexcept nogil:
    return <Host*>&forest.groves[tree >> 6].hosts[tree & 63]


cdef inline bint is_shrub(const Host* host) noexcept nogil:
    return (SPECIES_ROWS[host.species].tag_bits & SHRUB_BIT) != 0


cdef inline bint has_room(const Forest* forest, u32 room, u32 tree) noexcept nogil:
    return forest.groves[tree >> 6].rooms[room] >> (tree & 63) & 1


cdef inline void copy_forest(Forest* target, const Forest* source) noexcept nogil:
    copy_blocks(target, source, <char*>host_at(source, source.trees) - <char*>source)


cdef inline void count_face(Forest* forest, const FaceRow* face, MoveCode play) noexcept nogil:
    cdef u64 if_new = -<u64>(forest.counters[face.species] == 0)
    forest.counters[face.species] += 1
    forest.counters[COUNT_COLOURS + face.colour] += 1
    forest.present[face.species >> 6] |= <u64>1 << (face.species & 63)
    add_eight(&forest.counters[COUNT_TAGS], face.tags, ~<u64>0)
    add_eight(&forest.counters[COUNT_TAGS + 8], &face.tags[8], ~<u64>0)
    add_eight(&forest.counters[COUNT_KINDS], SPECIES_ROWS[face.species].tags, if_new)
    add_eight(&forest.counters[COUNT_KINDS + 8], SPECIES_ROWS[face.species].tags + 8, if_new)
    forest.key += scramble(play)
    forest.locals[forest.local_count] = play
    forest.local_count += face.is_local


cdef inline void add_host(Forest* forest, u32 species, u32 card) noexcept nogil:
    cdef u32 tree = forest.trees
    cdef Grove* grove = &forest.groves[tree >> 6]
    cdef Host* host = &grove.hosts[tree & 63]
    cdef int i
    for i in range(8):
        grove.rooms[i] |= <u64>1 << (tree & 63)
    add_eight(forest.room_counts, <const u8*>b"\1\1\1\1\1\1\1\1", ~<u64>0)
    host.species, host.card, host.load, host.shared = species, card, 0, 0
    for i in range(4):
        host.sides[i] = NOBODY
    forest.trees += 1
    if tree & 63 == 63:
        for i in range(8):
            grove[1].rooms[i] = 0


cdef inline void add_sapling(Forest* forest) noexcept nogil:
    forest.key += scramble(move_code(SAPLING, 0, 0, forest.trees))
    add_host(forest, NO_SPECIES, 0)
    forest.counters[COUNT_TREES] += 1


cdef inline void add_tree(Forest* forest, u32 card) noexcept nogil:
    count_face(forest, &FACES[card][0], move_code(PLANT, card, 0, forest.trees))
    add_host(forest, FACES[card][0].species, card)


cdef inline void open_room(Forest* forest, u32 room, u32 tree) noexcept nogil:
    forest.room_counts[room] += not has_room(forest, room, tree)
    forest.groves[tree >> 6].rooms[room] |= <u64>1 << (tree & 63)


cdef inline void reopen_shared_side(Forest* forest, u32 tree, u32 side) noexcept nogil:
    cdef const Host* host = host_at(forest, tree)
    if host.sides[side] == NOBODY:
        return
    cdef const SpeciesRow* there = &SPECIES_ROWS[host.sides[side]]
    # A limit on sharing is 2 or none, so a bit can stand for the count.
    if there.shares > 1 + (host.shared >> side & 1):
        if there.shares_above == NOBODY or there.shares_above == host.sides[BOTTOM]:
            open_room(forest, side + 4, tree)


cdef inline void add_dweller(Forest* forest, MoveCode play) noexcept nogil:
    cdef u32 tree = tree_of(play), side = side_of(play)
    cdef const FaceRow* face = face_of(play)
    cdef Host* host = host_at(forest, tree)
    cdef bint on_tree = not is_shrub(host)
    cdef bint joins = host.sides[side] != NOBODY
    cdef u32 sides
    memcpy(&sides, host.sides, 4)
    cdef int empty_sides = popcount(sides & 0x80808080U)  # no species has the top bit
    host.shared |= joins << side
    host.sides[side] = face.species
    host.load += 1
    cdef u64* rooms = forest.groves[tree >> 6].rooms
    forest.room_counts[side] -= not joins
    forest.room_counts[side + 4] -= has_room(forest, side + 4, tree)
    rooms[side] &= ~(<u64>1 << (tree & 63))
    rooms[side + 4] &= ~(<u64>1 << (tree & 63))
    count_face(forest, face, play)
    forest.counters[COUNT_BELOW] += on_tree & (side == BOTTOM)
    forest.counters[COUNT_FULL_TREES] += on_tree & (empty_sides == 1) & (not joins)
    if face.is_special:
        reopen_shared_side(forest, tree, TOP if side == BOTTOM and not SPECIES_ROWS[face.species].shares else side)
        if face.species == BEE:
            forest.counters[COUNT_BEES] += on_tree
            forest.counters[SPECIES_ROWS[host.species].bee_counter] += 1
