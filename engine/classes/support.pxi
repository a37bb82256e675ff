# Set-ups, seeds, memory, and cards as Python objects.

cdef Setup SETUPS[MAX_PLAYERS + 1][4]
cdef tuple CARD_OBJECTS = tuple([CARDS.get(number) for number in range(256)])


cdef tuple expansion_names(int bits):
    return tuple([name for bit, name in enumerate(EXPANSIONS) if bits >> bit & 1])


cdef const Setup* setup_for(object players, object expansions) except NULL:
    players = whole_number(players, "the number of players", setup_rules.MIN_PLAYERS, MAX_PLAYERS)
    names = setup_rules.checked_expansions(expansions)
    bits = sum([1 << EXPANSIONS.index(name) for name in names])
    cdef Setup* setup = &SETUPS[<int>players][<int>bits]
    if not setup.players:
        setup.cards = set_of(cards_in(names))
        setup.dealt = setup_rules.dealt_cards(players, names)
        setup.pile = setup_rules.winter_pile(players, names)
        setup.expansions, setup.players = bits, players
    return setup


cpdef u64 seed_bits(object seed) except? 0:
    """Any whole number, or None for a fresh one, as 64 bits."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    try:
        seed = operator.index(seed)
    except TypeError:
        raise ForestShuffleError(f"a seed must be a whole number, not {quoted(seed)}") from None
    cdef u64 bits = 0, mask = 0xFFFFFFFFFFFFFFFFULL
    if seed < 0:
        bits, seed = scramble(1), -seed
    while seed > mask:
        bits = scramble((bits ^ <u64>(seed & mask)) + 2)
        seed >>= 64
    return bits ^ <u64>seed


cdef void* allocate(size_t size) except NULL:
    cdef void* block = PyMem_Malloc(size)
    if not block:
        raise MemoryError
    return block


cdef CardSet set_of(object cards) except *:
    cdef CardSet found = no_cards()
    for card in cards:
        add_card(&found, <u8>card)
    return found


cdef tuple cards_of(CardSet cards):
    cdef list found = []
    while any_card(cards):
        found.append(CARD_OBJECTS[pop_card(&cards)])
    return tuple(found)


cdef list scores_of(const State* state):
    return [score(state, seat) for seat in range(state.players)]


cdef int checked_seat(object seat, int players) except -1:
    if type(seat) is int and 0 <= seat < players:
        return seat
    return whole_number(seat, "the seat", 0, players - 1)
