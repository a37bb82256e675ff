"""The questions that would settle a table's scores, and how their answers go into its sheet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from forest_shuffle.engine.cards import BOXES, Face
from forest_shuffle.engine.colours import Doubts, Mark
from forest_shuffle.text.language import _
from forest_shuffle.text.names import box_name, colour_name, species_name
from forest_shuffle.text.tables.faults import one_of
from forest_shuffle.text.tables.items import Item
from forest_shuffle.text.tables.reading import MatchedSheet
from forest_shuffle.text.tables.syntax import Sheet
from forest_shuffle.text.tables.words import keyword_text, species_fitting


def mark_name(mark: Sequence[str] | Mark) -> str:
    return one_of(sorted(box_name(it) if it in BOXES else colour_name(it) for it in mark))


def looks_of(faces: Sequence[Face]) -> list[tuple[str, ...]]:
    """What brackets could say to tell these faces apart."""
    has_boxes = len({face.box for face in faces}) > 1
    return sorted({(face.colour, face.box)[: 1 + has_boxes] for face in faces})


def look_name(look: Sequence[str]) -> str:
    return ", ".join(keyword_text(it) if it in BOXES else colour_name(it) for it in look)


class ColourQuestion(NamedTuple):
    seat: int
    claim: int
    item: Item
    species: str
    looks: list[tuple[str, ...]]

    @property
    def line(self) -> int:
        return self.item.line

    @property
    def text(self) -> str:
        return _("Which colour does {card} show?").format(card=species_name(self.species))

    @property
    def choices(self) -> list[str]:
        return [*map(look_name, self.looks)]

    @property
    def how_to_write(self) -> str:
        return _("Add it in brackets: {choices}.").format(choices=one_of([f"({it})" for it in self.choices]))

    def answer(self, sheet: Sheet, choice: int) -> None:
        faces = (
            it._replace(notes=self.looks[choice]) if self.species in species_fitting(it.name) else it
            for it in self.item.faces
        )
        sheet.replace(self.item, self.item._replace(faces=tuple(faces)))


class CountQuestion(NamedTuple):
    seat: int
    line: int
    mark: Mark
    numbers: range

    @property
    def text(self) -> str:
        return _("How many {colour} symbols are in your forest?").format(colour=mark_name(self.mark))

    @property
    def choices(self) -> list[str]:
        return [*map(str, self.numbers)]

    @property
    def how_to_write(self) -> str:
        line = f"{keyword_text('symbols')} {look_name(sorted(self.mark))} N"
        text = _("Count the trees too, and add the line “{line}”, where N is from {low} to {high}.")
        return text.format(line=line, low=self.numbers[0], high=self.numbers[-1])

    def answer(self, sheet: Sheet, choice: int) -> None:
        sheet.players[self.seat].symbols[self.mark] = (self.line, self.numbers[choice])


Question = ColourQuestion | CountQuestion


def colour_question(table: MatchedSheet, seat: int, index: int) -> ColourQuestion:
    matching = table.matching
    faces = [matching.claims[index].faces[card] for card in matching.possible(index)]
    return ColourQuestion(seat, index, table.mentions[index].item, faces[0].name, looks_of(faces))


def fewest_questions(table: MatchedSheet, seat: int, doubts: Doubts) -> list[Question]:
    if 0 < len(doubts.counts) < len(doubts.cards):
        return [CountQuestion(seat, table.sheet.players[seat].line, *it) for it in doubts.counts.items()]
    return [colour_question(table, seat, index) for index in doubts.cards]
