# Walks through a shard's games. A shard may come from anywhere, so every row is checked before it is used.

cdef const Setup* SETUPS[MAX_PLAYERS + 1][4]  # by players and boxes


cdef int find_setups() except -1:
    cdef int players, boxes
    for players in range(2, MAX_PLAYERS + 1):
        for boxes in range(4):
            SETUPS[players][boxes] = setup_for(players, [it for bit, it in enumerate(EXPANSIONS) if boxes >> bit & 1])
    return 0


find_setups()


cdef bint is_deck(const u8* deck, const Setup* setup) noexcept nogil:
    cdef CardSet left = setup.cards
    cdef int first_winter = setup.dealt + WINTERS - 1 - setup.pile, winters = 0, i
    for i in range(setup.dealt + WINTERS):
        if not (has_card(&left, deck[i]) if deck[i] else i >= first_winter):
            return False
        winters += not deck[i]
        drop_card(&left, deck[i])
    return winters == WINTERS and not deck[first_winter]


@cython.final
cdef class Replayer:
    """For each game: `begin`, then `advance` through its moves, then `finish`."""

    cdef list blocks
    cdef Py_ssize_t count  # of games
    cdef Table table
    cdef MoveCode scratch[MAX_MOVES]
    cdef int at  # moves made in this game
    cdef GameRow left  # of this game's rows
    # The next row of each array:
    cdef const GameRow* row
    cdef const u8* deck
    cdef const MoveCode* move
    cdef const SampleRow* sample
    cdef const BranchRow* branch
    cdef const MoveCode* line

    def __cinit__(self, shard):
        cdef Block block
        cdef void* starts[6]
        sizes = sizeof(GameRow), DECK_ROOM, sizeof(MoveCode), sizeof(SampleRow), sizeof(BranchRow), sizeof(MoveCode)
        self.blocks, self.count = [Block(array, array.itemsize) for array in shard], len(shard.games)
        counts = [self.count, self.count, *shard.games[:, 2:].sum(axis=0, dtype="int64").tolist()]
        if [it.nbytes for it in shard] != [a * b for a, b in zip(sizes, counts)] or (shard.games < 0).any():
            raise ValueError("its arrays do not fit each other")
        for i, block in enumerate(self.blocks):
            starts[<int>i] = block.row(0)
        self.row, self.deck, self.move = <GameRow*>starts[0], <u8*>starts[1], <MoveCode*>starts[2]
        self.sample, self.branch, self.line = <SampleRow*>starts[3], <BranchRow*>starts[4], <MoveCode*>starts[5]

    cdef bint begin(self) noexcept nogil:
        """Returns whether the game can be dealt."""
        cdef Witness witness = Witness(&self.table.knowledge, NULL)
        if not 2 <= self.row.players <= MAX_PLAYERS or self.row.boxes > 3:
            return False
        cdef const Setup* setup = SETUPS[self.row.players][self.row.boxes]
        if not is_deck(self.deck, setup):
            return False
        deal(&self.table.state, setup, self.deck, &witness)
        self.left, self.at = self.row[0], 0
        return True

    cdef const SampleRow* next_sample(self) noexcept nogil:
        """Of this moment, or NULL."""
        if not self.left.samples or self.sample.at != self.at or not 0 <= self.sample.seat < self.row.players:
            return NULL
        self.left.samples -= 1
        self.sample += 1
        return self.sample - 1

    cdef int fork_size(self) noexcept nogil:
        """The branches of this moment."""
        cdef int count = 0, moves = 0
        while count < min(<int>BRANCHES, self.left.branches) and self.branch[count].at == self.at:
            moves += self.branch[count].length
            if self.branch[count].length < 1 or moves > self.left.lines:
                break
            count += 1
        return count

    cdef void advance(self, int branches) noexcept nogil:
        """Past so many branches and the move, which must be legal."""
        cdef Witness witness = Witness(&self.table.knowledge, NULL)
        for _ in range(branches):
            self.line += self.branch.length
            self.left.lines -= self.branch.length
            self.branch += 1
        self.left.branches -= branches
        apply_move(&self.table.state, self.move[0], &witness)
        self.move += 1
        self.at += 1

    cdef bint finish(self) noexcept nogil:
        """Returns whether the game is over, and all its rows have been met."""
        self.row += 1
        self.deck += DECK_ROOM
        return is_over(&self.table.state) and not (self.left.samples or self.left.branches or self.left.lines)
