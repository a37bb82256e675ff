"""Writes a position as a table that reads back, in the current language."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from forest_shuffle.engine import core
from forest_shuffle.engine.cards import SIDES, Card, Face, cards_in
from forest_shuffle.engine.core import View
from forest_shuffle.engine.position import Position, Tree
from forest_shuffle.text.language import _, printable
from forest_shuffle.text.names import colour_name, sapling_name, species_name
from forest_shuffle.text.tables.syntax import LONGEST_NAME
from forest_shuffle.text.tables.words import KEYWORDS, keyword_text

_WIDTH = 110
_EXAMPLE = """\
{expansions} {none}

{player} {first}
{cave} 3
<Beech>: {top} <Chaffinch>, {right} <Red Fox>
<Sapling>: {left} <European Hare> x2
<Oak>
{hand}: <Linden>, <Goshawk>/<Moss>

{player} {second}
<Silver Fir>: {left} <Roe Deer> (<Silver Fir>)
{hand} 5 {with} <Oak>

{clearing}: <Birch>, <Lynx>/<Raccoon>
{gone}: <Sycamore>
{deck} 61
{winters} 0
"""


def example_text() -> str:
    notes = (
        _("One line for each tree, shrub or sapling, with the cards on its sides. Short names will do."),
        _("Brackets hold a card's colour or box; you are asked for them where they matter."),
        _("Hands, the clearing, the deck and what is gone matter only to `advise`."),
    )
    text = _EXAMPLE.format(first=_("Anna"), second=_("Ben"), **{word: keyword_text(word) for word in KEYWORDS})
    return "".join(f"# {note}\n" for note in notes) + re.sub("<(.+?)>", lambda name: species_name(name[1]), text)


def _face_text(face: Face, rivals: Iterable[Face]) -> str:
    """The name, with brackets where another face that it could be taken for differs."""
    others = [other for other in rivals if other.species == face.species and other.side == face.side]
    marks = [colour_name(face.colour)] if any(other.colour != face.colour for other in others) else []
    boxes = [keyword_text(face.box)] if any(other.box != face.box for other in others) else []
    return f"{species_name(face)} ({', '.join([*marks, *boxes])})" if marks or boxes else species_name(face)


def _card_text(card: Card, in_boxes: Sequence[Card]) -> str:
    namesakes = [face for other in in_boxes if other.name == card.name for face in other.faces]
    return "/".join(_face_text(face, namesakes) for face in card.faces)


def counted_names(names: Iterable[str]) -> list[str]:
    return [name if copies == 1 else f"{name} x{copies}" for name, copies in Counter(names).items()]


def cards_list(cards: Iterable[Card], expansions: tuple[str, ...]) -> str:
    return ", ".join(counted_names(_card_text(card, cards_in(expansions)) for card in cards))


def _tree_line(tree: Tree, faces: Sequence[Face]) -> str:
    host = _face_text(tree.face, faces) if tree.face else sapling_name()
    dwellers = (
        f"{keyword_text(side)} {_face_text(card.face(side), faces)}" for side in SIDES for card in getattr(tree, side)
    )
    held = ", ".join(counted_names(dwellers))
    return f"{host}: {held}" if held else str(host)


def distinct_names(names: Sequence[str]) -> list[str]:
    """Names that read back as they are written: no comment within, and no two alike."""
    clean = [re.sub(r"(^|\s)#(?!\d)", r"\1", " ".join(printable(name).split()))[: LONGEST_NAME - 5] for name in names]
    clean = [name.strip(" :=,;-") for name in clean]
    clean = [name or _("Player {number}").format(number=seat + 1) for seat, name in enumerate(clean)]
    is_clear = len(set(clean)) == len(clean)
    return clean if is_clear else [f"{name} {seat + 1}".strip() for seat, name in enumerate(clean)]


def _hand_lines(position: Position, seat: int, known: Sequence[Card]) -> Iterator[str]:
    cards = cards_list(known, position.expansions)
    if seat != position.seat:
        size = f"{keyword_text('hand')} {position.seats[seat].hand_size}"
        yield f"{size} {keyword_text('with')} {cards}" if cards else size
        return
    yield f"{keyword_text('hand')}: {cards}".rstrip()
    if position.to_move == seat and position.steps[0].kind == "second_draw":
        yield f"{keyword_text('drawn')} 1"


def _gone_lines(position: Position) -> list[str]:
    """The cards that are out of play for good, the viewer's own face-down ones among them."""
    saplings = [tree.card for tree in position.seats[position.seat].forest if tree.is_sapling and tree.card]
    cards = sorted({*position.gone, *position.caved, *position.mulliganed, *saplings})
    lines: list[str] = []
    for name in counted_names(_card_text(card, cards_in(position.expansions)) for card in cards):
        if lines and len(lines[-1]) + len(name) + 2 <= _WIDTH:
            lines[-1] += f", {name}"
        else:
            lines.append(f"{keyword_text('gone')}: {name}")
    return lines


def _caveat(position: Position, name: str) -> str | None:
    if position.to_move is None:
        return _("The game is over.")
    if position.to_move == position.seat and position.steps[0].kind in ("turn", "second_draw"):
        return _("An extra turn is owed, which a table cannot say.") if position.extra_turns else None
    message = _("This is not the start of a turn for {name}, but the table will be read as one.")
    return message.format(name=name)


def table_text(view: View, names: Sequence[str] = (), extra: Sequence[int] = ()) -> str:
    """What the view's seat knows. A table cannot hold the middle of a play; a comment says so where that is lost."""
    position = core.position_of(view)
    names = distinct_names(names or [""] * view.players)
    faces = [face for card in cards_in(view.expansions) for face in card.faces]
    lines = [f"# {caveat}"] if (caveat := _caveat(position, names[view.seat])) else []
    lines.append(f"{keyword_text('expansions')} {', '.join(map(keyword_text, view.expansions or ['none']))}")
    for seat, own in enumerate(position.seats):
        lines += ["", f"{keyword_text('player')} {names[seat]}", f"{keyword_text('cave')} {own.cave}"]
        lines += [f"{keyword_text('extra')} {extra[seat]}"] if extra and extra[seat] else []
        lines += [_tree_line(tree, faces) for tree in own.forest]
        lines += _hand_lines(position, seat, view.hand if seat == view.seat else view.known[seat])
    clearing = cards_list(view.clearing, view.expansions)
    lines += ["", f"{keyword_text('clearing')}: {clearing}".rstrip(), *_gone_lines(position)]
    lines += [f"{keyword_text('deck')} {view.deck_size}", f"{keyword_text('winters')} {view.winters}"]
    return "\n".join(lines) + "\n"
