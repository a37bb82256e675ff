# Turn generation: a beam search through the mover's own turn, so that a play is judged with all that follows.

cdef enum:
    WIDEST_BEAM = 32
    LONGEST_LINE = 48  # the rest of a longer one is left to the next search
    WIDE_BEAM = 24  # beyond which three trees are tried for one face, not two, since they crowd out other plays
    FAMILY_SPAN = 16  # how far apart in the list two places of one face are looked for

cdef struct BeamNode:  # a line so far
    int length
    MoveCode moves[LONGEST_LINE + 1]
    Table table  # its knowledge is kept up only for an evaluator that reads it

cdef struct Expansion:  # one more move for a node
    int node
    MoveCode move
    double merit
    MoveScore score

cdef struct FoundLine:
    int length
    MoveCode moves[LONGEST_LINE + 1]
    u64 outcome
    double merit, win

cdef struct Beam:
    int width, seat, unseen_before, to_sure_end
    bint keeps_knowledge
    const Knowledge* known  # at the start
    int met_count, found_count
    u64 met[WIDEST_BEAM * (LONGEST_LINE + 1)]  # outcomes
    FoundLine found[WIDEST_BEAM * (LONGEST_LINE + 1)]
    BeamNode nodes[2][WIDEST_BEAM]

cdef object BY_MERIT = attrgetter("merit")


cdef u64 hash_cards(CardSet cards, u64 salt) noexcept nogil:
    cdef MoveCode[MAX_CARDS + 4] listed
    cdef u64 total = 0
    cdef int i
    for i in range(write_cards(listed, 0, cards) - listed):
        total += scramble(FIRST_TWIN[card_of(listed[i])] + salt)
    return total


cdef u64 hash_outcome(const State* state, int seat) noexcept nogil:
    cdef const Turn* turn = &state.turn
    cdef u64 numbers = turn.step | turn.depth << 8 | turn.extra_turns << 16 | turn.owed << 24
    numbers |= <u64>state.deck.unseen_draws << 32 | <u64>state.forests[seat].counters[COUNT_CAVE] << 40
    numbers |= <u64>(turn.step == STEP_PAY and turn.bonus) << 48 | <u64>turn.mover << 56
    numbers = scramble(numbers) + state.forests[seat].key
    return numbers + hash_cards(state.seats[seat].hand, 1000) + hash_cards(state.clearing, 2000)


cdef inline const Knowledge* knowledge_at(const Beam* beam, const BeamNode* node) noexcept nogil:
    return &node.table.knowledge if beam.keeps_knowledge else beam.known


cdef bint is_complete(const Beam* beam, const BeamNode* node) noexcept nogil:
    return node.length and (ends_line(&node.table.state, beam.unseen_before) or node.length >= LONGEST_LINE)


cdef void push(const Beam* beam, BeamNode* node, MoveCode move) noexcept nogil:
    cdef Witness witness = Witness(&node.table.knowledge, NULL)
    apply_move(&node.table.state, move, &witness if beam.keeps_knowledge else NULL)
    node.moves[node.length] = move
    node.length += 1


cdef void expand(MoveScorer scorer, const Beam* beam, BeamNode* node, const BeamNode* parent,
                 MoveCode move) noexcept nogil:
    memcpy(node, parent, <char*>&parent.moves[parent.length] - <char*>parent)
    copy_table(&node.table.state, &parent.table.state)
    if beam.keeps_knowledge:
        copy_knowledge(&node.table.knowledge, &parent.table.knowledge)
    while True:
        push(beam, node, move)
        move = 0 if is_complete(beam, node) else obvious_move(&node.table.state, scorer.scratch)
        if not move:
            return


cdef int best_expansions(MoveScorer scorer, const Beam* beam, const BeamNode* nodes, int count,
                         Expansion* expansions) noexcept nogil:
    """The best next moves of all nodes, best first. Twice the beam's width, since some will be the same line."""
    cdef int found = 0, index, choices, i, place, better, span
    for index in range(count):
        choices = list_choices(&nodes[index].table.state, scorer.moves)
        scorer.score_moves(&nodes[index].table.state, knowledge_at(beam, &nodes[index]), choices)
        for i in range(choices):
            if found == 2 * beam.width and scorer.merits[i] <= expansions[found - 1].merit:
                continue
            better, span = 0, FAMILY_SPAN * (kind_of(scorer.moves[i]) == PLACE)
            for place in range(max(i - span, 0), min(i + span + 1, choices)):
                better += scorer.moves[place] >> 8 == scorer.moves[i] >> 8 and (
                    scorer.merits[place] > scorer.merits[i] or (scorer.merits[place] == scorer.merits[i] and place < i)
                )
            if better >= 2 + (beam.width > WIDE_BEAM):
                continue
            place = found
            while place and expansions[place - 1].merit < scorer.merits[i]:
                expansions[place] = expansions[place - 1]
                place -= 1
            expansions[place] = Expansion(index, scorer.moves[i], scorer.merits[i], scorer.details[i])
            found = min(found + 1, 2 * beam.width)
    return found


