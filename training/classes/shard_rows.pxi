# The rows of a shard's arrays. docs/formats.md gives the format.

cdef enum:
    SIXTEENTHS = 16  # targets are whole numbers of these parts of a point
    LONGEST_GAME = 4096  # moves; a longer game is dropped
    BRANCHES = 4  # the most lines of a fork
    DECK_ROOM = 256

cdef struct GameRow:  # the last four are its numbers of rows in the other arrays
    short players, boxes, moves, samples, branches, lines

cdef struct SampleRow:
    short at, seat, length
    short scores[MAX_PLAYERS]

cdef struct BranchRow:
    short at, length, lead


cdef inline short in_sixteenths(double points) noexcept nogil:
    return <short>lrint(max(-2047.0, min(points, 2047.0)) * SIXTEENTHS)


cdef bint is_listed(const State* state, MoveCode move, MoveCode* scratch) noexcept nogil:
    cdef int i
    for i in range(list_moves(state, scratch)):
        if scratch[i] == move:
            return True
    return False


cdef bint look_ahead(State* blind, const State* state, const MoveCode* line, int length,
                     MoveCode* scratch) noexcept nogil:
    """The position after a line, before any new card shows. Returns whether it is legal, and the game may be on."""
    cdef int i
    copy_table(blind, state)
    make_blind(blind)
    for i in range(length):
        if blind.deck.unseen_draws or not is_listed(blind, line[i], scratch):
            return False
        apply_move(blind, line[i], NULL)
    make_obvious_moves(blind, NULL, scratch)
    return blind.deck.unseen_draws < draws_to_sure_end(state)
