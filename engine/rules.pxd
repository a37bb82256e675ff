# Making a move. Nothing here checks that it is legal.

from libc.string cimport memcpy, memmove

from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.deck cimport draw_card, draw_cards, reveal_card
from forest_shuffle.engine.forest cimport Forest, add_dweller, add_sapling, add_tree, host_at, is_shrub
from forest_shuffle.engine.knowledge cimport Witness, log_event, note_gone, note_move
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *


cdef inline void box_clearing(State* state, Witness* witness) noexcept nogil:
    if witness:
        note_gone(witness, state, state.clearing, BOXED)
    state.clearing = no_cards()
    state.clearing_size = 0


cdef inline void end_turn(State* state, Witness* witness) noexcept nogil:
    cdef Turn* turn = &state.turn
    cdef Player* player = &state.seats[turn.mover]
    cdef bint again = turn.extra_turns > 0
    cdef u32 following = turn.mover + 1 - again
    if state.clearing_size >= CLEARING_LIMIT:
        box_clearing(state, witness)
    player.armed |= player.waiting
    player.waiting = 0
    turn.extra_turns -= again
    turn.mover = following if following < state.players else 0
    turn.step = STEP_TURN
    log_event(witness, state, card_move(TURN_BEGAN + again, 0))


cdef inline void next_step(State* state, Witness* witness) noexcept nogil:
    cdef Turn* turn = &state.turn
    if turn.depth:  # tested apart, or the compiler prepares for the loop after every move
        while turn.depth and not is_over(state):
            turn.depth -= 1
            turn.step = state.stack[turn.depth]
            if turn.step != STEP_REVEAL:
                return
            reveal_card(state, witness)
    if not is_over(state):
        end_turn(state, witness)


cdef inline u8* push_follow_ups(u8* top, const FaceRow* face, bint reveal, u32 triggers, bint bonus) noexcept nogil:
    """Pushes what follows a play, the last step first. Each is written, and kept only if it is wanted."""
    if face:
        memcpy(top, face.bonus, 2)
        top += face.bonuses * bonus
        memcpy(top, face.effect, 2)
        top += face.effects
    top[0] = FIRST_TRIGGER - 1 + triggers
    top += triggers != 0
    top[0] = STEP_REVEAL
    return top + reveal


cdef inline void follow_play(
    State* state, const FaceRow* face, bint reveal, u32 triggers, bint bonus, bint in_group
) noexcept nogil:
    """`face` is NULL for a play with no effect or bonus. In a group, the group's own step is on top of the stack."""
    cdef Turn* turn = &state.turn
    cdef u8[8] steps
    cdef int count
    cdef u8* bottom
    if not in_group:
        turn.depth = push_follow_ups(&state.stack[turn.depth], face, reveal, triggers, bonus) - state.stack
        return
    # They wait below those of the group's earlier cards.
    count = push_follow_ups(steps, face, reveal, triggers, bonus) - steps
    bottom = &state.stack[turn.depth - 1 - turn.queued]
    memmove(bottom + count, bottom, turn.queued + 1)
    memcpy(bottom, steps, count)
    turn.depth += count
    turn.queued += count


cdef inline bint reveals(MoveCode play) noexcept nogil:
    return (kind_of(play) == PLANT) & (not face_of(play).is_shrub)


cdef inline u32 put_down(Forest* forest, Player* player, MoveCode move) noexcept nogil:
    """Lays a card in the forest, and returns how many triggers it sets off."""
    cdef const FaceRow* face = face_of(move)
    cdef u32 answering = player.armed
    if kind_of(move) == PLACE:
        answering &= face.sets_off[is_shrub(host_at(forest, tree_of(move)))]
        add_dweller(forest, move)
    elif kind_of(move) == PLANT:
        answering &= face.sets_off[0]
        add_tree(forest, card_of(move))
    else:
        add_sapling(forest)
        return popcount(answering & SAPLING_SETS_OFF)
    player.armed |= face.arms
    player.waiting |= face.arms_later
    return popcount(answering)


cdef inline void leave_hand(Player* player, u32 card) noexcept nogil:
    drop_card(&player.hand, card)
    player.held -= 1


cdef inline bint play_card(State* state, MoveCode move) noexcept nogil:
    cdef Turn* turn = &state.turn
    cdef Player* player = &state.seats[turn.mover]
    cdef const FaceRow* face = face_of(move)
    cdef u32 kind = step_kind(state)
    cdef bint in_group = kind >= STEP_FREE_GROUP
    leave_hand(player, card_of(move))
    cdef u32 triggers = put_down(&state.forests[turn.mover], player, move)
    state.stack[turn.depth] = turn.step
    turn.depth += in_group
    if kind_of(move) == SAPLING:
        follow_play(state, NULL, True, triggers, False, in_group)
    elif kind == STEP_FREE or kind == STEP_FREE_GROUP:
        follow_play(state, NULL, reveals(move), triggers, False, in_group)
    elif face.cost:
        turn.step, turn.play, turn.owed, turn.triggers, turn.bonus = STEP_PAY, move, face.cost, triggers, True
        return False
    else:
        follow_play(state, face, reveals(move), triggers, True, in_group)
    return True


