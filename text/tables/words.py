"""The words that a table may use, in every language at once, however they are spelt out."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from forest_shuffle.engine.cards import BOXES, SPECIES, TAGS
from forest_shuffle.engine.points import Measure
from forest_shuffle.text.language import catalogue, languages, pgettext
from forest_shuffle.text.measures import english_noun
from forest_shuffle.text.names import read_name

SAPLING = "Sapling"
# Each keyword's entry in a catalogue: the word that we write, then others that are read the same.
KEYWORDS = {
    "player": "player",
    "expansions": "expansions | also: expansion, boxes",
    "cave": "cave",
    "extra": "extra",
    "hand": "hand",
    "drawn": "drawn",
    "clearing": "clearing",
    "gone": "gone",
    "deck": "deck",
    "winters": "winters | also: winter, winter cards",
    "top": "top | also: above",
    "bottom": "bottom | also: below, under",
    "left": "left",
    "right": "right",
    "with": "with",
    "and": "and",
    "none": "none | also: no, empty, nothing",
    "both": "both | also: all",
    "base": "base | also: base game, game",
    "alpine": "alpine",
    "edge": "edge | also: woodland edge, woodland",
    "cards": "cards | also: card, points, point",
    "colour": "colour | also: color",
}
# Cyrillic letters that pass for Latin ones, which people mix up without seeing it.
_LOOKALIKES = str.maketrans("аеіорсухґ", "aeiopcyxг", "ʼʹ")
_NOT_A_LETTER = re.compile(r"[\W_]+")


def key(text: str) -> str:
    """What is left of a name once case, spacing, apostrophes and hyphens are put aside."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold().translate(_LOOKALIKES))


def keyword_text(keyword: str) -> str:
    """The keyword in the current language."""
    return str(read_name(pgettext("table", KEYWORDS[keyword])))


def _spellings(context: str, entry: str) -> Iterator[str]:
    for code in languages():
        name = read_name(catalogue(code).pgettext(context, entry))
        yield str(name)
        yield from filter(None, map(str.strip, name.forms.get("also", "").split(",")))


@cache
def _keywords() -> dict[str, str]:
    return {key(word): keyword for keyword, entry in KEYWORDS.items() for word in _spellings("table", entry)}


def keyword_of(text: str) -> str | None:
    return _keywords().get(key(text))


def keyword_spellings(keywords: Iterable[str]) -> list[str]:
    return [word for keyword in keywords for word in _spellings("table", KEYWORDS[keyword])]


def _species_spellings(name: str) -> set[str]:
    plural = english_noun(Measure("species", name))[1]
    singular = name[:-3] + "y" if name.endswith("ies") else name.replace("Ferns", "Fern")
    return {*_spellings("species", name), plural, singular, name.replace("'s", "")}


@cache
def _names() -> dict[str, frozenset[str]]:
    """Some words of a name, in any order, fit its species; so does a tag. A whole name fits no other species."""
    whole: dict[str, set[str]] = {}
    short: dict[str, set[str]] = {}
    for name in (*SPECIES, SAPLING):
        for spelling in _species_spellings(name):
            words = [key(word) for word in spelling.replace("-", " ").split()]
            for size in range(1, len(words) + 1):
                for chosen in itertools.permutations(words, size):
                    (whole if size == len(words) else short).setdefault("".join(chosen), set()).add(name)
    for tag in set(TAGS) - set(BOXES):
        tagged = [name for name, species in SPECIES.items() if tag in species.tags]
        for spelling in (*_spellings("tag", tag), english_noun(Measure("tag", tag))[1]):
            short.setdefault(key(spelling), set()).update(tagged)
    return {words: frozenset(names) for words, names in (short | whole).items()}


def species_fitting(text: str) -> frozenset[str]:
    """The English names of the species, of any box, that the text could stand for."""
    return _names().get(key(text), frozenset())


def _nearest(text: str, choices: dict[str, frozenset[str]], cutoff: int) -> list[str]:
    from rapidfuzz import fuzz, process  # only a misspelling pays for this import

    found = process.extract(key(text)[:100], list(choices), scorer=fuzz.ratio, limit=20, score_cutoff=cutoff)
    close = [words for words, score, _index in found if score >= found[0][1] - 10]
    return list(dict.fromkeys(name for words in close for name in sorted(choices[words])))[:3]


def nearest_species(text: str, among: Collection[str], cutoff: int = 60) -> list[str]:
    choices = {words: fit for words, names in _names().items() if (fit := names.intersection(among))}
    return _nearest(text, choices, cutoff)


def nearest_keywords(text: str, among: Collection[str]) -> list[str]:
    return _nearest(text, {words: frozenset([word]) for words, word in _keywords().items() if word in among}, 70)
