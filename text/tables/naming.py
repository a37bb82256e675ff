"""From a card as typed to the cards that it could be. A name is never guessed."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from forest_shuffle.engine.cards import CARDS, SIDES, SPECIES, Card, Face
from forest_shuffle.text.language import _
from forest_shuffle.text.names import box_name, card_name, colour_name, side_name, species_name
from forest_shuffle.text.tables.faults import LineError, not_known, one_of, typed
from forest_shuffle.text.tables.items import Item, TypedFace, read_mark
from forest_shuffle.text.tables.syntax import STATEMENTS, no_keyword
from forest_shuffle.text.tables.words import (
    SAPLING,
    keyword_text,
    nearest_keywords,
    nearest_species,
    species_fitting,
)

Option = tuple[Card, Face]  # a card, and its face that is meant
HOST: tuple[str | None, ...] = (None,)
ANYWHERE = (*HOST, *SIDES)

_OPTIONS: dict[str, list[Option]] = {name: [] for name in SPECIES}
for _card in CARDS.values():
    for _face in _card.faces:
        _OPTIONS[_face.name].append((_card, _face))


class UnclearNameError(LineError):
    """It fits several species."""


def _species_list(names: Iterable[str]) -> str:
    return one_of(sorted(species_name(name) for name in set(names)))


def _unknown(name: str, places: Collection[str | None]) -> LineError:
    """What to say about a name that fits nothing."""
    first, _space, rest = name.partition(" ")
    among = [each for each, options in _OPTIONS.items() if any(face.side in places for _card, face in options)]
    if re.search(r"\d", name) and species_fitting(re.sub(r"\d", "", name)):
        message = _("{text} is not known. For several cards write x2, x3 and so on after the name.")
        return LineError(message.format(text=typed(name)))
    if species_fitting(rest) and (sides := nearest_keywords(first, SIDES)):
        return LineError(no_keyword(first, sides))
    if places == HOST and (keywords := nearest_keywords(first, STATEMENTS)):
        return LineError(no_keyword(first, keywords))
    nearest = nearest_species(name, [*among, SAPLING] if places == HOST else among) or nearest_species(name, SPECIES)
    advice = _("For a card that we do not know, such as a promotional one, add its points by hand: {line}.")
    advice = advice.format(line=typed(keyword_text("extra") + " 5"))
    return LineError(f"{not_known(name, [species_name(each) for each in nearest])} {advice}", name, nearest)


def _has_marks(face: Face, marks: Collection[str]) -> bool:
    return all(mark in (face.colour, face.box) for mark in marks)


def marks_text(faces: Sequence[Face]) -> str:
    """What brackets could say to tell these faces apart: "Oak, Beech or Birch"."""
    if len({face.box for face in faces}) > 1:
        return one_of(sorted({f"({colour_name(face.colour)}, {keyword_text(face.box)})" for face in faces}))
    return one_of(sorted({f"({colour_name(face.colour)})" for face in faces}))


def _misplaced(face: Face, places: Collection[str | None]) -> str:
    name = species_name(face)
    if face.side is None:
        return _("{card} is a tree or shrub, and needs a line of its own.").format(card=name)
    if places == HOST:
        return _("{card} is no tree or shrub. A line starts with its tree, shrub or sapling.").format(card=name)
    sides = [side_name(side) for side in SIDES if any(other.side == side for _card, other in _OPTIONS[face.name])]
    return _("{card} cannot go on that side, only {sides}.").format(card=name, sides=one_of(sides))


def _named(name: str, places: Collection[str | None], boxes: Collection[str]) -> list[Option]:
    """Every face in the boxes that the name fits."""
    species = species_fitting(name)
    if SAPLING in species:
        raise LineError(_("A sapling needs a line of its own, under its player."))
    if not species:
        raise _unknown(name, places)
    everywhere = [option for each in sorted(species) for option in _OPTIONS[each]]
    if options := [(card, face) for card, face in everywhere if face.box in boxes]:
        return options
    if len(species) > 1:
        raise _ambiguous(name, everywhere)
    face = everywhere[0][1]
    message = _("{card} comes with {box}, which is not among the table's expansions.")
    raise LineError(message.format(card=species_name(face), box=box_name(face.box)))


def _ambiguous(name: str, options: Sequence[Option]) -> LineError:
    species, message = (
        sorted({face.name for _card, face in options}),
        _("{text} could be {choices}. Write more of the name."),
    )
    return UnclearNameError(message.format(text=typed(name), choices=_species_list(species)), name, species)


def _marked(options: Sequence[Option], typed_face: TypedFace, either_face: bool) -> list[Option]:
    """The options that agree with the brackets. A card off the table shows the colours of both its faces."""
    marks = [read_mark(note) for note in typed_face.notes]
    kept = [(card, face) for card, face in options if _has_marks(face, marks)]
    if either_face and not kept:
        kept = [(card, face) for card, face in options if any(_has_marks(other, marks) for other in card.faces)]
    if kept:
        return kept
    faces = [face for _card, face in options]
    sides = {face.side for face in faces}
    is_one_side = len(sides) == 1 and len({face.side for _card, face in _OPTIONS[faces[0].name]}) > 1
    card = f"{species_name(faces[0])} ({side_name(faces[0].side or '')})" if is_one_side else species_name(faces[0])
    message = _("No card fits {text}. {card} can be {choices}.")
    raise LineError(message.format(text=typed(", ".join(typed_face.notes)), card=card, choices=marks_text(faces)))


def _of_one_face(item: Item, places: Collection[str | None], boxes: Collection[str]) -> list[Option]:
    (typed_face,) = item.faces
    named = _named(typed_face.name, places, boxes)
    placed = [(card, face) for card, face in named if face.side in places]
    if len({face.name for _card, face in placed or named}) > 1:
        raise _ambiguous(typed_face.name, placed or named)
    if not placed:
        raise LineError(_misplaced(named[0][1], places))
    return _marked(placed, typed_face, either_face=places == ANYWHERE)


def _of_two_faces(item: Item, places: Collection[str | None], boxes: Collection[str]) -> list[Option]:
    first, second = (_named(face.name, SIDES, boxes) for face in item.faces)
    text = typed("/".join(face.name for face in item.faces))
    pairs = [(card, a, b) for card, a in first for other, b in second if card == other and a != b]
    pairs = [(card, a, b) for card, a, b in pairs if card.faces == (a, b)] or pairs  # the typed order, if there is one
    names = sorted({card_name(card) for card, _a, _b in pairs})
    if len(names) > 1:
        raise LineError(
            _("{text} could be {choices}. Write more of the name.").format(text=text, choices=one_of(names))
        )
    if not names:
        choices = one_of(sorted({card_name(card) for card, _face in first}))
        raise LineError(_("No card is {text}. Did you mean {choices}?").format(text=text, choices=choices))
    for which, typed_face in enumerate(item.faces):
        kept = _marked([(card, faces[which]) for card, *faces in pairs], typed_face, either_face=True)
        pairs = [pair for pair in pairs if pair[0] in dict(kept)]
    if placed := [(card, face) for card, *faces in pairs for face in faces if face.side in places]:
        return placed
    raise LineError(_misplaced(pairs[0][1], places))


def options_of(item: Item, places: Collection[str | None], boxes: Collection[str]) -> list[Option]:
    """The cards of those boxes that the item could be, with its face in one of those places."""
    return (_of_one_face if len(item.faces) == 1 else _of_two_faces)(item, places, boxes)


def is_sapling(item: Item) -> bool:
    return len(item.faces) == 1 and SAPLING in species_fitting(item.faces[0].name)


def boxes_holding(item: Item) -> Iterator[set[str]]:
    """For each face of the item, the boxes that it could come from."""
    for typed_face in item.faces:
        faces = [face for name in species_fitting(typed_face.name) - {SAPLING} for _card, face in _OPTIONS[name]]
        try:
            marks = [read_mark(note) for note in typed_face.notes]
        except LineError:  # it is reported when the item is named
            marks = []
        marked = [face for face in faces if _has_marks(face, marks) and item.side in (None, face.side)]
        yield {face.box for face in marked or faces}
