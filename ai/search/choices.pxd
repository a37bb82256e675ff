# The moves that a search bothers to compare.

from forest_shuffle.engine.cardset cimport count_cards
from forest_shuffle.engine.core cimport View
from forest_shuffle.engine.knowledge cimport Witness
from forest_shuffle.engine.listing cimport list_moves
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.twins cimport list_distinct
from forest_shuffle.engine.vocabulary cimport *

cdef enum:
    SURE_END_REACH = 12  # cards in the deck, from which one turn may take them all


cdef inline bint surely_used(const State* state) noexcept nogil:
    """An extra turn is always worth having, and so are cards until one of them can end the game."""
    if not STEP_TRIGGER <= step_kind(state) <= STEP_EXTRA_TURN:
        return False
    if step_kind(state) == STEP_EXTRA_TURN and not STEP_ROWS[state.turn.step].count:
        return True
    return state.deck.winters < WINTERS - 1 and state.deck.size > SURE_END_REACH


cdef inline int list_choices(const State* state, MoveCode* moves) noexcept nogil:
    if surely_used(state):
        moves[0] = card_move(USE, 0)
        return 1
    return list_distinct(state, moves)


cdef inline MoveCode obvious_move(const State* state, MoveCode* scratch) noexcept nogil:
    """The `use` or `done` that needs no thought here, or 0 (which is `draw`, and never obvious)."""
    if surely_used(state):
        return card_move(USE, 0)
    cdef const Player* player = &state.seats[state.turn.mover]
    if STEP_HAND_TO_CAVE <= step_kind(state) <= STEP_PAID_GROUP and list_moves(state, scratch) == 1:
        if count_cards(player.hand) == player.held and count_cards(state.clearing) == state.clearing_size:
            return card_move(DONE, 0)
    return 0


cdef inline void make_obvious_moves(State* state, Witness* witness, MoveCode* scratch) noexcept nogil:
    cdef MoveCode move = obvious_move(state, scratch)
    while move:
        apply_move(state, move, witness)
        move = obvious_move(state, scratch)


cdef inline bint begins_turn(const State* state) noexcept nogil:
    return state.turn.step == STEP_TURN or state.turn.step == STEP_MULLIGAN or is_over(state)


cdef inline bint ends_line(const State* state, int unseen_before) noexcept nogil:
    """For a blind state, which had that many unseen draws where the line began."""
    return begins_turn(state) or state.deck.unseen_draws != unseen_before


cdef inline int draws_to_sure_end(const State* state) noexcept nogil:
    """The cards that, taken from here on, cannot but bring the last winter."""
    return state.deck.size - (WINTERS - 1 - state.deck.winters)


cdef inline View require_turn(object view):
    if not isinstance(view, View):
        raise TypeError(f"a bot chooses from a View, such as game.view(seat), not from a {type(view).__name__}")
    cdef const State* state = &(<View>view).table.state
    if is_over(state):
        refuse("the game is over")
    if state.turn.mover != (<View>view).seat:
        refuse(f"it is seat {state.turn.mover}'s turn, not seat {view.seat}'s")
    if count_cards(state.seats[state.turn.mover].hand) != state.seats[state.turn.mover].held:
        refuse("the view does not name all cards of its own hand")
    return view


cdef inline int refuse(str cause) except -1:
    from forest_shuffle.engine.errors import ForestShuffleError
    raise ForestShuffleError(f"there is no move to choose: {cause}")
