# A check of a game's invariants. A checked build runs it after every move.

cdef list places_of_cards(const Table* table):
    """Every card that is somewhere, once for each place."""
    cdef const State* state = &table.state
    cdef list cards = [*cards_of(state.clearing), *cards_of(table.knowledge.gone)]
    cards += [state.cards[i] for i in range(state.deck.pool)]
    cards += [card for card in range(MAX_CARDS) if table.knowledge.spots[card].seat != NOBODY]
    for seat in range(state.players):
        cards += cards_of(state.seats[seat].hand) + cards_of(table.knowledge.memories[seat].caved)
        cards += cards_of(table.knowledge.memories[seat].mulliganed)
        cards += [host_at(&state.forests[seat], tree).card for tree in range(state.forests[seat].trees)]
    return [card for card in cards if card]


cdef str forest_fault(const Table* table, int seat):
    """Compares what was kept up to date move by move with the same forest grown afresh."""
    cdef const Forest* kept = &table.state.forests[seat]
    cdef Table* fresh = <Table*>allocate(sizeof(Table))
    cdef Forest* grown = &fresh.state.forests[0]
    try:
        clear_table(&fresh.state, 1, 0)
        grow_forest(fresh, 0, forest_of(table, seat))
        grown.counters[COUNT_CAVE] = kept.counters[COUNT_CAVE]
        if kept.counters[:sizeof(kept.counters)] != grown.counters[:sizeof(kept.counters)]:
            return "its counters"
        for room in range(8):
            fits = [has_room(kept, room, tree) for tree in range(kept.trees)]
            wanted = [has_room(grown, room, tree) for tree in range(kept.trees)]
            if fits != wanted or sum(fits) != kept.room_counts[room]:
                return "where cards fit"
        return None
    finally:
        PyMem_Free(fresh)


def consistency_fault(Game game not None):
    """What is wrong with a game's state, or None."""
    cdef const State* state = &game.table.state
    cdef MoveCode[MAX_MOVES] codes
    cards = places_of_cards(game.table)
    if len(cards) != len(set(cards)):
        return "a card is in two places"
    if game.order is not None and set(cards) != set(game.order) - {0}:
        return "a card is in no place"
    if state.deck.size != state.deck.pool + WINTERS - state.deck.winters:
        return "the deck's size is wrong"
    if state.clearing_size != count_cards(state.clearing):
        return "the clearing's size is wrong"
    if state.turn.depth > DEEPEST_STACK * (1 if game.order is not None else 2):
        return "too many steps wait"
    if count_moves(state, codes) != list_moves(state, codes) or is_over(state) != (list_moves(state, codes) == 0):
        return "the moves are miscounted"
    for seat in range(state.players):
        if state.seats[seat].held != count_cards(state.seats[seat].hand) or state.seats[seat].held > HAND_LIMIT:
            return f"seat {seat}'s hand has the wrong size"
        if any_card(without(game.table.knowledge.memories[seat].surely_held, state.seats[seat].hand)):
            return f"seat {seat}'s hand lacks a card that is known to be there"
        fault = forest_fault(game.table, seat)
        if fault is not None:
            return f"seat {seat}'s forest is wrong about {fault}"
    return None
