# Moves as actions. `placing` is the action that chose a face which still needs its tree, or 0.

cdef enum:
    CARD_ACTIONS = 6
    FACE_ACTIONS = CARD_ACTIONS + CODED_CARDS
    TREE_ACTIONS = FACE_ACTIONS + 2 * CODED_CARDS
    ACTIONS = TREE_ACTIONS + CODED_CARDS

cdef int[32] PLAIN_ACTION
for _action, _kind in enumerate(layout.PLAIN_ACTIONS):
    PLAIN_ACTION[MOVE_KINDS.index(_kind)] = _action


cdef inline int first_action(MoveCode move) noexcept nogil:
    if kind_of(move) == PLACE or kind_of(move) == PLANT:
        return FACE_ACTIONS + face_index(card_of(move), side_of(move))
    return CARD_ACTIONS + card_of(move) - 1 if card_of(move) else PLAIN_ACTION[kind_of(move)]


cdef inline int next_action(MoveCode move, int placing) noexcept nogil:
    """The action that leads on to the move, or -1 if the chosen face rules it out."""
    if not placing:
        return first_action(move)
    if kind_of(move) == PLACE and first_action(move) == placing and tree_of(move) < CODED_CARDS:
        return TREE_ACTIONS + tree_of(move)
    return -1


cdef inline int list_own_moves(const State* state, int seat, MoveCode* moves) noexcept nogil:
    return list_moves(state, moves) if state.turn.mover == seat else 0


cdef bint find_move(const State* state, int seat, int placing, int action, MoveCode* found) noexcept nogil:
    cdef MoveCode[MAX_MOVES] moves
    cdef int i
    for i in range(list_own_moves(state, seat, moves) if action >= 0 else 0):
        if next_action(moves[i], placing) == action:
            found[0] = moves[i]
            return True
    return False


cdef bint show(const Table* table, int seat, int placing, Observation* out, char* mask, int kept) noexcept nogil:
    """Returns whether any action is allowed."""
    cdef MoveCode[MAX_MOVES] moves
    cdef int i, action, allowed = 0
    memset(mask, 0, ACTIONS)
    for i in range(list_own_moves(&table.state, seat, moves)):
        action = next_action(moves[i], placing)
        if action >= 0:
            mask[action] = allowed = 1
    write_observation(out, &table.state, &table.knowledge, seat, placing - FACE_ACTIONS if allowed else -1, kept)
    return allowed


def encode(View view not None, int placing):
    """The bytes of the observation, as 16-bit numbers, and of the mask."""
    numbers = PyByteArray_FromStringAndSize(NULL, sizeof(Observation))
    mask = PyByteArray_FromStringAndSize(NULL, ACTIONS)
    cdef Observation* out = <Observation*>PyByteArray_AS_STRING(numbers)
    if not show(view.table, view.seat, placing, out, PyByteArray_AS_STRING(mask), NOTHING_KEPT) and placing:
        raise IllegalMoveError(f"action {placing} is no face that this seat can place now")
    return numbers, mask


def legal_actions(View view not None, int placing):
    cdef MoveCode[MAX_MOVES] moves
    cdef int count = list_own_moves(&view.table.state, view.seat, moves)
    return sorted({next_action(moves[i], placing) for i in range(count)} - {-1})


def decode(View view not None, int placing, int action):
    """The move that the action makes, or None if it chooses a face that still needs its tree."""
    cdef MoveCode move
    if not find_move(&view.table.state, view.seat, placing, action, &move):
        raise IllegalMoveError(f"action {action} is not allowed now: its place in the action mask is 0")
    return None if kind_of(move) == PLACE and not placing else new_move(move)