cdef inline bint pay_card(State* state, u32 card, Witness* witness) noexcept nogil:
    cdef Turn* turn = &state.turn
    cdef const FaceRow* face = face_of(turn.play)
    leave_hand(&state.seats[turn.mover], card)
    add_card(&state.clearing, card)
    state.clearing_size += 1
    turn.bonus &= COLOURS_SHOWN[card] >> face.colour
    turn.owed -= 1
    if turn.owed:
        return False
    if witness and turn.bonus and face.bonuses:
        log_event(witness, state, move_code(BONUS, card_of(turn.play), side_of(turn.play), 0))
    # Outside a group, a paid play begins the turn, when nothing waits.
    follow_play(state, face, reveals(turn.play), turn.triggers, turn.bonus, turn.depth != 0)
    return True


cdef inline void leave_clearing(State* state, u32 card) noexcept nogil:
    drop_card(&state.clearing, card)
    state.clearing_size -= 1


cdef inline bint take_card(State* state, u32 card, Witness* witness) noexcept nogil:
    """From the clearing, or from the deck if `card` is 0."""
    cdef Player* player = &state.seats[state.turn.mover]
    if card:
        leave_clearing(state, card)
        add_card(&player.hand, card)
        player.held += 1
    else:
        draw_card(state, witness)
    if state.turn.step == STEP_TURN and player.held < HAND_LIMIT:
        state.turn.step = STEP_SECOND_DRAW
        return False
    return step_kind(state) != STEP_PICK_ALL_TO_HAND


cdef inline bint count_down(State* state) noexcept nogil:
    """For a step that repeats: the code before it is the same step with one time less."""
    if STEP_ROWS[state.turn.step].count == 1:
        return True
    state.turn.step -= 1
    return False


cdef inline bint cave_card(State* state, u32 card) noexcept nogil:
    state.forests[state.turn.mover].counters[COUNT_CAVE] += 1
    if step_kind(state) == STEP_PICK_TO_CAVE:
        leave_clearing(state, card)
        return count_down(state)
    leave_hand(&state.seats[state.turn.mover], card)
    state.turn.owed += 1
    return False


cdef inline void cave_clearing(State* state, CardSet cards, int count, Witness* witness) noexcept nogil:
    if witness:
        note_gone(witness, state, cards, CAVED)
    state.clearing = without(state.clearing, cards)
    state.clearing_size -= count
    state.forests[state.turn.mover].counters[COUNT_CAVE] += count


cdef inline void use_option(State* state, Witness* witness) noexcept nogil:
    cdef const StepRow* step = &STEP_ROWS[state.turn.step]
    cdef u32 counted = state.forests[state.turn.mover].counters[step.measure]
    cdef CardSet greenery
    if step.kind <= STEP_EXTRA_TURN:
        state.turn.extra_turns += (step.kind == STEP_EXTRA_TURN) & ((step.measure == COUNT_NOTHING) | (counted > 0))
        if step.kind != STEP_DRAW_PER:
            counted = 1 if step.kind == STEP_TRIGGER else step.count
        draw_cards(state, counted, witness)
    elif step.kind == STEP_CLEARING_TO_CAVE:
        cave_clearing(state, state.clearing, state.clearing_size, witness)
    elif step.kind == STEP_CLEARING_TO_BOX:
        box_clearing(state, witness)
    else:
        greenery = both(state.clearing, step.cards)
        cave_clearing(state, greenery, count_cards(greenery), witness)


cdef inline bint answer_option(State* state, bint use, Witness* witness) noexcept nogil:
    if use:
        use_option(state, witness)
    return count_down(state) if step_kind(state) == STEP_TRIGGER else True


cdef inline bint close_step(State* state, Witness* witness) noexcept nogil:
    cdef int to_draw = state.turn.owed
    state.turn.owed = state.turn.queued = 0
    draw_cards(state, to_draw, witness)
    return True


cdef inline bint answer_mulligan(State* state, bint mulligan, Witness* witness) noexcept nogil:
    cdef Player* player = &state.seats[state.turn.mover]
    if mulligan:
        player.hand, player.held = no_cards(), 0
        draw_cards(state, FIRST_HAND, witness)
    if is_over(state) or state.turn.mover + 1 == state.players:
        return True
    state.turn.mover += 1
    return False


cdef inline void apply_move(State* state, MoveCode move, Witness* witness) noexcept nogil:
    """Makes a legal move, and goes on to the next decision. Each helper says whether its step has ended."""
    cdef u32 kind = kind_of(move)
    cdef bint ended
    if witness:
        note_move(witness, state, move)
    if kind <= TAKE:
        ended = take_card(state, card_of(move), witness)
    elif kind == PAY:
        ended = pay_card(state, card_of(move), witness)
    elif kind <= SAPLING:
        ended = play_card(state, move)
    elif kind == USE or kind == SKIP:
        ended = answer_option(state, kind == USE, witness)
    elif kind == DONE:
        ended = close_step(state, witness)
    elif kind == CAVE:
        ended = cave_card(state, card_of(move))
    else:
        ended = answer_mulligan(state, kind == MULLIGAN, witness)
    if ended:
        next_step(state, witness)
