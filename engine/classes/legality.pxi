# Checking a move, and saying why it is refused. The listing alone decides; the reasons only explain.

cdef bint is_legal(const State* state, MoveCode move) noexcept:
    cdef MoveCode[MAX_MOVES] codes
    cdef CardSet hand = no_cards(), clearing
    cdef Reach reach = Reach(&hand, &clearing, NULL)
    cdef int i
    add_if_named(&hand, card_of(move))
    clearing = both(hand, state.clearing)
    hand = both(hand, state.seats[state.turn.mover].hand)
    for i in range(list_within(state, &reach, codes)):
        if codes[i] == move:
            return True
    return False


cdef bint step_allows(u32 step, u32 kind) noexcept:
    if step == STEP_TURN or step == STEP_SECOND_DRAW:
        return kind <= TAKE or (step == STEP_TURN and PLACE <= kind <= SAPLING)
    if step == STEP_HAND_TO_CAVE or step == STEP_PICK_TO_CAVE:
        return kind == CAVE
    if step == STEP_PICK_TO_HAND or step == STEP_PICK_ALL_TO_HAND:
        return kind == TAKE
    if step == STEP_FREE or step == STEP_FREE_GROUP:
        return kind == PLACE or kind == PLANT
    return (step, kind) in ((STEP_PAY, PAY), (STEP_MULLIGAN, MULLIGAN), (STEP_SAPLING_GROUP, SAPLING)) or (
        step == STEP_PAID_GROUP and PLACE <= kind <= SAPLING
    )


cdef str why_not_played(const State* state, MoveCode move):
    cdef u32 card = card_of(move), step = step_kind(state)
    cdef bint free = step == STEP_FREE or step == STEP_FREE_GROUP
    cdef const Offer* offer = paid_offer(&state.seats[state.turn.mover])
    if free:
        offer = &OFFERS[STEP_ROWS[state.turn.step].offer]
    if kind_of(move) == PLANT and not has_card(&WHOLE_CARDS, card):
        return "not_plantable"
    if kind_of(move) == PLACE and (has_card(&WHOLE_CARDS, card) or face_of(move).room & 3 != side_of(move)):
        return "wrong_side"
    if not has_card(&offer.halves[side_of(move) & 1], card):
        return "wrong_sort" if free else "too_dear"
    return "no_tree" if tree_of(move) >= state.forests[state.turn.mover].trees else "occupied"


cdef str why_illegal(const State* state, MoveCode move):
    cdef u32 kind = kind_of(move), card = card_of(move), step = step_kind(state)
    cdef const Player* player = &state.seats[state.turn.mover]
    if is_over(state):
        return "over"
    if not step_allows(step, kind):
        return "must_pay" if step == STEP_PAY else "wrong_step"
    if kind == MULLIGAN:
        return "has_tree"
    if kind <= TAKE and player.held == HAND_LIMIT:
        return "must_play"
    if kind == TAKE or step == STEP_PICK_TO_CAVE:
        return "wrong_sort" if has_card(&state.clearing, card) else "not_in_clearing"
    return why_not_played(state, move) if has_card(&player.hand, card) else "not_in_hand"


cdef object refusal_of(const State* state, int seat, MoveCode code):
    if seat == state.turn.mover and is_legal(state, code):
        return None
    move = new_move(code)
    reason = why_illegal(state, code) if seat == state.turn.mover or is_over(state) else "out_of_turn"
    return Refusal(reason, move.card, move.side, move.tree)


cdef int require_legal(const State* state, int seat, MoveCode code) except -1:
    reason = refusal_of(state, seat, code)
    if reason is not None:
        error = IllegalMoveError(f"'{new_move(code)}' is illegal. {reason}")
        error.refusal = reason
        raise error
    return 0


def refusal(View view not None, move):
    return refusal_of(&view.table.state, view.seat, code_of(move))
