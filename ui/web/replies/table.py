"""The table as one seat sees it. It is made from a `Sight` alone, so it cannot hold a secret."""

from __future__ import annotations

from collections.abc import Sequence

from forest_shuffle.engine.cards import SIDES
from forest_shuffle.engine.events import Event
from forest_shuffle.engine.position import Forest, Tree
from forest_shuffle.engine.setup_rules import CLEARING_LIMIT, WINTERS
from forest_shuffle.play.knowledge import deck_notes
from forest_shuffle.play.seats import your_name
from forest_shuffle.play.sight import Sight
from forest_shuffle.text.language import _
from forest_shuffle.text.log import Entry
from forest_shuffle.text.names import card_name, numbered_tree, points_count
from forest_shuffle.text.points import now_text
from forest_shuffle.ui.web.taps import Reply

_LOG_LINES = 30
# Where each kind of event takes a card from, and where to.
_ROUTES = {
    "drew": ("deck", "hand"),
    "take": ("clearing", "hand"),
    "pay": ("hand", "clearing"),
    "place": ("hand", "forest"),
    "plant": ("hand", "forest"),
    "sapling": ("hand", "forest"),
    "cave": ("clearing", "cave"),
    "caved": ("clearing", "cave"),
    "boxed": ("clearing", "box"),
    "revealed": ("deck", "clearing"),
    "winter": ("deck", "winters"),
}


def flights(events: Sequence[Event]) -> list[Reply]:
    """The cards that moved, in order."""
    moved = []
    for event in events:
        if route := _ROUTES.get(event.kind):
            start = "hand" if event.kind == "cave" and event.step and event.step.kind == "hand_to_cave" else route[0]
            moved.append({"card": event.card, "seat": event.seat, "from": start, "to": route[1], "tree": event.tree})
    return moved


def log_reply(entries: Sequence[Entry], sight: Sight) -> list[Reply]:
    return [
        {"text": it.text, "seat": it.seat, "kind": it.kind, "index": it.start, "is_news": it.start >= sight.news_start}
        for it in entries
    ]


def _tree(sight: Sight, seat: int, number: int, tree: Tree) -> Reply:
    hidden = tree.card if tree.is_sapling else None
    return {
        "name": numbered_tree(tree, number),
        "card": None if tree.is_sapling else tree.card,
        "face_down": hidden and _("Face down: {card}.").format(card=card_name(hidden)),
        "is_fresh": (seat, number) in sight.fresh_saplings,
        "sides": {side: getattr(tree, side) for side in SIDES},
    }


def _seat(sight: Sight, seat: int, forest: Forest, is_seated: bool) -> Reply:
    view, name = sight.view, sight.names[seat]
    score, hand, cave = view.scores()[seat], view.hand_sizes[seat], view.caves[seat]
    label = _("{name}: {points}, hand {hand}, cave {cave}")
    trees = [_tree(sight, seat, number, tree) for number, tree in enumerate(forest, 1)]
    is_own = seat == view.seat if is_seated else name == your_name()
    planted = {card for row in sight.points[seat] for card in row.cards}
    return {
        "name": name,
        "score": score,
        "hand": hand,
        "cave": cave,
        "label": label.format(name=name, points=points_count(score), hand=hand, cave=cave),
        "heading": _("Your forest") if is_own else _("Forest: {name}").format(name=name),
        "has_news": any(tree["is_fresh"] for tree in trees) or (seat != view.seat and bool(planted & sight.fresh)),
        "forest": trees,
    }


def table_reply(sight: Sight, is_seated: bool = True) -> Reply:
    """Without `is_seated` the reader only looks through that seat's eyes, as in a review."""
    view = sight.view
    rows = [(row, now_text(row)) for forest in sight.points for row in forest]
    return {
        "viewer": view.seat,
        "to_move": view.to_move,
        "seats": [_seat(sight, seat, forest, is_seated) for seat, forest in enumerate(view.forests)],
        "scoring": {
            card: {"points": row.points, "is_shared": len(row.cards) > 1, "text": text}
            for row, text in rows
            for card in row.cards
        },
        "hand": view.hand,
        "clearing": view.clearing,
        "clearing_limit": CLEARING_LIMIT,
        "deck": view.deck_size,
        "deck_notes": deck_notes(view),
        "winters": view.winters,
        "winters_limit": WINTERS,
        "fresh": sorted(sight.fresh.difference(view.clearing) | sight.fresh_in_clearing),
        "log": log_reply(sight.latest_log[-_LOG_LINES:], sight),
    }
