"""Checks on a position from outside. Whatever passes is safe to sample and to play to the end.

Each check returns a copy made of our own types, so nothing can change between the check and its use.
"""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .cards import CARDS, SIDES, Card, cards_in
from .codes import MOST_TRIGGERS, STEPS
from .errors import PositionError, quoted
from .position import Cards, Doubt, Forest, Payment, Position, Seat, Tree
from .setup_rules import (
    FIRST_HAND,
    HAND_LIMIT,
    MAX_PLAYERS,
    MIN_PLAYERS,
    WINTERS,
    checked_expansions,
    whole_number,
)
from .steps import GROUPS, Step

_ALL = len(CARDS)
_NEVER_WAIT = ("turn", "second_draw", "pay", "mulligan")


def _need(holds: object, fault: str) -> None:
    if not holds:
        raise PositionError(fault)


def _number(value: Any, name: str, low: int = 0, high: int = _ALL) -> int:
    return whole_number(value, name, low, high, PositionError)


def _flag(value: Any, name: str) -> bool:
    _need(isinstance(value, bool), f"{name} must be true or false, not {quoted(value)}")
    return bool(value)


def _items(value: Any, name: str, most: int = _ALL) -> tuple[Any, ...]:
    if not isinstance(value, (list, tuple)) or len(items := tuple(value)) > most:
        raise PositionError(f"{name} must be a list of at most {most}, not {quoted(value)}")
    return items


def _card(value: Any, name: str) -> Card:
    return CARDS[_number(value, f"a card in {name}", 1)]


def _cards(value: Any, name: str) -> Cards:
    return tuple(sorted(_card(card, name) for card in _items(value, name)))


def _distinct(cards: Iterable[Card]) -> set[Card]:
    counts = Counter(cards)
    for card, places in counts.items():
        _need(places == 1, f"card {card} ({card.name}) is in more than one place")
    return set(counts)


def _tree(tree: Tree, seat: int, number: int) -> Tree:
    is_sapling = _flag(tree.is_sapling, "is_sapling")
    host = None if is_sapling and tree.card is None else _card(tree.card, "a forest")
    _need(is_sapling or (host and host.faces[0].side is None), f"seat {seat}'s tree {number} is no tree or shrub")
    checked = Tree(host, is_sapling, *(_cards(getattr(tree, side), "a forest") for side in SIDES))
    for side, card in checked.dwellers():
        if all(face.side != side for face in card.faces):
            error = PositionError(f"card {card} ({card.name}) has no face for the {side} of a tree")
            error.place = (seat, number, side)
            raise error
    return checked


def _forest(forest: Any, seat: int) -> Forest:
    return tuple(_tree(tree, seat, number) for number, tree in enumerate(_items(forest, "a forest"), 1))


def _in_forest(forest: Forest) -> Iterator[Card]:
    for tree in forest:
        yield from [tree.card] if tree.card else []
        yield from (card for _, card in tree.dwellers())


def checked_forests(forests: Sequence[Forest], caves: Sequence[int]) -> tuple[tuple[Forest, ...], tuple[int, ...]]:
    checked = tuple(_forest(forest, seat) for seat, forest in enumerate(_items(forests, "forests", MAX_PLAYERS)))
    sizes = tuple(_number(cave, "a cave") for cave in _items(caves, "caves"))
    _need(0 < len(checked) == len(sizes), "there must be at least one forest, and a cave for each")
    _distinct(card for forest in checked for card in _in_forest(forest))
    return checked, sizes


def _doubt(doubt: Doubt) -> Doubt:
    hidden = _flag(doubt.hidden, "hidden")
    tree = None if doubt.tree is None else _number(doubt.tree, "a doubt's tree", 1)
    taken = _cards(doubt.taken, "a doubt")
    _need(hidden or not (tree or taken), "only a face-down move makes a sapling or puts cards in doubt")
    return Doubt(hidden, _number(doubt.unknown, "a doubt's unknown", -_ALL, HAND_LIMIT), tree, taken)


