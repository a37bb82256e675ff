# A control variate: the luck of a seat's draws in one world. Its mean is zero, so taking it off removes only noise.

from forest_shuffle.ai.evaluation.core cimport Evaluator
from forest_shuffle.ai.evaluation.outlook cimport Outlook
from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.knowledge cimport Knowledge, Witness, note_shown
from forest_shuffle.engine.rules cimport end_turn, leave_hand
from forest_shuffle.engine.scoring cimport lead_of
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

cdef struct CardValues:
    float values[256]  # the seat's lead with that card in hand; only differences count
    double win_slope  # the chance of winning that a point adds

cdef struct ControlVariate:
    CardSet undrawn
    double total  # the value of the undrawn cards
    double points


cdef inline void start_control_variate(ControlVariate* luck, const CardValues* card_values,
                                       CardSet unseen) noexcept nogil:
    luck.undrawn, luck.total, luck.points = unseen, 0, 0
    while any_card(unseen):
        luck.total += card_values.values[pop_card(&unseen)]


cdef inline void note_draws(ControlVariate* luck, const CardValues* card_values, const Knowledge* knowledge,
                            int players, int seat) noexcept nogil:
    """Each card that `seat` has drawn since the last call counts by its value above the mean of those it could be."""
    cdef CardSet own = both(luck.undrawn, knowledge.memories[seat].drawn), gone = knowledge.shown
    cdef int other
    cdef double mean = luck.total / max(count_cards(luck.undrawn), 1)
    for other in range(players):
        gone = either(gone, knowledge.memories[other].drawn)
    gone = both(gone, luck.undrawn)
    luck.undrawn = without(luck.undrawn, gone)
    while any_card(own):
        luck.points += card_values.values[pop_card(&own)] - mean
    while any_card(gone):
        luck.total -= card_values.values[pop_card(&gone)]


cdef inline void leave_room_for_a_card(State* state, Knowledge* knowledge) noexcept nogil:
    """Cuts the mover's turn short, with one more card in their hand that is still to be named."""
    cdef Witness witness = Witness(knowledge, NULL)
    cdef Player* player = &state.seats[state.turn.mover]
    cdef u32 card
    if player.held == HAND_LIMIT:
        card = nth_card(player.hand, 0)
        note_shown(knowledge, state, card)
        add_card(&knowledge.gone, card)
        leave_hand(player, card)
    player.held += 1
    state.deck.size -= 1
    state.turn.depth = state.turn.queued = state.turn.extra_turns = state.turn.owed = 0
    end_turn(state, &witness)


cdef inline void value_cards(CardValues* card_values, CardSet cards, Evaluator evaluator, State* state,
                             Knowledge* knowledge) noexcept nogil:
    """For the mover. It spoils the state."""
    cdef int seat = state.turn.mover
    cdef Outlook[256] outlooks
    cdef CardSet done = no_cards(), left = cards
    cdef double lead, win, leads = 0, wins = 0, squares = 0, products = 0
    cdef u32 card
    if state.deck.size <= WINTERS - state.deck.winters:
        return
    leave_room_for_a_card(state, knowledge)
    while any_card(left):
        card = pop_card(&left)
        if not has_card(&done, FIRST_TWIN[card]):
            add_card(&done, FIRST_TWIN[card])
            add_card(&state.seats[seat].hand, card)
            add_card(&knowledge.memories[seat].drawn, card)
            evaluator.submit(state, knowledge, seat, &outlooks[FIRST_TWIN[card]])
            drop_card(&state.seats[seat].hand, card)
            drop_card(&knowledge.memories[seat].drawn, card)
    evaluator.flush()
    left = done
    while any_card(left):
        card = pop_card(&left)
        lead, win = lead_of(outlooks[card].scores, state.players, seat), outlooks[card].wins[seat]
        leads, wins, squares, products = leads + lead, wins + win, squares + lead * lead, products + lead * win
    while any_card(cards):
        card = pop_card(&cards)
        card_values.values[card] = lead_of(outlooks[FIRST_TWIN[card]].scores, state.players, seat)
    cdef int count = max(count_cards(done), 1)
    card_values.win_slope = (products - leads * wins / count) / (squares - leads * leads / count + 1e-3)
