# The positions at the ends of lines, and mixtures of them, by which the coach finds where two lines differ.

def line_end(MoveScorer scorer not None, view, moves):
    """The view after a line and its obvious sequel. A second card is chosen without a look at the first."""
    cdef View end = preview(require_turn(view), moves)
    cdef State* state = &end.table.state
    cdef Witness witness = Witness(&end.table.knowledge, NULL)
    make_obvious_moves(state, &witness, scorer.scratch)
    if state.turn.step == STEP_SECOND_DRAW:
        scorer.score_moves(state, &end.table.knowledge, list_choices(state, scorer.moves))
        scorer.evaluator.raise_failure()
        apply_move(state, scorer.moves[scorer.best], &witness)
    return end


def cards_drawn(View end not None):
    """From the deck, since the view that this is a preview of."""
    return end.table.state.deck.unseen_draws


cdef CardSet card_set(cards, const Setup* setup) except *:
    cdef CardSet found = no_cards()
    for card in cards:
        if not has_card(&setup.cards, <u8>card):
            raise ValueError(f"card {card} is not in the game")
        add_card(&found, card)
    return found


def judge_mixture(MoveScorer scorer not None, View start not None, mixture):
    """The final scores that are expected where the parts of several line ends are put together."""
    cdef View forest = <View?>mixture.forest, turn = <View?>mixture.turn, deck = <View?>mixture.deck
    cdef State* state = &scorer.blind
    cdef Outlook outlook
    cdef int seat = start.seat
    if not start.setup == forest.setup == turn.setup == deck.setup:
        raise ValueError("the views are of different games")
    if min(mixture.unnamed, mixture.revealed) < 0 or len(mixture.hand) + mixture.unnamed > HAND_LIMIT:
        raise ValueError("no hand or clearing is of that size")
    copy_table(state, &turn.table.state)
    copy_forest(&state.forests[seat], &forest.table.state.forests[seat])
    state.deck, state.seats[seat] = deck.table.state.deck, forest.table.state.seats[seat]
    state.seats[seat].hand = card_set(mixture.hand, start.setup)
    state.clearing = card_set(mixture.clearing, start.setup)
    state.seats[seat].held = count_cards(state.seats[seat].hand) + mixture.unnamed
    state.clearing_size = count_cards(state.clearing) + mixture.revealed
    scorer.judge(state, &start.table.knowledge, seat, draws_to_sure_end(&start.table.state), &outlook)
    scorer.evaluator.raise_failure()
    return [outlook.scores[<int>it] for it in range(state.players)]