def _seat(seat: Seat, index: int) -> Seat:
    checked = Seat(
        forest=_forest(seat.forest, index),
        cave=(cave := _number(seat.cave, "a cave")),
        hand_size=_number(seat.hand_size, "a hand's size", 0, HAND_LIMIT),
        known=_cards(seat.known, "known"),
        doubts=tuple(map(_doubt, _items(seat.doubts, "doubts", 2 * _ALL))),
        mulligan=_flag(seat.mulligan, "mulligan"),
        caved_from_hand=_number(seat.caved_from_hand, "caved_from_hand", 0, cave),
        waiting=_cards(seat.waiting, "waiting"),
        extra=_number(seat.extra, "the extra points", -9999, 9999),
    )
    spots = Counter(doubt.tree for doubt in checked.doubts if doubt.hidden)
    saplings = Counter(number for number, tree in enumerate(checked.forest, 1) if tree.is_sapling)
    _need(spots <= saplings + Counter({None: checked.caved_from_hand}), "a doubt needs a sapling or a caved card")
    _need(not checked.doubts or checked.doubts[0].taken, "the first doubt must put a card in doubt")
    return checked


def _taken(seat: Seat) -> Cards:
    return (*seat.known, *(card for doubt in seat.doubts for card in doubt.taken))


def _most_unknown(seat: Seat) -> int:
    """The most unseen cards that a rival's hand can hold: when every face-down move hid a seen one if it could."""
    in_doubt = hidden = 0
    for doubt in seat.doubts:
        in_doubt += len(doubt.taken)
        hidden = min(hidden + doubt.hidden, in_doubt)
    return seat.hand_size - len(_taken(seat)) + hidden


def _step(step: Step) -> Step:
    _need(step in STEPS, f"there is no step {quoted(step.kind)} with that count and subject")
    return STEPS[STEPS.index(step)]


def _payment(payment: Payment, mover: Seat) -> Payment:
    card = _card(payment.card, "the payment")
    faces = [face for face in card.faces if face.side == payment.side]
    _need(faces and card in _in_forest(mover.forest), "the card being paid for must lie in the mover's forest")
    owed = _number(payment.owed, "the cards owed", 1, min(faces[0].cost, mover.hand_size))
    triggers = _number(payment.triggers, "the payment's triggers", 0, MOST_TRIGGERS)
    return Payment(card, faces[0].side, owed, _flag(payment.bonus, "bonus"), triggers)


def _check_turn(position: Position) -> None:
    over = position.winters == WINTERS
    _need(
        over == (position.to_move is None) == (not position.steps), "the game is over exactly when three winters came"
    )
    kinds = [step.kind for step in position.steps] or ["over"]
    _need(kinds[0] != "reveal" and not set(kinds[1:]) & set(_NEVER_WAIT), "the steps are in an impossible order")
    _need((kinds[0] == "pay") == (position.payment is not None), "a payment goes with the step 'pay'")
    if kinds[0] in _NEVER_WAIT and len(kinds) > 1:
        _need(kinds[:2] == ["pay", "paid_group"], f"no step can wait behind {kinds[0]!r}")
        kinds = kinds[1:]
    _need(position.queued <= (len(kinds) - 1) * (kinds[0] in GROUPS), "only an open group has queued steps")
    if position.to_move is not None:
        mover = position.seats[position.to_move]
        _need(position.to_draw <= (HAND_LIMIT - mover.hand_size) * (kinds[0] == "hand_to_cave"), "to_draw is too high")
        _need(kinds[0] != "second_draw" or mover.hand_size < HAND_LIMIT, "a full hand draws no second card")
    if kinds[0] == "mulligan":
        fresh = Seat(hand_size=FIRST_HAND)
        _need(all(seat == fresh for seat in position.seats[position.to_move :]), "a mulligan comes before all play")
        _need(not position.extra_turns, "a mulligan comes before all play")


def _check_cards(position: Position) -> None:
    own = position.seats[position.seat]
    rivals = [seat for index, seat in enumerate(position.seats) if index != position.seat]
    _need(len(position.hand) <= own.hand_size, "the hand has more cards than its size says")
    _need(len(position.caved) <= own.caved_from_hand, "more cards are caved than the cave holds")
    _need(len(position.mulliganed) <= FIRST_HAND * own.mulligan, "cards are mulliganed without a mulligan")
    face_down = {*position.caved, *(tree.card for tree in own.forest if tree.is_sapling)}
    _need(set(own.known) <= set(position.hand), "a card known to be in the hand is not there")
    _need(_distinct(_taken(own)) <= {*position.hand, *face_down}, "a card in doubt is neither in hand nor face down")
    _need(not any(tree.is_sapling and tree.card for seat in rivals for tree in seat.forest), "a rival's sapling shows")
    named = _distinct(
        [
            *position.hand,
            *position.clearing,
            *position.gone,
            *position.caved,
            *position.mulliganed,
            *(card for seat in position.seats for card in _in_forest(seat.forest)),
            *(card for seat in rivals for card in _taken(seat)),
        ]
    )
    boxes = set(cards_in(position.expansions))
    for card in sorted(named - boxes):
        raise PositionError(f"card {card} ({card.name}) is from {card.box}, which is not in this game")
    _check_unseen(position, rivals, boxes - named)


