"""The lists within a line: "top Chaffinch, left European Hare (Oak) x2" or "Linden, Goshawk/Moss"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from forest_shuffle.engine.cards import BOXES, CARDS, COLOURS, SIDES
from forest_shuffle.text.language import _
from forest_shuffle.text.names import colour_name
from forest_shuffle.text.tables.faults import Faults, LineError, one_of, typed
from forest_shuffle.text.tables.words import (
    HOSTS,
    is_plural,
    key,
    keyword_of,
    keyword_spellings,
    keyword_text,
    nearest_keywords,
    nearest_species,
    species_fitting,
)

_BRACKETS = str.maketrans("[]{}", "()()")
_NOTE = re.compile(r"\(([^()]*)\)")
_WORD = re.compile(r"\([^()]*\)|[^\W\d_]+(?:['’][^\W\d_]+)*|\d+|\S")
_LONGEST_SPECIES = 100  # characters; a longer name is not looked up again for each of its brackets
_SEPARATORS = frozenset(",;:|+&")
_TIMES = r"[xXхХ×*]"
_COPIES = re.compile(rf"(?:(?<![^\W\d_]){_TIMES} ?|{_TIMES})(\d+)|(?<!\d)(\d+) ?{_TIMES}(?![^\W\d_])")
_LEADING_NUMBER = re.compile(r"\s*(\d+|[^\W\d_]+) ")
_DASH = re.compile(r"\s*(?:[-–—=]+>?|→)\s*")
_MOST_DASHES = 12
_FILLERS = re.compile(r"\b(?:on|at|to) (?:the )?(?=top|bottom|left|right)", re.IGNORECASE)


class TypedFace(NamedTuple):
    name: str
    notes: tuple[str, ...]  # what stood in brackets


class Item(NamedTuple):
    """One card as typed, or several alike."""

    line: int
    faces: tuple[TypedFace, ...]  # two for "Goshawk/Moss"
    copies: int = 1
    side: str | None = None
    may_be_numbered: bool = False  # `copies` stood bare before a singular, as a line's number might


def whole_number(digits: str, low: int, high: int, what: str) -> int:
    if re.fullmatch(r"[-+]?\d{1,9}", digits) and low <= int(digits) <= high:
        return int(digits)
    message = _("{what} needs a whole number from {low} to {high}.")
    raise LineError(message.format(what=what, low=low, high=high))


def _pieces(text: str) -> Iterator[tuple[str | None, str]]:
    """Each card's words, with the side named for it. A side starts a new card even where a comma is missing."""
    side, start = None, 0
    words = [*_WORD.finditer(text)]
    for index, word in enumerate(words):
        keyword = None if word[0].startswith("(") else keyword_of(word[0])
        if keyword in SIDES or keyword == "and" or word[0] in _SEPARATORS:
            piece, start = text[start : word.start()], word.end()
            ends_card = index + 1 == len(words) or words[index + 1][0] in ",;"
            if key(piece) and keyword in SIDES and side is None and ends_card:
                yield keyword, piece  # "Chaffinch top"
                continue
            if key(piece) or "?" in piece or (side and word[0] != ":"):
                yield side, piece
                side = None
            side = keyword if keyword in SIDES else side
    if side or text[start:].strip(" .-–—\"'"):
        yield side, text[start:]


def read_mark(note: str) -> str:
    """The colour or box that a bracket names."""
    note = " ".join(word for word in note.split() if keyword_of(word) != "colour")
    if (box := keyword_of(note)) in BOXES:
        return box
    colours = species_fitting(note).intersection(COLOURS)
    if len(colours) == 1:
        return next(iter(colours))
    boxes = [] if colours else [keyword_text(box) for box in nearest_keywords(note, BOXES)]
    meant = boxes or sorted(map(colour_name, colours or nearest_species(note, COLOURS, cutoff=75) or COLOURS))
    raise LineError(
        _("{text} is no colour or box. Did you mean {choices}?").format(text=typed(note), choices=one_of(meant))
    )


def _is_mark(note: str) -> bool:
    return keyword_of(note) in BOXES or not species_fitting(note).isdisjoint(COLOURS)


