# The last turns, searched exactly: every way through the mover's turn and its extra turns, with no evaluator.
#
# The deck is blind, and any card off it may be the last winter. So a win is sure if the mover leads at every such card,
# and goes on to take as many as cannot but end the game. A card drawn on the way may pay, but in no colour.

cdef enum:
    LONGEST_ENDING = 128  # moves
    ENDING_SLOTS = 1 << 15
    RICHEST_LINES = 4
    NO_LEAD = -100000

cdef struct EndingLine:
    int lead, length
    MoveCode moves[LONGEST_LINE]

cdef struct EndingFrame:
    State before
    MoveCode moves[MAX_MOVES]

cdef struct Endgame:
    State state
    int seat, to_sure_end
    int plays  # the most cards that a line may put down, for iterative deepening
    bint was_cut  # by that
    long long nodes  # that it may still visit
    MoveCode path[LONGEST_ENDING]
    EndingLine surest  # its lead is the least that the game may end with
    EndingLine richest[RICHEST_LINES]  # by the lead just after them, and no two with the same first move
    u64 met[ENDING_SLOTS]
    EndingFrame frames[LONGEST_ENDING]


cdef inline void note_line(EndingLine* line, const Endgame* endgame, int lead, int length) noexcept nogil:
    line.lead, line.length = lead, min(length, <int>LONGEST_LINE)
    memcpy(line.moves, endgame.path, line.length * sizeof(MoveCode))


cdef void note_if_rich(Endgame* endgame, int lead, int length) noexcept nogil:
    cdef EndingLine* replaced = endgame.richest
    cdef int i
    for i in range(RICHEST_LINES):
        if endgame.richest[i].length and endgame.richest[i].moves[0] >> 8 == endgame.path[0] >> 8:
            replaced = &endgame.richest[i]
            break
        replaced = &endgame.richest[i] if endgame.richest[i].lead < replaced.lead else replaced
    if lead > replaced.lead:
        note_line(replaced, endgame, lead, length)


cdef bint was_met(Endgame* endgame, int least) noexcept nogil:
    cdef const State* state = &endgame.state
    cdef u64 key = hash_outcome(state, endgame.seat) + (<u64>least << 16 | state.seats[endgame.seat].held << 8)
    cdef int i
    key = scramble(key + endgame.plays + (<u64>(state.turn.play * (state.turn.step == STEP_PAY)) << 40))
    for i in range(state.turn.depth):
        key = scramble(key + state.stack[i])
    if endgame.met[key % ENDING_SLOTS] == key:
        return True
    endgame.met[key % ENDING_SLOTS] = key
    return False


cdef int list_ending_moves(const State* state, MoveCode* moves) noexcept nogil:
    """Card 0 stands for an unnamed card of the hand."""
    cdef const Player* player = &state.seats[state.turn.mover]
    cdef int count = list_distinct(state, moves)
    cdef u32 kind = step_kind(state)
    if player.held == count_cards(player.hand):
        return count
    moves[count] = card_move(PAY if kind == STEP_PAY else CAVE if kind == STEP_HAND_TO_CAVE else SAPLING, 0)
    return count + (kind in (STEP_TURN, STEP_PAY, STEP_HAND_TO_CAVE, STEP_SAPLING_GROUP, STEP_PAID_GROUP))


cdef void search_ending(Endgame* endgame, int ply, int plays, int least, int line_length) noexcept nogil:
    """`least` is the lowest lead at any card off the deck so far. `line_length` is 0 until the first line ends."""
    cdef State* state = &endgame.state
    cdef EndingFrame* frame = &endgame.frames[ply]
    cdef int i, lead, length
    cdef bint is_play, draws
    cdef MoveCode move
    remember(&frame.before, state)
    for i in range(list_ending_moves(state, frame.moves)):
        move = endgame.path[ply] = frame.moves[i]
        is_play = PLACE <= kind_of(move) <= SAPLING
        if is_play and plays == endgame.plays:
            endgame.was_cut = True
            continue
        if endgame.nodes <= 0:
            return
        endgame.nodes -= 1
        apply_move(state, move, NULL)
        drop_card(&state.clearing, 0)
        draws, lead, length = state.deck.unseen_draws > frame.before.deck.unseen_draws, least, line_length
        if draws or (not length and begins_turn(state)):
            lead = lead_now(state, endgame.seat)
            if not length:
                length = ply + 1
                note_if_rich(endgame, lead, length)
            lead = min(lead, least) if draws else least
        if lead > endgame.surest.lead:
            if state.deck.unseen_draws >= endgame.to_sure_end:
                note_line(&endgame.surest, endgame, lead, length)
            elif state.turn.mover == endgame.seat and ply + 1 < LONGEST_ENDING and not was_met(endgame, lead):
                search_ending(endgame, ply + 1, plays + is_play, lead, length)
        take_back(state, &frame.before, move)


cdef tuple moves_of(const EndingLine* line):
    return tuple([new_move(line.moves[i]) for i in range(line.length)])


def is_endgame(View view not None):
    """Whether the game may well end within a turn or two."""
    return view.table.state.deck.winters == WINTERS - 1 or view.table.state.deck.size <= SURE_END_REACH


def solve_endgame(view, long long nodes):
    """The line that begins the surest win, or None; and the lines that score most at once.

    It tries short turns first, and gives up after so many nodes.
    """
    cdef View seen = require_turn(view)
    cdef int i
    cdef Endgame* endgame = <Endgame*>PyMem_Malloc(sizeof(Endgame))
    if not endgame:
        raise MemoryError
    memset(endgame, 0, <char*>endgame.frames - <char*>endgame)
    copy_table(&endgame.state, &seen.table.state)
    make_blind(&endgame.state)
    endgame.seat, endgame.to_sure_end = seen.seat, draws_to_sure_end(&endgame.state)
    endgame.nodes, endgame.was_cut = nodes, True
    for i in range(RICHEST_LINES):
        endgame.richest[i].lead = NO_LEAD
    with nogil:
        while endgame.was_cut and endgame.nodes > 0:
            endgame.plays, endgame.was_cut = endgame.plays + 1, False
            search_ending(endgame, 0, 0, -NO_LEAD, 0)
    try:
        richest = [moves_of(&endgame.richest[i]) for i in range(RICHEST_LINES) if endgame.richest[i].length]
        return moves_of(&endgame.surest) or None, richest
    finally:
        PyMem_Free(endgame)
