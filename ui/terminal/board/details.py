"""What there is to say about a spot: a card's effect, bonus and points, and what it scores now."""

from __future__ import annotations

from rich.text import Text

from forest_shuffle.engine.cards import Card, Face
from forest_shuffle.engine.core import points_by_card
from forest_shuffle.play.knowledge import deck_notes, rival_hands
from forest_shuffle.play.prompts import prospect
from forest_shuffle.play.selection import Half
from forest_shuffle.text.cards import card_texts
from forest_shuffle.text.language import _
from forest_shuffle.text.names import card_name, colour_name, points_count, sapling_name, species_name, tags_text
from forest_shuffle.text.points import now_text
from forest_shuffle.ui.terminal.board import look
from forest_shuffle.ui.terminal.board.board import Board
from forest_shuffle.ui.terminal.board.spots import Hotspot


def inspected(board: Board) -> Hotspot | None:
    """What the mouse or the cursor is on. While a play is made, a button or a lit place stands for its card."""
    for spot in (board.hover, board.cursor, board.picked):
        if spot and spot.zone not in ("button", "place", "log"):
            return spot
    return None


def details(board: Board, spot: Hotspot | None, whole_card: bool) -> list[Text]:
    """Paragraphs. With `whole_card`, a split card that is not yet played shows both halves."""
    if spot is None:
        return [Text(_("Point at any card, with the arrow keys or the mouse, to read it here."), look.QUIET)]
    if spot.zone == "forest":
        return _in_forest(board, spot)
    if not spot.card:
        return _deck(board) if spot.zone == "deck" else _seat(board, spot.seat or 0)
    first = spot.card.face(spot.side)
    paragraphs = _face(first, _if_played(board, spot.card, first) if spot.zone == "hand" else None)
    for face in spot.card.faces:
        if whole_card and face is not first:
            paragraphs += [Text(), *_face(face, _if_played(board, spot.card, face) if spot.zone == "hand" else None)]
    return paragraphs


def _face(face: Face, now: Text | None) -> list[Text]:
    title = Text.assemble(
        (f"{look.ARROWS[face.side]} {species_name(face)}", look.STRONG),
        (f" {look.COST}{face.cost} ", look.ACCENT),
        (str(colour_name(face.colour)), look.chip(face.colour)),
        (f" {tags_text(face)}", look.QUIET),
    )
    parts = [Text.assemble((f"{label}: ", look.HEADING), text) for label, text in card_texts(face.species)]
    return [title, *filter(None, [now]), *parts]


def _if_played(board: Board, card: Card, face: Face) -> Text | None:
    half = Half(card, face.side)
    words = prospect(board.selection, half)
    return Text(words, look.ACCENT if board.selection.can_press(half) else look.QUIET) if words else None


def _in_forest(board: Board, spot: Hotspot) -> list[Text]:
    view, seat = board.selection.draft.after if board.selection.draft else board.view, spot.seat or 0
    if not spot.tree or spot.tree > len(view.forests[seat]):
        return []
    tree = view.forests[seat][spot.tree - 1]
    card = spot.card or (tree.card if tree.face else None)
    if card is None:
        under = [Text(_("Face down: {card}.").format(card=card_name(tree.card)), look.QUIET)] if tree.card else []
        return [Text(sapling_name(), look.STRONG), Text(_("A tree of no species and no colour.")), *under]
    rows = points_by_card(view.forests, view.caves)[seat]
    face, now = card.face(spot.side), None
    if row := next((row for row in rows if card in row.cards), None):
        now = Text(now_text(row), look.ACCENT)
    title, *rest = _face(face, now)
    # Cards that share a side are drawn as one, but each has its own colour.
    for other in getattr(tree, spot.side) if spot.side else ():
        if other != card and (twin := other.face(spot.side)).name == face.name:
            title.append(" +").append(str(colour_name(twin.colour)), look.chip(twin.colour))
    return [title, *rest]


def _deck(board: Board) -> list[Text]:
    return [Text(_("Deck"), look.STRONG), *map(Text, deck_notes(board.view))]


def _seat(board: Board, seat: int) -> list[Text]:
    name = board.sight.names[seat]
    title = Text.assemble((name, look.STRONG), (f" {points_count(board.view.scores()[seat])}", look.ACCENT))
    return [title, *(Text(hand) for rival, hand in rival_hands(board.sight) if rival == name)]
