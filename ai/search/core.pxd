# The parts of the search that training uses too.

cimport cython

from forest_shuffle.ai.evaluation.core cimport BATCH, Evaluator
from forest_shuffle.ai.evaluation.outlook cimport Outlook
from forest_shuffle.ai.search.control_variate cimport CardValues, ControlVariate
from forest_shuffle.ai.search.history cimport HistoryTable, Sibling
from forest_shuffle.engine.core cimport Table
from forest_shuffle.engine.knowledge cimport Knowledge
from forest_shuffle.engine.state cimport State
from forest_shuffle.engine.vocabulary cimport MAX_MOVES, CardSet, MoveCode, u64

cdef enum:
    LONGEST_POLICY_LINE = 32
    MOST_FAMILIES = 24  # two faces for each card in hand, and drawing, taking and saplings
    ROUNDS = 12  # that get values of their own; the last takes in any further ones
    STEPS = 2 * ROUNDS  # each round's events, and then the seat's own choices

cdef struct PolicyLine:  # a line, or the start of a long one
    int length
    bint judged  # or it was chosen without thought, and has no merit
    double merit, win
    MoveCode moves[LONGEST_POLICY_LINE]

cdef struct SeatValue:
    double lead, win

cdef struct MoveScore:  # beside a move's merit
    bint scored  # or its merit is a guess from its family's
    bint complete  # it ends a line
    double win

cdef struct Choice:  # among the families of moves that were kept
    int count
    int starts[MOST_FAMILIES + 1]  # among the scorer's moves
    Sibling families[MOST_FAMILIES]
    MoveCode moves[MOST_FAMILIES]  # the best of each
    MoveScore details[MOST_FAMILIES]

cdef struct WaitingMove:  # for the evaluator's answer
    int index
    Outlook outlook


cdef int keep_greediest(const State* state, MoveCode* moves, int count) noexcept nogil


@cython.final
cdef class MoveScorer:
    cdef readonly Evaluator evaluator
    cdef readonly double win_points
    cdef bint asked_evaluator  # for the latest judgement
    cdef State blind
    cdef Knowledge recalled
    cdef MoveCode scratch[MAX_MOVES]
    cdef void* beam  # room for find_lines
    cdef int waiting_count
    cdef WaitingMove waiting[BATCH]
    # The result of score_moves:
    cdef MoveCode moves[MAX_MOVES]
    cdef double merits[MAX_MOVES]
    cdef MoveScore details[MAX_MOVES]
    cdef int best
    cdef Outlook best_outlook

    cdef void submit(self, const State* blind, const Knowledge* knowledge, int seat, int to_sure_end,
                     Outlook* outlook) noexcept nogil
    cdef bint submit_after(self, const State* state, const Knowledge* knowledge, MoveCode move,
                           Outlook* outlook) noexcept nogil
    cdef void judge(self, const State* blind, const Knowledge* knowledge, int seat, int to_sure_end,
                    Outlook* outlook) noexcept nogil
    cdef void score_moves(self, const State* state, const Knowledge* knowledge, int count,
                          float place_reach=*) noexcept nogil


@cython.final
cdef class RolloutPolicy:
    cdef MoveScorer scorer
    cdef HistoryTable history
    cdef State ahead
    cdef Knowledge recalled
    cdef u64 salt  # keeps the history of one position out of the next
    cdef MoveCode listed[MAX_MOVES]
    cdef Sibling cards[MAX_MOVES]  # beside the scorer's moves

    cdef void finish(self, PolicyLine* line, const State* state, const Knowledge* knowledge, u64 context) noexcept nogil
    cdef void choose(self, PolicyLine* best, const State* state, const Knowledge* knowledge, u64 context) noexcept nogil


@cython.final
cdef class Rollout:
    cdef readonly MoveScorer scorer
    cdef RolloutPolicy policy
    cdef int seat
    cdef u64 searches  # begun so far; a line has its index for only one of them
    cdef CardValues card_values
    cdef ControlVariate fresh_luck, world_luck
    cdef SeatValue found  # by how much the seat's choices in this round have beaten what it expected of them
    cdef Table world, trial

    cdef void begin(self, const Table* table, CardSet unseen) noexcept nogil
    cdef void follow(self, Rollout leader) noexcept nogil
    cdef void enter_world(self) noexcept nogil
    cdef int in_turn(self, int turn, int lines) noexcept nogil
    cdef SeatValue present_value(self) noexcept nogil
    cdef SeatValue without_luck(self, SeatValue value, const ControlVariate* luck) noexcept nogil
    cdef bint play_turns(self, bint own, u64 context, ControlVariate* luck, SeatValue* value) noexcept nogil
    cdef int play_on(self, int index, const MoveCode* moves, int length, int horizon, SeatValue* values) noexcept nogil
