# Many games, stepped without the GIL.

cdef enum:
    LEARNER, UNIFORM, GREEDY, IN_PYTHON  # who sits in a seat

cdef enum:
    DEALT, PLAYING, ENDED, FORFEITED

cdef struct Slot:
    PyObject* game
    u64 episode
    int seat, placing, phase
    int sitters[MAX_PLAYERS]
    Generator generators[MAX_PLAYERS]

SITTERS = {None: LEARNER, "random": UNIFORM, "greedy": GREEDY}


cdef inline void fetch_game(PyObject* game) noexcept nogil:
    """The observations push the games out of the cache, so the next one is fetched while this one is stepped."""
    cdef const Table* table = (<Game>game).table
    cdef int seat
    fetch_early((<Game>game).log + (<Game>game).log_size)
    fetch_range(&table.state, table.state.forests)
    fetch_range(&table.knowledge, table.knowledge.taken_at)
    for seat in range((<Game>game).setup.players):
        fetch_range(&table.state.forests[seat], host_at(&table.state.forests[seat], 24))


cdef inline int make_move(PyObject* game, MoveCode move) except -1 nogil:
    if (<Game>game).log_capacity - (<Game>game).log_size < MOST_EVENTS:
        with gil:
            (<Game>game).reserve(MOST_EVENTS)
    cdef Witness witness = Witness(&(<Game>game).table.knowledge, (<Game>game).log + (<Game>game).log_size)
    apply_move(&(<Game>game).table.state, move, &witness)
    (<Game>game).log_size = witness.events - (<Game>game).log
    return 0


cdef int take_action(Slot* slot, int action) except -1 nogil:
    cdef MoveCode move
    if not find_move(&(<Game>slot.game).table.state, slot.seat, slot.placing, action, &move):
        slot.phase = FORFEITED
    elif kind_of(move) == PLACE and not slot.placing:
        slot.placing = action
    else:
        slot.placing = 0
        make_move(slot.game, move)
    return 0


cdef int play_rivals(Slot* slot) except -1 nogil:
    """Just as UniformPolicy and GreedyPolicy would."""
    cdef const State* state = &(<Game>slot.game).table.state
    cdef MoveCode[MAX_MOVES] moves
    cdef int count
    while not is_over(state) and UNIFORM <= slot.sitters[state.turn.mover] <= GREEDY:
        count = list_moves(state, moves)
        if slot.sitters[state.turn.mover] == GREEDY:
            count = keep_greediest(state, moves, count)
        make_move(slot.game, moves[random_below(&slot.generators[state.turn.mover], count)])
    return 0


cdef void update_phase(Slot* slot) noexcept nogil:
    """In self-play, the learner also moves to the seat whose turn it is."""
    cdef const Table* table = (<Game>slot.game).table
    if slot.phase <= PLAYING:
        slot.phase = ENDED if is_over(&table.state) else PLAYING
    if slot.phase == PLAYING and slot.sitters[table.state.turn.mover] == LEARNER:
        slot.seat = table.state.turn.mover


@cython.final
cdef class Stepper:
    """Threads may run ranges of games that do not overlap."""

    cdef Slot* slots
    cdef list games

    def __cinit__(self, int count):
        self.games, self.slots = [None] * count, <Slot*>calloc(max(count, 1), sizeof(Slot))
        if not self.slots:
            raise MemoryError

    def __dealloc__(self):
        free(self.slots)

    def seat(self, index, Game game not None, int seat, sitters):
        """`sitters` has, by seat, None for the learner, or a bot's name and seed."""
        cdef Slot* slot = &self.slots[<int>range(len(self.games))[index]]
        self.games[index] = game
        slot.episode += 1
        slot.game, slot.seat, slot.placing, slot.phase = <PyObject*>game, range(game.players)[seat], 0, DEALT
        for seat in range(game.players):
            name, seed = sitters[seat] or (None, 0)
            slot.sitters[seat], slot.generators[seat] = SITTERS.get(name, IN_PYTHON), scramble(seed_bits(seed))

    def placing(self, index):
        return self.slots[<int>range(len(self.games))[index]].placing

    def first_refused(self, const long long[::1] actions not None, bint strict):
        """The first game in play whose action is out of range or, if `strict`, forbidden. Or else None."""
        cdef MoveCode move
        cdef Slot* slot
        cdef int i
        for i in range(len(self.games)):
            slot = &self.slots[i]
            if slot.phase == PLAYING and not (0 <= actions[i] < ACTIONS and (
                not strict or find_move(&(<Game>slot.game).table.state, slot.seat, slot.placing, actions[i], &move)
            )):
                return i
        return None

    @cython.boundscheck(False)
    def run(self, int first, int end, const long long[::1] actions, Arrays arrays):
        """Takes the actions, if there are any, in the games that were not just dealt. Then it fills the arrays, if any.

        Returns the games that have ended, each with whether it was forfeited.
        """
        cdef Slot* slot
        cdef bint acts = actions is not None, shows = arrays is not None
        cdef int i, size = len(self.games)
        if not 0 <= first <= end <= size or (acts and len(actions) != size) or (shows and arrays.count != size):
            raise ValueError("these arguments do not fit the games")
        with nogil:
            for i in range(first, end):
                slot = &self.slots[i]
                if i + 2 < end and slot[1].game:
                    fetch_early(slot[2].game)
                    fetch_game(slot[1].game)
                    if shows:
                        arrays.fetch(i + 1)
                if acts and slot.phase == PLAYING:
                    take_action(slot, actions[i])
                if slot.game and slot.phase <= PLAYING:
                    play_rivals(slot)
                if slot.game and shows:
                    update_phase(slot)
                    arrays.fill(i, (<Game>slot.game).table, slot.episode, slot.seat, slot.placing)
        return [(i, self.slots[i].phase == FORFEITED) for i in range(first, end) if self.slots[i].phase >= ENDED]