cdef void keep_line(MoveScorer scorer, Beam* beam, BeamNode* node, u64 outcome, const Expansion* last) noexcept nogil:
    """`last` is the expansion that ended it, or NULL."""
    cdef FoundLine* line = &beam.found[beam.found_count]
    cdef State* state = &node.table.state
    cdef Witness witness = Witness(&node.table.knowledge, NULL)
    cdef Outlook outlook
    beam.found_count += 1
    line.length, line.outcome = node.length, outcome
    memcpy(line.moves, node.moves, node.length * sizeof(MoveCode))
    if last and last.score.scored and not beam.unseen_before:
        line.merit, line.win = last.merit, last.score.win
        return
    make_obvious_moves(state, &witness if beam.keeps_knowledge else NULL, scorer.scratch)
    scorer.judge(state, knowledge_at(beam, node), beam.seat, beam.to_sure_end, &outlook)
    line.merit, line.win = merit_of(&outlook, state.players, beam.seat, scorer.win_points), outlook.wins[beam.seat]


cdef bint is_new(Beam* beam, u64 outcome) noexcept nogil:
    cdef int i
    for i in range(beam.met_count):
        if beam.met[i] == outcome:
            return False
    beam.met[beam.met_count] = outcome
    beam.met_count += 1
    return True


cdef void grow_lines(MoveScorer scorer, Beam* beam, double window) noexcept nogil:
    cdef Expansion[2 * WIDEST_BEAM + 1] expansions
    cdef BeamNode* nodes = beam.nodes[0]
    cdef BeamNode* grown = beam.nodes[1]
    cdef int count = 1, expanded, taken, i
    cdef double best = -INFINITY
    cdef u64 outcome
    if is_complete(beam, nodes):
        keep_line(scorer, beam, nodes, hash_outcome(&nodes.table.state, beam.seat), NULL)
        return
    while count:
        expanded = best_expansions(scorer, beam, nodes, count, expansions)
        count = taken = 0
        for i in range(expanded):
            if taken == beam.width or (taken and expansions[i].merit < max(best, expansions[0].merit) - window):
                break
            expand(scorer, beam, &grown[count], &nodes[expansions[i].node], expansions[i].move)
            outcome = hash_outcome(&grown[count].table.state, beam.seat)
            if not is_new(beam, outcome):
                continue
            taken += 1
            if is_complete(beam, &grown[count]):
                keep_line(scorer, beam, &grown[count], outcome, &expansions[i])
                best = max(best, beam.found[beam.found_count - 1].merit)
            else:
                count += 1
        nodes, grown = grown, nodes


cdef object candidate_of(const FoundLine* line, double win_points):
    moves = tuple([new_move(line.moves[i]) for i in range(line.length)])
    return Candidate(moves, line.outcome, line.merit, line.merit - win_points * line.win, line.win)


def find_lines(MoveScorer scorer not None, view, start, int width, double window=INFINITY):
    """The most promising lines that begin with the moves `start`, best first.

    With a `window`, it drops whatever falls that many points behind, finished or not.
    """
    cdef View seen = require_turn(view)
    cdef const State* state = &seen.table.state
    cdef list codes = [code_of(move) for move in start]
    if codes:
        preview(seen, [new_move(code) for code in codes])  # it raises if they are illegal
    if not scorer.beam:  # most of it is never touched, and so costs nothing
        scorer.beam = PyMem_Malloc(sizeof(Beam))
    if not scorer.beam:
        raise MemoryError
    cdef Beam* beam = <Beam*>scorer.beam
    cdef BeamNode* root = beam.nodes[0]
    beam.width, beam.seat, beam.unseen_before = max(1, min(width, <int>WIDEST_BEAM)), seen.seat, state.deck.unseen_draws
    beam.to_sure_end = beam.unseen_before + draws_to_sure_end(state)
    beam.keeps_knowledge, beam.known = scorer.evaluator.reads_history, &seen.table.knowledge
    beam.met_count = beam.found_count = root.length = 0
    copy_table(&root.table.state, state)
    copy_knowledge(&root.table.knowledge, beam.known)
    for code in codes:
        if not is_complete(beam, root):
            push(beam, root, code)
    with nogil:
        grow_lines(scorer, beam, window)
    scorer.evaluator.raise_failure()
    lines = [candidate_of(&beam.found[i], scorer.win_points) for i in range(beam.found_count)]
    lines.sort(key=BY_MERIT, reverse=True)
    return lines


def first_moves(MoveScorer scorer not None, view, double window):
    """The best move with each card or face, if within `window` points of the best of all. Best first."""
    cdef View seen = require_turn(view)
    cdef int count = list_choices(&seen.table.state, scorer.moves), i
    cdef dict best = {}
    with nogil:
        scorer.score_moves(&seen.table.state, &seen.table.knowledge, count, 0)
    scorer.evaluator.raise_failure()
    for merit, move in sorted([(scorer.merits[i], scorer.moves[i]) for i in range(count)], reverse=True):
        if merit >= scorer.merits[scorer.best] - window:
            best.setdefault(move >> 8, move)
    return [new_move(move) for move in best.values()]
