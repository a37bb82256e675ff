# A move as a Python value.

@cython.final
@cython.freelist(256)
cdef class Move:
    """One decision. `Move("place 70 bottom 1")` reads the notation, and `str` writes it."""

    def __cinit__(self, notation):
        if notation is not UNSET:
            self.code = code_of(notation)

    @property
    def kind(self):
        """The first word of its notation."""
        return EVENT_KINDS[kind_of(self.code)]

    @property
    def card(self):
        return CARD_OBJECTS[card_of(self.code)]

    @property
    def side(self):
        return SIDES[side_of(self.code)] if kind_of(self.code) == PLACE else None

    @property
    def tree(self):
        """The tree's number, from 1, for `place`."""
        return tree_of(self.code) + 1 if kind_of(self.code) == PLACE else None

    def __str__(self):
        if kind_of(self.code) == PLACE:
            return f"place {card_of(self.code)} {self.side} {self.tree}"
        return f"{self.kind} {card_of(self.code)}" if card_of(self.code) else self.kind

    def __repr__(self):
        return f"Move('{self}')"

    def __hash__(self):
        return self.code

    def __eq__(self, other):
        return self.code == (<Move>other).code if isinstance(other, Move) else NotImplemented

    def __reduce__(self):
        return Move, (str(self),)


cdef object UNSET = object()
cdef dict PARSED = {}  # canonical notation only, so it holds at most one entry for each move
# Moves recur, so the latest of each hash is kept: a list of moves then rarely makes an object.
cdef list RECENT = [None] * 8192


cdef Move new_move(MoveCode code):
    cdef u32 slot = <u32>(code * 2654435761U) >> 19
    cdef Move move = <Move>RECENT[slot]
    if move is None or move.code != code:
        move = Move.__new__(Move, UNSET)
        move.code = code
        RECENT[slot] = move
    return move


cdef MoveCode code_of(object move) except? 0xFFFFFFFF:
    if isinstance(move, Move):
        return (<Move>move).code
    code = PARSED.get(move) if type(move) is str else None
    if code is None:
        kind, card, side, tree = parse_move(move)
        code = move_code(kind, card, side, tree)
        PARSED[str(new_move(code))] = code
    return code


cdef list moves_of(const MoveCode* codes, int count):
    return [new_move(codes[i]) for i in range(count)]


cdef list legal_moves_of(const State* state):
    cdef MoveCode[MAX_MOVES] codes
    return moves_of(codes, list_moves(state, codes))
