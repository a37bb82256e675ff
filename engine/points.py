"""The ways to score, and how the points column of the card data reads as one of them."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

# The order is the engine's: from "on" onwards the points depend on the card's own place or colour.
SCORING_KINDS = (
    "fixed",  # points
    "per",  # points for each of the measures
    "at_least",  # points if the measures reach `needed`
    "most",  # points if no forest has more of the measures, else `otherwise`
    "ladder",  # each card scores ladder[n] for n of the measure
    "set",  # all cards together score ladder[n]
    "butterflies",  # each set of n different species scores ladder[n]
    "on",  # points if the host is `subject`: a species, or "shrub"
    "shared",  # points if the card shares its side
    "opposite",  # points on a tree whose opposite side holds the tag `subject`
    "alone",  # points if it is the only card on its host
    "per_attached",  # points for each card on this tree
    "per_own_colour",  # points for each card that shows this card's colour
)


class Measure(NamedTuple):
    """Something that a forest counts.

    `kind` is "species", "tag", "colour", "kinds" (different species with a tag) or "bees" (on hosts
    of a species, or on any "tree"), each with a subject; or "cave", "below" or "full_trees".
    """

    kind: str
    subject: str | None = None


class Scoring(NamedTuple):
    """How a species scores. Where it has two measures, they are added."""

    kind: str
    points: int = 0
    measures: tuple[Measure, ...] = ()
    needed: int = 0
    otherwise: int = 0
    ladder: tuple[int, ...] = ()  # from 0; the last rung holds for any higher count
    subject: str | None = None


BEE = "Violet Carpenter Bee"
_BEES_COUNT = " (bees count)"
_BUTTERFLY_SETS = (0, 0, 3, 6, 12, 20, 35, 55)
_NAMED_MEASURES = {
    "card below a tree": Measure("below"),
    "card in your cave": Measure("cave"),
    "tree with all four sides occupied": Measure("full_trees"),
}
_BY_PLACE = {
    r"(\d+) if on an? (.+)": "on",
    r"(\d+) if it shares its slot()": "shared",
    r"(\d+) if it is the only card on its tree or shrub()": "alone",
    r"(\d+) per card attached to this tree()": "per_attached",
    r"(\d+) per card showing its colour()": "per_own_colour",
}


def parse_scoring(text: str, species: Collection[str], tags: Collection[str]) -> Scoring:
    bees = _BEES_COUNT in text
    text = text.replace(_BEES_COUNT, "")

    def measures(phrase: str) -> tuple[Measure, ...]:
        found = _parse_measures(phrase, species, tags)
        return (*found, Measure("bees", found[0].subject)) if bees else found

    if text.isdigit():
        return Scoring("fixed", int(text))
    if text == "butterfly sets":
        return Scoring("butterflies", ladder=_BUTTERFLY_SETS)
    if found := re.fullmatch(r"(\d+) if on a tree with an? (\w+) on the opposite side", text):
        return Scoring("opposite", int(found[1]), subject=found[2])
    for phrase, kind in _BY_PLACE.items():
        if found := re.fullmatch(phrase, text):
            return Scoring(kind, int(found[1]), subject=found[2] or None)
    if found := re.fullmatch(r"(\d+) per (.+?)(?: and \1 per (.+))?", text):
        return Scoring("per", int(found[1]), measures(found[2]) + (measures(found[3]) if found[3] else ()))
    if found := re.fullmatch(r"(\d+) if you have (?:(\d+) or more|an?) (.+)", text):
        return Scoring("at_least", int(found[1]), measures(found[3]), needed=int(found[2] or 1))
    if found := re.fullmatch(r"(\d+) if no forest has more (.+?)(?:; else (\d+))?", text):
        return Scoring("most", int(found[1]), measures(found[2]), otherwise=int(found[3] or 0))
    if found := re.fullmatch(r"([\d/]+) for [\d/]+ or more (.+)", text):
        return Scoring("ladder", measures=measures(found[2]), ladder=_ladder(found[1]))
    if found := re.fullmatch(r"set: [\d/]+ (.+) score ([\d/]+) in all", text):
        return Scoring("set", measures=measures(found[1]), ladder=_ladder(found[2]))
    if found := re.fullmatch(r"set: n (.+) score n\*n in all; (\d+) at most", text):
        squares = tuple(n * n for n in range(int(found[2])) if n * n <= int(found[2]))
        return Scoring("set", measures=measures(found[1]), ladder=squares)
    raise ValueError(f"species.csv: no way to score reads {text!r}")


def _ladder(text: str) -> tuple[int, ...]:
    return (0, *map(int, text.split("/")))


def _parse_measures(phrase: str, species: Collection[str], tags: Collection[str]) -> tuple[Measure, ...]:
    if phrase in _NAMED_MEASURES:
        return (_NAMED_MEASURES[phrase],)
    if found := re.fullmatch(r"card showing the (.+) colour", phrase):
        return tuple(Measure("colour", colour) for colour in found[1].split(" or "))
    if phrase.endswith(" species"):
        return (Measure("kinds", phrase.removesuffix(" species")),)
    for name in (phrase, phrase.removesuffix("s"), phrase.removesuffix("es")):
        if name in species or name in tags:
            return (Measure("species" if name in species else "tag", name),)
    raise ValueError(f"species.csv: nothing counts {phrase!r}")
