# From plain data to structs. position_checks has vouched for the numbers; the rules judge where each card fits.

cdef int grow_forest(Table* table, int seat, object trees) except -1:
    cdef Forest* forest = &table.state.forests[seat]
    cdef Player* player = &table.state.seats[seat]
    cdef MoveCode play
    cdef u32 number, side
    for tree in trees:
        number = forest.trees
        put_down(forest, player, card_move(SAPLING, 0) if tree.is_sapling else card_move(PLANT, tree.card))
        if tree.is_sapling and tree.card is not None:
            put_face_down(&table.knowledge, seat, tree.card, number)
        elif not tree.is_sapling:
            add_card(&table.knowledge.shown, tree.card)
        for side in (BOTTOM, TOP, LEFT, RIGHT):  # what lies below may let others share the top
            for card in getattr(tree, SIDES[side]):
                play = move_code(PLACE, card, side, number)
                if not has_room(forest, face_of(play).room, number):
                    name = card.face(SIDES[side]).name
                    error = PositionError(f"{name} cannot share the {SIDES[side]} of seat {seat}'s tree {number + 1}")
                    error.place = (seat, number + 1, SIDES[side])
                    raise error
                put_down(forest, player, play)
                table.knowledge.spots[<int>card] = Spot(seat, number, side)
                add_card(&table.knowledge.shown, card)
    return 0


cdef int fill_seat(Table* table, int index, object seat) except -1:
    cdef Knowledge* knowledge = &table.knowledge
    cdef Memory* memory = &knowledge.memories[index]
    cdef Player* player = &table.state.seats[index]
    grow_forest(table, index, seat.forest)
    table.state.forests[index].counters[COUNT_CAVE] = seat.cave
    table.state.forests[index].extra = seat.extra
    player.held = seat.hand_size
    player.armed |= player.waiting
    player.waiting &= <u32>sum([1 << bit for bit, (card, _) in enumerate(WATCHERS) if card in seat.waiting])
    player.armed &= ~player.waiting
    memory.mulligan, memory.caved_count = seat.mulligan, seat.caved_from_hand
    memory.taken = memory.surely_held = set_of(seat.known)
    for doubt in seat.doubts:
        for card in doubt.taken:
            add_card(&memory.taken, card)
            knowledge.taken_at[<int>card] = knowledge.doubt_count
        tree = NOBODY if doubt.tree is None else doubt.tree - 1
        knowledge.doubts[knowledge.doubt_count] = Doubt(doubt.unknown, index, doubt.hidden, tree)
        knowledge.doubt_count += 1
    for card in seat.known:
        knowledge.taken_at[<int>card] = knowledge.doubt_count
    knowledge.shown = either(knowledge.shown, memory.taken)
    return 0


cdef int fill_turn(State* state, object position) except -1:
    cdef Turn* turn = &state.turn
    turn.step = STEP_CODE[position.steps[0]] if position.steps else STEP_OVER
    turn.mover = position.to_move or 0
    for step in position.steps[:0:-1]:
        state.stack[turn.depth] = STEP_CODE[step]
        turn.depth += 1
    turn.queued, turn.extra_turns, turn.owed = position.queued, position.extra_turns, position.to_draw
    payment = position.payment
    if payment is not None:
        turn.owed, turn.bonus, turn.triggers = payment.owed, payment.bonus, payment.triggers
        turn.play = card_move(PLANT, payment.card)
        if payment.side is not None:
            turn.play = move_code(PLACE, payment.card, SIDES.index(payment.side), 0)
    return 0


cdef bint doubts_can_hold(View view) except -1:
    """For the viewer's own doubts too, since the other seats' views of a sample will hold them."""
    cdef Sampler* sampler = <Sampler*>allocate(sizeof(Sampler))
    cdef bint possible = prepare_sampler(sampler, &view.table.state, &view.table.knowledge, view.setup, view.seat)
    possible &= weigh_doubts(sampler, &view.table.state, &view.table.knowledge, view.seat)
    PyMem_Free(sampler)
    return possible


def view_of(position):
    from forest_shuffle.engine.position_checks import checked_position
    position = checked_position(position, DEEPEST_STACK)
    cdef View view = View.__new__(View, UNSET)
    cdef State* state = &view.table.state
    cdef Knowledge* knowledge = &view.table.knowledge
    view.setup, view.seat = setup_for(len(position.seats), position.expansions), position.seat
    clear_table(state, view.setup.players, view.setup.expansions)
    clear_knowledge(knowledge)
    for index, seat in enumerate(position.seats):
        fill_seat(view.table, index, seat)
    fill_turn(state, position)
    make_blind(state)
    state.deck.size, state.deck.winters = position.deck_size, position.winters
    state.clearing = set_of(position.clearing)
    state.clearing_size = len(position.clearing) + position.unnamed_clearing
    state.seats[view.seat].hand = set_of(position.hand)
    knowledge.gone = set_of(position.gone)
    knowledge.shown = either(knowledge.shown, either(knowledge.gone, state.clearing))
    cdef Memory* memory = &knowledge.memories[view.seat]
    memory.caved, memory.mulliganed = set_of(position.caved), set_of(position.mulliganed)
    saplings = [tree.card for tree in position.seats[view.seat].forest if tree.is_sapling and tree.card]
    memory.drawn = set_of([*position.hand, *position.caved, *position.mulliganed, *saplings])
    if not doubts_can_hold(view):
        raise PositionError("a hand is too small or too large for the cards known to have entered it")
    return view


def game_with(View view not None, hands, deck):
    """The game that fits a view and has these hands and this deck."""
    from forest_shuffle.engine.position_checks import checked_hidden_cards
    hands, order = checked_hidden_cards(position_of(view), view.unseen, hands, deck)
    cdef Game game = Game.__new__(Game, UNSET)
    cdef State* state = &game.table.state
    cdef Memory* memory
    game.setup = view.setup
    copy_state(state, &view.table.state)
    copy_knowledge(&game.table.knowledge, &view.table.knowledge)
    lay_deck(state, <bytes>order, len(order))
    for seat in range(state.players):
        memory = &game.table.knowledge.memories[seat]
        state.seats[seat].hand = set_of(hands[seat])
        memory.drawn = either(memory.drawn, state.seats[seat].hand)
    return game
