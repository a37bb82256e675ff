# From a view's structs to plain data. Whatever tells only of history is left out, so equal knowledge compares equal.

cdef object payment_of(const Turn* turn):
    if turn.step != STEP_PAY:
        return None
    move = new_move(turn.play)
    bonus = bool(turn.bonus and face_of(turn.play).bonuses)
    return plain.Payment(move.card, move.side, turn.owed, bonus, turn.triggers)


cdef tuple forest_of(const Table* table, int seat):
    cdef const Forest* forest = &table.state.forests[seat]
    cdef const Spot* spot
    cdef list trees = []
    cdef int card
    for tree in range(forest.trees):
        card = host_at(forest, tree).card
        trees.append([CARD_OBJECTS[card], card == 0, (), (), (), ()])
    for card in range(MAX_CARDS):
        spot = &table.knowledge.spots[card]
        if spot.seat == seat and spot.side == NOBODY:
            trees[spot.tree][0] = CARD_OBJECTS[card]
        elif spot.seat == seat:
            trees[spot.tree][2 + spot.side] += (CARD_OBJECTS[card],)
    return tuple([plain.Tree(*fields) for fields in trees])


cdef tuple doubts_of(const Knowledge* knowledge, int seat):
    cdef list doubts = []
    cdef CardSet listed = no_cards(), taken
    cdef const Doubt* doubt
    for index in range(knowledge.doubt_count):
        doubt = &knowledge.doubts[index]
        if doubt.seat != seat:
            continue
        taken = without(in_doubt_at(knowledge, seat, index), listed) if doubt.hidden else no_cards()
        listed = either(listed, taken)
        if any_card(listed):
            tree = None if doubt.tree == NOBODY else doubt.tree + 1
            doubts.append(plain.Doubt(bool(doubt.hidden), doubt.unknown, tree, cards_of(taken)))
    return tuple(doubts)


cdef object seat_of(const Table* table, int seat):
    cdef const Memory* memory = &table.knowledge.memories[seat]
    cdef const Player* player = &table.state.seats[seat]
    return plain.Seat(
        forest=forest_of(table, seat),
        cave=table.state.forests[seat].counters[COUNT_CAVE],
        hand_size=player.held,
        known=cards_of(memory.surely_held),
        doubts=doubts_of(&table.knowledge, seat),
        mulligan=bool(memory.mulligan),
        caved_from_hand=memory.caved_count,
        waiting=tuple([card for bit, (card, _) in enumerate(WATCHERS) if player.waiting >> <int>bit & 1]),
        extra=table.state.forests[seat].extra,
    )


def position_of(View view not None):
    cdef const State* state = &view.table.state
    cdef const Memory* memory = &view.table.knowledge.memories[view.seat]
    cdef bint running = not is_over(state)
    if view.position is None:
        waiting = [STEPS[state.stack[i]] for i in range(state.turn.depth)]
        view.position = plain.Position(
            seats=tuple([seat_of(view.table, seat) for seat in range(state.players)]),
            expansions=view.expansions,
            seat=view.seat,
            to_move=view.to_move,
            hand=view.hand,
            clearing=view.clearing,
            deck_size=view.deck_size,
            winters=view.winters,
            gone=view.gone,
            caved=cards_of(memory.caved),
            mulliganed=cards_of(memory.mulliganed),
            steps=(view.step, *waiting[::-1]) if running else (),
            queued=state.turn.queued * running,
            payment=view.payment,
            to_draw=state.turn.owed if step_kind(state) == STEP_HAND_TO_CAVE else 0,
            extra_turns=view.extra_turns,
            unnamed_clearing=state.clearing_size - count_cards(state.clearing),
        )
    return view.position