def _check_unseen(position: Position, rivals: list[Seat], unseen: set[Card]) -> None:
    mulliganed = FIRST_HAND * sum(seat.mulligan for seat in rivals)
    no_trees = sum("tree" not in card.faces[0].tags for card in unseen)
    _need(mulliganed <= no_trees, "too few unseen cards are left for the mulligans")
    in_deck = position.deck_size - (WINTERS - position.winters)
    _need(in_deck >= 0, f"a deck of {position.deck_size} cannot hold the winters that have not come")
    in_hands = sum(map(_most_unknown, rivals)) + position.seats[position.seat].hand_size - len(position.hand)
    needed = mulliganed + in_deck + in_hands + position.unnamed_clearing
    _need(needed <= len(unseen), f"the deck and the hidden hands need {needed} cards, but {len(unseen)} are unseen")
    # The counters are bytes, and every card still in play may yet end up in one forest or cave.
    in_play = in_deck + len(position.clearing) + position.unnamed_clearing + sum(s.hand_size for s in position.seats)
    for seat in position.seats:
        _need(max(len(seat.forest), seat.cave) + in_play <= _ALL, "a forest or cave has more cards than the game")


def checked_position(position: Position, most_steps: int) -> Position:
    seats = tuple(_seat(seat, index) for index, seat in enumerate(_items(position.seats, "seats", MAX_PLAYERS)))
    last = _number(len(seats), "the number of players", MIN_PLAYERS, MAX_PLAYERS) - 1
    _need(sum(len(seat.doubts) for seat in seats) <= 2 * _ALL, "there are more doubts than a game can have")
    checked = Position(
        seats=seats,
        expansions=checked_expansions(position.expansions, PositionError),
        seat=_number(position.seat, "the seat", 0, last),
        to_move=None if position.to_move is None else _number(position.to_move, "the seat to move", 0, last),
        hand=_cards(position.hand, "the hand"),
        clearing=_cards(position.clearing, "the clearing"),
        deck_size=_number(position.deck_size, "the deck's size", 0, _ALL + WINTERS),
        winters=_number(position.winters, "the winters", 0, WINTERS),
        gone=_cards(position.gone, "gone"),
        caved=_cards(position.caved, "caved"),
        mulliganed=_cards(position.mulliganed, "mulliganed"),
        steps=tuple(map(_step, _items(position.steps, "steps", most_steps))),
        queued=_number(position.queued, "queued"),
        to_draw=_number(position.to_draw, "to_draw"),
        extra_turns=_number(position.extra_turns, "the extra turns", 0, 60),
        unnamed_clearing=_number(position.unnamed_clearing, "unnamed_clearing"),
    )
    if position.payment is not None:
        checked = dataclasses.replace(checked, payment=_payment(position.payment, seats[checked.to_move or 0]))
    _check_turn(checked)
    _check_cards(checked)
    return checked


def checked_hidden_cards(position: Position, unseen: Cards, hands: Any, deck: Any) -> tuple[list[Cards], bytes]:
    """Hands and a deck, top first with 0 for a winter, that fit a checked position."""
    held = [_cards(hand, "a hand") for hand in _items(hands, "the hands")]
    order = bytes(_number(card, "a card in the deck") for card in _items(deck, "the deck", _ALL + WINTERS))
    _need([len(hand) for hand in held] == [seat.hand_size for seat in position.seats], "the hands have other sizes")
    _need(held[position.seat] == position.hand and not position.unnamed_clearing, "the viewer's cards are others")
    _need(len(order) == position.deck_size, "the deck has another size")
    _need(order.count(0) == WINTERS - position.winters, "the deck has the wrong number of winters")
    hidden = [CARDS[card] for card in order if card]
    for index, seat in enumerate(position.seats):
        if index != position.seat:
            _need(set(seat.known) <= set(held[index]), "a hand lacks a card that is known to be there")
            hidden += set(held[index]) - set(_taken(seat))
    _distinct(card for hand in held for card in hand)
    _need(_distinct(hidden) <= set(unseen), "a hidden card has been seen elsewhere")
    return held, order
