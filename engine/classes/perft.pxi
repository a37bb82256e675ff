# Counting move sequences.

cdef enum:
    DEEPEST_PERFT = 2000  # longer than any game

cdef struct PerftFrame:
    State child
    MoveCode moves[MAX_MOVES]

cdef struct Perft:
    u64 nodes
    u64 branches  # it looks for Ctrl-C after every so many
    bint interrupted


cdef flat count_two_plies(const State* state, PerftFrame* frame, Perft* perft) noexcept nogil:
    cdef int count = list_moves(state, frame.moves), i, replies = 0
    cdef u64 nodes = 0
    cdef MoveCode move
    cdef bint paying = False
    copy_state(&frame.child, state)
    for i in range(count):
        move = frame.moves[i]
        # Payments do not depend on where the card went, so the same face on another tree has as many replies.
        if not (paying and move >> 8 == frame.moves[i - 1] >> 8):
            apply_move(&frame.child, move, NULL)
            replies = count_moves(&frame.child, frame[1].moves)
            paying = frame.child.turn.step == STEP_PAY
            take_back(&frame.child, state, move)
        nodes += replies
    perft.nodes += nodes


cdef void count_sequences(const State* state, int depth, PerftFrame* frame, Perft* perft) noexcept nogil:
    cdef int i
    if depth == 2:
        count_two_plies(state, frame, perft)
        return
    perft.branches += 1
    if perft.branches & 1023 == 0:
        with gil:
            perft.interrupted = check_signals() < 0
    copy_state(&frame.child, state)
    for i in range(list_moves(state, frame.moves)):
        if perft.interrupted:
            return
        apply_move(&frame.child, frame.moves[i], NULL)
        count_sequences(&frame.child, depth - 1, frame + 1, perft)
        take_back(&frame.child, state, frame.moves[i])


cdef extern from "Python.h":
    int check_signals "PyErr_CheckSignals"()  # leaves the exception set, for run_perft to raise


cdef u64 run_perft(const State* state, int depth) except? 0:
    cdef Perft perft = Perft(0, 0, False)
    cdef PerftFrame* frames = <PerftFrame*>allocate((depth + 2) * sizeof(PerftFrame))
    # It counts on a copy, since another thread may move while the GIL is released.
    copy_state(&frames.child, state)
    if depth < 2:
        perft.nodes = count_moves(state, frames.moves) if depth else 1
    else:
        with nogil:
            count_sequences(&frames.child, depth, frames + 1, &perft)
    PyMem_Free(frames)
    return 0 if perft.interrupted else perft.nodes
