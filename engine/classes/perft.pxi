# Counting move sequences.

cdef enum:
    DEEPEST_PERFT = 2000  # longer than any game

cdef struct PerftFrame:
    State before
    MoveCode moves[MAX_MOVES]

cdef struct Perft:
    u64 nodes
    u64 branches  # it looks for Ctrl-C after every so many
    bint interrupted


cdef enum:  # moves that differ in nothing but which card leaves or enters a hand
    ANY_TAKE, ANY_SAPLING, ANY_PRICED_PLAY, ANY_QUIET_PLACE, PAY_OFF_COLOUR, PAY_IN_COLOUR, UNLIKE


cdef inline int likeness(const State* state, MoveCode move) noexcept nogil:
    cdef const FaceRow* face = face_of(move)
    cdef u32 kind = kind_of(move), triggers
    if kind == PAY:
        return PAY_OFF_COLOUR + (COLOURS_SHOWN[card_of(move)] >> face_of(state.turn.play).colour & 1)
    if kind == PLACE or kind == PLANT:
        if state.turn.step != STEP_TURN:
            return UNLIKE
        if face.cost:
            return ANY_PRICED_PLAY
        triggers = state.seats[state.turn.mover].armed & (face.sets_off[0] | face.sets_off[1])
        return UNLIKE if kind == PLANT or triggers or face.effects or face.bonuses else ANY_QUIET_PLACE
    return ANY_TAKE if kind == TAKE else ANY_SAPLING if kind == SAPLING else UNLIKE


cdef flat count_two_plies(State* state, PerftFrame* frame, Perft* perft) noexcept nogil:
    """Like moves have as many replies if those depend only on how many cards lie where, so one stands for all.

    That holds for a payment, a second draw, an option, and another seat's turn.
    """
    cdef int count = list_moves(state, frame.moves), i, kind, replies
    cdef int[UNLIKE + 1] known = [-1, -1, -1, -1, -1, -1, -1]
    cdef u64 nodes = 0
    remember(&frame.before, state)
    for i in range(count):
        kind = likeness(state, frame.moves[i])
        replies = known[kind]
        if replies < 0:
            apply_move(state, frame.moves[i], NULL)
            replies = count_moves(state, frame[1].moves)
            if kind != UNLIKE and (
                state.turn.mover != frame.before.turn.mover
                or state.turn.step == STEP_PAY or state.turn.step == STEP_SECOND_DRAW or at_option(state)
            ):
                known[kind] = replies
            take_back(state, &frame.before, frame.moves[i])
        nodes += replies
    perft.nodes += nodes


cdef void count_sequences(State* state, int depth, PerftFrame* frame, Perft* perft) noexcept nogil:
    cdef int i
    if depth == 2:
        count_two_plies(state, frame, perft)
        return
    perft.branches += 1
    if perft.branches & 1023 == 0:
        with gil:
            perft.interrupted = check_signals() < 0
    remember(&frame.before, state)
    for i in range(list_moves(state, frame.moves)):
        if perft.interrupted:
            return
        apply_move(state, frame.moves[i], NULL)
        count_sequences(state, depth - 1, frame + 1, perft)
        take_back(state, &frame.before, frame.moves[i])


cdef extern from "Python.h":
    int check_signals "PyErr_CheckSignals"()  # leaves the exception set, for run_perft to raise


cdef u64 run_perft(const State* state, int depth) except? 0:
    cdef Perft perft = Perft(0, 0, False)
    cdef PerftFrame* frames = <PerftFrame*>allocate((depth + 2) * sizeof(PerftFrame))
    # It counts on a copy, since another thread may move while the GIL is released.
    copy_state(&frames.before, state)
    if depth < 2:
        perft.nodes = count_moves(state, frames.moves) if depth else 1
    else:
        with nogil:
            count_sequences(&frames.before, depth, frames + 1, &perft)
    PyMem_Free(frames)
    return 0 if perft.interrupted else perft.nodes
