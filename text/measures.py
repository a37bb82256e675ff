"""The things that cards count and ask for, as nouns: "each hare", "3 hares", "a bird".

The English nouns follow from the card data, and each is one entry in a catalogue.
"""

from __future__ import annotations

from collections.abc import Sequence

from forest_shuffle.engine.cards import SPECIES
from forest_shuffle.engine.points import Measure
from forest_shuffle.text.language import _, card_language, npgettext, pgettext
from forest_shuffle.text.names import TAG_NOUNS, Name, read_name, species_name, with_forms

_PHRASES = {
    "cave": ("card in the cave", "cards in the cave"),
    "below": ("card below a tree", "cards below trees"),
    "full_trees": ("tree with all four sides occupied", "trees with all four sides occupied"),
    "attached": ("card on this tree", "cards on this tree"),
    "own_colour": ("card of this colour", "cards of this colour"),
}


def subject_measure(subject: str) -> Measure:
    """What a step, a trigger or a rule of place names: a species or a tag."""
    return Measure("species" if subject in SPECIES else "tag", subject)


def _plural(noun: str) -> str:
    if noun.lower().endswith(("deer", "ies")):
        return noun
    if noun.endswith("fly"):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("ch", "s", "x")) else "s")


def english_noun(measure: Measure) -> tuple[str, str]:
    """Singular and plural."""
    subject = measure.subject or ""
    if measure.kind in _PHRASES:
        return _PHRASES[measure.kind]
    if measure.kind == "kinds":
        return f"{subject} species", f"{subject} species"
    if measure.kind == "colour":
        return f"card of the {subject} colour", f"cards of the {subject} colour"
    singular = TAG_NOUNS.get(subject, subject)
    return singular, _plural(singular)


def noun(measure: Measure) -> Name:
    """It has the forms `one` ("a hare"), `each` ("each hare") and `many` ("hares")."""
    if measure.kind == "species" and card_language():
        return species_name(measure.subject or "")
    singular, plural = english_noun(measure)
    entry = pgettext("noun", singular)
    if entry != singular:
        return read_name(entry)
    article = "an" if singular[0] in "aeiouAEIOU" else "a"
    return with_forms(singular, {"one": f"{article} {singular}", "each": f"each {singular}", "many": plural})


def counted(measure: Measure, n: int) -> str:
    """As in "3 hares"."""
    if measure.kind == "species" and card_language():
        return f"{n} × {species_name(measure.subject or '')}"
    singular, plural = ("{n} " + noun for noun in english_noun(measure))
    return npgettext("count", singular, plural, n).format(n=n)


def shown(measures: Sequence[Measure]) -> tuple[Measure, ...]:
    """The measures to name. Bees get a sentence of their own, and two colours read as one measure."""
    named = tuple(measure for measure in measures if measure.kind != "bees")
    if len(named) > 1 and all(measure.kind == "colour" for measure in named):
        return (Measure("colour", " or ".join(str(measure.subject) for measure in named)),)
    return named


def counted_together(measures: Sequence[Measure], n: int) -> str:
    """As in "7 trees and plants"."""
    first, *rest = shown(measures)
    if not rest:
        return counted(first, n)
    template = _("1 {first} or {second}") if n == 1 else _("{n} {first:many} and {second:many}")
    return template.format(n=n, first=noun(first), second=noun(rest[0]))
