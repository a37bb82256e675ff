"""Following a real game: cards go between hands, the clearing and caves as the players say. No rule is checked."""

from __future__ import annotations

from collections.abc import Sequence

from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.coach.analyst import explaining_scorer
from forest_shuffle.engine.assign import Claim
from forest_shuffle.engine.cards import Card, cards_in
from forest_shuffle.engine.core import Move, View, position_of, preview
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.position import Cards
from forest_shuffle.engine.setup_rules import HAND_LIMIT
from forest_shuffle.play.pad.planting import Spot, with_entry
from forest_shuffle.play.pad.table import Entry, PadTable, entry_for, matched
from forest_shuffle.text.language import _
from forest_shuffle.text.tables.viewing import USUAL_HAND
from forest_shuffle.text.tables.words import SAPLING


def free_cards(table: PadTable) -> list[Card]:
    """One of each kind that is not yet on the table. Cards known in a rival's hand count, since they may be paid."""
    rivals = (it if seat == table.advised else it._replace(hand=()) for seat, it in enumerate(table.players))
    matching, twins = matched(table._replace(players=(*rivals,)).text(), "").matching, dict[object, list[Card]]()
    for card in cards_in(table.expansions):
        twins.setdefault(card.faces, []).append(card)
    return [it[0] for it in twins.values() if matching.has_room_for(Claim({card: card.faces[0] for card in it}))]


def _without(cards: Cards, card: Card) -> Cards:
    at = next((at for at, it in enumerate(cards) if it.faces == card.faces), len(cards))
    return cards[:at] + cards[at + 1 :]


def from_deck(table: PadTable, cards: int) -> PadTable:
    return table._replace(deck=max(table.deck - cards, 0)) if table.is_in_play and table.deck else table


def _in_hand(table: PadTable, seat: int, hand: Cards, change: int) -> PadTable:
    player, is_advised = table.players[seat], seat == table.advised
    size = (
        len(hand)
        if is_advised
        else max((USUAL_HAND if player.hand_size is None else player.hand_size) + change, len(hand))
    )
    if size > HAND_LIMIT:
        raise ForestShuffleError(_("A hand holds at most {n} cards.").format(n=HAND_LIMIT))
    return table.with_player(seat, player._replace(hand=hand, hand_size=None if is_advised else size))


def moved(table: PadTable, card: Card, source: str, target: str, seat: int) -> PadTable:
    """From "deck", "hand" or "clearing", to those or "cave", "sapling" or "gone". `seat` has the hand."""
    if source == "hand":
        table = _in_hand(table, seat, _without(table.players[seat].hand, card), -1)
    elif source == "clearing":
        table = table._replace(clearing=_without(table.clearing, card))
    table, player = from_deck(table, (source == "deck") - (target == "deck")), table.players[seat]
    if target == "hand":
        return _in_hand(table, seat, (*player.hand, card), 1)
    if target == "cave":
        table = table.with_player(seat, player._replace(cave=player.cave + 1))
    if target == "sapling":
        table = with_entry(table, Spot(seat, len(player.plots)), Entry(SAPLING))
    if target == "clearing":
        return table._replace(clearing=(*table.clearing, card))
    return table if target == "deck" else table._replace(gone=(*table.gone, card))


def with_advised(table: PadTable, seat: int) -> PadTable:
    """The earlier one's hand becomes known cards."""
    if table.advised is not None:
        player = table.players[table.advised]
        table = table.with_player(table.advised, player._replace(hand_size=len(player.hand) or None))
    return table.with_player(seat, table.players[seat]._replace(hand_size=None))._replace(advised=seat, drawn=False)


def in_play(table: PadTable, view: View) -> PadTable:
    """With what the advice assumed written down, to be counted on from."""
    sizes = (None if seat == view.seat else size for seat, size in enumerate(view.hand_sizes))
    players = tuple(it._replace(hand_size=size) for it, size in zip(table.players, sizes, strict=True))
    return table._replace(players=players, deck=view.deck_size, winters=view.winters, is_in_play=True)


def after_line(table: PadTable, view: View, moves: Sequence[Move]) -> tuple[PadTable, int, int]:
    """And how many cards are still to be named: drawn, and turned into the clearing."""
    from forest_shuffle.ai.search.core import cards_drawn, line_end

    end, seat = preview(view, moves), view.seat
    is_half_done = end.step is not None and end.step.kind == "second_draw"
    end = end if is_half_done else line_end(explaining_scorer(parse_spec("net")), view, moves)
    for move in moves:
        if move.card and move.kind in ("plant", "place", "sapling"):
            entry = Entry(SAPLING) if move.kind == "sapling" else entry_for(move.card.face(move.side), table.expansions)
            tree = move.tree - 1 if move.tree else len(table.players[seat].plots)
            table = with_entry(table, Spot(seat, tree, move.side), entry)
    played = {move.card for move in moves if move.kind in ("plant", "place")}
    gone = {*view.hand, *view.clearing} - {*end.hand, *end.clearing, *played}
    drawn, revealed = end.hand_sizes[seat] - len(end.hand), position_of(end).unnamed_clearing
    table = table.with_player(seat, table.players[seat]._replace(hand=end.hand, cave=end.caves[seat]))
    table = table._replace(clearing=end.clearing, gone=(*table.gone, *sorted(gone)), drawn=is_half_done)
    return from_deck(table, cards_drawn(end) - drawn - revealed), drawn, revealed
