"""A beam search through the mover's own turn, so that a play is judged with its payment and what follows."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memcpy

from forest_shuffle.ai.search.choices cimport *
from forest_shuffle.ai.search.evaluators cimport Outlook, merit_of
from forest_shuffle.ai.search.lookahead cimport Scout
from forest_shuffle.engine.cardset cimport pop_card
from forest_shuffle.engine.chance cimport scramble
from forest_shuffle.engine.core cimport Table, View, code_of, new_move
from forest_shuffle.engine.knowledge cimport Witness, copy_knowledge
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.scoring cimport lead_of
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

from forest_shuffle.ai.search.candidates import Candidate
from forest_shuffle.engine.core import preview

cdef enum:
    WIDEST_BEAM = 32
    LONGEST_LINE = 48  # the rest of a longer one is left to the next search
    MOST_OF_A_KIND = 2  # trees tried for one face, so that they do not crowd out other plays

cdef struct Shoot:  # a line so far
    int length
    MoveCode moves[LONGEST_LINE + 1]
    Table table

cdef struct Bud:  # one more move for a shoot
    int shoot
    MoveCode move
    double merit


cdef u64 hash_cards(CardSet cards, u64 salt) noexcept nogil:
    cdef u64 total = 0
    cdef u32 card = pop_card(&cards)
    while card:
        total += scramble(FIRST_TWIN[card] + salt)
        card = pop_card(&cards)
    return total


cdef u64 hash_outcome(const State* state, int seat) noexcept nogil:
    cdef const Turn* turn = &state.turn
    cdef u64 numbers = turn.step | turn.depth << 8 | turn.extra_turns << 16 | turn.owed << 24
    numbers |= <u64>state.deck.unseen_draws << 32 | <u64>state.forests[seat].counters[COUNT_CAVE] << 40
    numbers |= <u64>(turn.step == STEP_PAY and turn.bonus) << 48 | <u64>turn.mover << 56
    numbers = scramble(numbers) + state.forests[seat].key
    return numbers + hash_cards(state.seats[seat].hand, 1000) + hash_cards(state.clearing, 2000)


cdef bint is_complete(const Shoot* shoot, int unseen_before) noexcept nogil:
    return shoot.length and (ends_line(&shoot.table.state, unseen_before) or shoot.length >= LONGEST_LINE)


cdef void push(Shoot* shoot, MoveCode move) noexcept nogil:
    cdef Witness witness = Witness(&shoot.table.knowledge, NULL)
    apply_move(&shoot.table.state, move, &witness)
    shoot.moves[shoot.length] = move
    shoot.length += 1


cdef void push_obvious(Scout scout, Shoot* shoot, int unseen_before) noexcept nogil:
    cdef MoveCode move
    while not is_complete(shoot, unseen_before):
        move = obvious_move(&shoot.table.state, scout.scratch)
        if not move:
            return
        push(shoot, move)


cdef void copy_shoot(Shoot* target, const Shoot* source) noexcept nogil:
    memcpy(target, source, <char*>&source.moves[source.length] - <char*>source)
    copy_table(&target.table.state, &source.table.state)
    copy_knowledge(&target.table.knowledge, &source.table.knowledge)


cdef int best_buds(Scout scout, const Shoot* shoots, int count, Bud* buds, int most) noexcept nogil:
    """The best next moves of all shoots, best first."""
    cdef int found = 0, index, choices, i, place, better
    for index in range(count):
        choices = list_choices(&shoots[index].table.state, scout.moves)
        scout.weigh_moves(&shoots[index].table.state, &shoots[index].table.knowledge, choices)
        for i in range(choices):
            better = 0
            for place in range(max(i - 16, 0), min(i + 17, choices)):  # one face's places are listed together
                better += scout.moves[place] >> 8 == scout.moves[i] >> 8 and (
                    scout.merits[place] > scout.merits[i] or (scout.merits[place] == scout.merits[i] and place < i)
                )
            if better >= MOST_OF_A_KIND:
                continue
            place = found
            while place and buds[place - 1].merit < scout.merits[i]:
                buds[place] = buds[place - 1]
                place -= 1
            buds[place] = Bud(index, scout.moves[i], scout.merits[i])
            found = min(found + 1, most)
    return found


cdef object candidate_of(Scout scout, Shoot* shoot, View start):
    cdef const State* before = &start.table.state
    cdef int seat = start.seat, to_sure_end = before.deck.unseen_draws + draws_to_sure_end(before)
    cdef State* state = &shoot.table.state
    cdef Witness witness = Witness(&shoot.table.knowledge, NULL)
    cdef Outlook outlook
    cdef u64 outcome = hash_outcome(state, seat)
    make_obvious_moves(state, &witness, scout.scratch)
    scout.judge(state, &shoot.table.knowledge, seat, to_sure_end, &outlook)
    return Candidate(
        tuple([new_move(shoot.moves[i]) for i in range(shoot.length)]),
        outcome,
        merit_of(&outlook, state.players, seat, scout.win_points),
        lead_of(outlook.scores, state.players, seat),
        outlook.wins[seat],
    )


cdef list grow_lines(Scout scout, Shoot* shoots, Shoot* grown, View start, int beam):
    cdef int seat = start.seat, unseen_before = start.table.state.deck.unseen_draws
    cdef Bud[2 * WIDEST_BEAM + 1] buds
    cdef int count = 1, budding, taken, i
    cdef list lines = []
    cdef set met = set()
    while count:
        with nogil:
            budding = best_buds(scout, shoots, count, buds, 2 * beam)  # some will turn out to be the same line
        count = taken = 0
        for i in range(budding):
            copy_shoot(&grown[count], &shoots[buds[i].shoot])
            push(&grown[count], buds[i].move)
            push_obvious(scout, &grown[count], unseen_before)
            outcome = hash_outcome(&grown[count].table.state, seat)
            if outcome in met:
                continue
            met.add(outcome)
            if is_complete(&grown[count], unseen_before):
                lines.append(candidate_of(scout, &grown[count], start))
            else:
                count += 1
            taken += 1
            if taken == beam:
                break
        shoots, grown = grown, shoots
    return lines


def find_lines(Scout scout not None, view, start, int beam):
    """The most promising lines that begin with the moves `start`, best first."""
    cdef View seen = require_turn(view)
    cdef int unseen_before = seen.table.state.deck.unseen_draws
    cdef list codes = [code_of(move) for move in start]
    if codes:
        preview(seen, [new_move(code) for code in codes])  # it raises if they are illegal
    beam = max(1, min(beam, <int>WIDEST_BEAM))
    cdef Shoot* shoots = <Shoot*>PyMem_Malloc(2 * beam * sizeof(Shoot))
    if not shoots:
        raise MemoryError
    try:
        shoots.length = 0
        copy_table(&shoots.table.state, &seen.table.state)
        copy_knowledge(&shoots.table.knowledge, &seen.table.knowledge)
        for code in codes:
            if not is_complete(shoots, unseen_before):
                push(shoots, code)
        if is_complete(shoots, unseen_before):
            lines = [candidate_of(scout, shoots, seen)]
        else:
            lines = grow_lines(scout, shoots, shoots + beam, seen, beam)
    finally:
        PyMem_Free(shoots)
    scout.evaluator.raise_failure()
    return sorted(lines, key=lambda line: -line.merit)
