"""Finds the species that a person asks about."""

from __future__ import annotations

import re

from forest_shuffle.engine.cards import BOXES, CARDS, SIDES, SPECIES, Species
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.text.language import _
from forest_shuffle.text.names import species_name
from forest_shuffle.text.tables.faults import LineError, not_known
from forest_shuffle.text.tables.items import read_face, read_mark
from forest_shuffle.text.tables.words import SAPLING, keyword_of, nearest_species, species_fitting

_COPIES_OR_NUMBER = re.compile(r"(?<=.)[×xх#№] ?\d{1,3}$")


def _name_in(text: str) -> str:
    """Without what we print after a name: its colour or box, the number of copies, or a tree's number."""
    try:
        face = read_face(_COPIES_OR_NUMBER.sub("", text))
        for note in face.notes:
            if keyword_of(note) not in SIDES:
                read_mark(note)
    except LineError as error:
        raise ForestShuffleError(str(error)) from None
    return face.name


def _names(text: str) -> set[str]:
    if text.isdecimal():
        card = CARDS.get(int(text)) if len(text) < 10 else None
        if card is None:
            raise ForestShuffleError(_("The cards are numbered from 1 to {n}.").format(n=len(CARDS)))
        return {face.name for face in card.faces}
    if (box := keyword_of(text)) in BOXES:
        return {face.name for card in CARDS.values() if card.box == box for face in card.faces}
    text = _name_in(text)
    if SAPLING in (names := species_fitting(text)):
        raise ForestShuffleError(
            _("A sapling is any card played face down: a tree with no species, colour, cost or points.")
        )
    if names:
        return set(names)
    raise ForestShuffleError(not_known(text, [species_name(name) for name in nearest_species(text, SPECIES)]))


def find_species(text: str) -> list[Species]:
    """By name, short name, tag, box or card number, in any language; "Lynx/Raccoon" finds both, and "" all."""
    names = {name for part in text.split("/") if part.strip() for name in _names(part.strip())}
    return [species for name, species in SPECIES.items() if name in names or not names]