def read_face(text: str) -> TypedFace:
    text = text.translate(_BRACKETS)
    name, notes = _NOTE.sub(" ", text).strip(), []
    if "(" in name or ")" in name:
        raise LineError(_("A bracket in {text} lacks its other half.").format(text=typed(text)))
    for note in (note.strip() for inside in _NOTE.findall(text) for note in re.split("[,;/]", inside) if key(note)):
        alone = species_fitting(name) if len(name) <= _LONGEST_SPECIES else frozenset()
        joined = alone and species_fitting(f"{name} {note}")
        if joined and joined != alone:  # "Wild Boar (♀)", "Hare (mountain)"
            name = f"{name} {note}"
        elif _is_mark(note) or not alone or alone not in (joined, species_fitting(note)):  # else it says nothing new
            notes.append(note)
    return TypedFace(name, tuple(notes))


@cache
def _side_prefix() -> re.Pattern[str]:
    return re.compile("|".join(sorted(map(re.escape, keyword_spellings(SIDES)), key=len, reverse=True)), re.IGNORECASE)


def _with_side(item: Item) -> Item:
    """Finds a side that was typed in brackets, or run together with the name."""
    first = item.faces[0]
    if sides := [note for note in first.notes if keyword_of(note) in SIDES]:
        first = first._replace(notes=tuple(note for note in first.notes if note != sides[0]))
        return item._replace(faces=(first, *item.faces[1:]), side=keyword_of(sides[0]))
    if (found := _side_prefix().match(first.name)) and species_fitting(first.name[found.end() :]):
        first = first._replace(name=first.name[found.end() :])
        return item._replace(faces=(first, *item.faces[1:]), side=keyword_of(found[0]))
    return item


def _counted(text: str) -> tuple[int, str, bool]:
    """How many, the rest of the text, and whether that was a bare figure."""
    if copies := _COPIES.search(text):
        count = whole_number(copies[copies.lastindex or 0], 1, len(CARDS), typed(copies[0]))
        return count, f"{text[: copies.start()]} {text[copies.end() :]}", False
    if (first := _LEADING_NUMBER.match(text)) and (digits := keyword_of(first[1]) or first[1]).isdecimal():
        return whole_number(digits, 1, len(CARDS), typed(first[0])), text[first.end() :], first[1].isdecimal()
    return 1, text, False


def _fitting(text: str) -> frozenset[str]:
    try:
        return species_fitting(read_face(_counted(text)[1].partition("/")[0]).name)
    except LineError:
        return frozenset()


def _between_dashes(text: str, is_host: bool) -> list[str]:
    """A dash parts two cards only where it cannot be a hyphen within one name."""
    fit = _fitting(text) if (dashes := [*_DASH.finditer(text)]) and len(dashes) <= _MOST_DASHES else None
    if fit is not None and not (fit & HOSTS if is_host else fit):
        for dash in reversed(dashes):
            first, rest = text[: dash.start()], text[dash.end() :]
            if key(rest) and (_fitting(first) & HOSTS if is_host else dash[0] != dash[0].strip() and _fitting(first)):
                return [first, *_between_dashes(rest, False)]
    return [text]


def _item(line: int, side: str | None, text: str) -> Item:
    count, text, is_bare = _counted(text)
    if not key(_NOTE.sub("", text)) and side:
        raise LineError(_("A side is named, but no card for it."))
    halves = re.split(r"[/\\]", _NOTE.sub(lambda note: note[0].replace("/", ","), text))
    if len(halves) > 2:
        raise LineError(_("{text} has more than two faces. Put a comma between cards.").format(text=typed(text)))
    item = Item(line, tuple(map(read_face, halves)), count, side, is_bare and count > 1 and not is_plural(halves[0]))
    return item if side else _with_side(item)


def read_items(line: int, text: str, faults: Faults, has_host: bool = False) -> list[Item | None]:
    """None stands for an item with a fault."""
    items: list[Item | None] = []
    for side, piece in _pieces(_FILLERS.sub("", " ".join(text.translate(_BRACKETS).split()))):
        if keyword_of(piece) == "none":
            continue
        for number, part in enumerate(_between_dashes(piece, has_host and not items)):
            items.append(None)
            with faults.at(line):
                items[-1] = _item(line, None if number else side, part)
    return items
