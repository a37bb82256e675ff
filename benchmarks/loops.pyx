"""The compiled loops of the benchmarks. Each releases the GIL, and returns counts that prove the work was done."""

from forest_shuffle.engine.chance cimport Generator, quick_bits, random_bits, scale, scramble
from forest_shuffle.engine.core cimport Game, seed_bits, setup_for
from forest_shuffle.engine.deck cimport Setup, deal, shuffle_deck
from forest_shuffle.engine.listing cimport list_moves
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.scoring cimport score
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

cdef struct Work:
    u64 moves, listed, points


cdef flat play_out(const Setup* setup, u64 seed, Work* work) noexcept nogil:
    cdef State state
    cdef u8[256] order
    cdef MoveCode[MAX_MOVES] moves
    cdef Generator generator = seed
    cdef int count, seat, made = 0, listed = 0
    shuffle_deck(order, setup, seed)
    deal(&state, setup, order, NULL)
    while not is_over(&state):
        count = list_moves(&state, moves)
        apply_move(&state, moves[scale(quick_bits(&generator), count)], NULL)
        made += 1
        listed += count
    work.moves += made
    work.listed += listed
    for seat in range(state.players):
        work.points += score(&state, seat)


def playouts(u32 games, seed, players=2, expansions=()):
    """Deals and plays random games, listing every legal move. Returns the moves made, moves listed and points."""
    cdef const Setup* setup = setup_for(players, expansions)
    cdef Generator generator = scramble(seed_bits(seed))
    cdef Work work = Work(0, 0, 0)
    with nogil:
        for _ in range(games):
            play_out(setup, random_bits(&generator), &work)
    return work.moves, work.listed, work.points


cdef flat list_once(const State* state, MoveCode* moves, Work* work) noexcept nogil:
    work.listed += list_moves(state, moves)


def list_repeatedly(Game game not None, u32 repeats):
    """Lists the legal moves again and again, and returns how many were written in all."""
    cdef State state
    cdef MoveCode[MAX_MOVES] moves
    cdef Work work = Work(0, 0, 0)
    copy_state(&state, &game.table.state)
    with nogil:
        for _ in range(repeats):
            list_once(&state, moves, &work)
    return work.listed


cdef flat apply_once(State* state, const State* before, MoveCode move) noexcept nogil:
    apply_move(state, move, NULL)
    take_back(state, before, move)


def apply_repeatedly(Game game not None, u32 repeats):
    """Makes and takes back each legal move again and again, and returns how many were made in all."""
    cdef State state, before
    cdef MoveCode[MAX_MOVES] moves
    copy_state(&before, &game.table.state)
    copy_state(&state, &before)
    cdef int count = list_moves(&before, moves), i
    with nogil:
        for _ in range(repeats):
            for i in range(count):
                apply_once(&state, &before, moves[i])
    return <u64>count * repeats
