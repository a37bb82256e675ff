"""The words that a table may use, in every language at once, however they are spelt out."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from forest_shuffle.engine.cards import BOXES, SPECIES, TAGS
from forest_shuffle.engine.points import Measure
from forest_shuffle.text.language import card_language, catalogue, current_language, languages, pgettext
from forest_shuffle.text.measures import english_noun
from forest_shuffle.text.names import read_name
from forest_shuffle.text.printed_names import EDITIONS, printed_names
from forest_shuffle.text.short_names import short_forms
from forest_shuffle.text.tables.other_names import OTHER_NAMES, SORTS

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
    "symbols": "symbols | also: symbol, icons",
    "or": "or",
    "1": "one | also: a, an",
    **{
        str(n): word
        for n, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
    },
}
HOME = "home"  # the languages that may be mixed freely, and whose names come before any other's
_HOME_LANGUAGES = ("en", "uk")
HOSTS = frozenset({SAPLING, *(name for name, it in SPECIES.items() if {"tree", "shrub"} & {*it.tags})})
# Of regular plurals. Italian and Polish change the word's own ending.
_PLURAL_ENDINGS = {HOME: "s es", "de": "s e n en", "es": "s es", "fr": "s x", "nl": "s en", "pt": "s es"}
# Cyrillic letters that pass for Latin ones, which people mix up without seeing it.
_LOOKALIKES = str.maketrans("аеіорсухґ", "aeiopcyxг", "ʼʹ") | str.maketrans({"ł": "l", "œ": "oe", "ø": "o"})
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# The two cards that differ by sex, each with its entry in a catalogue: the marks that say which is meant.
SEXES = {"Wild Boar": "male | also: m, ♂", "Female Wild Boar": "female | also: f, ♀, sow"}
_SIGNS = ("So", "Sc", "Co", "Cn")  # Unicode's categories for symbols and emoji, even those too new for this Python
_DRAWING = re.compile("[\u2190-\u21ff\u2500-\u25ff]")  # arrows, rules and bullets


class Meant(str):
    """A name as typed, with the species that it has been found to stand for."""

    species: frozenset[str]
    tongues: Collection[str]  # of its table

    @classmethod
    def of(cls, text: str, species: Iterable[str], tongues: Collection[str] = ()) -> Meant:
        name = cls(text)
        name.species, name.tongues = frozenset(species), tongues
        return name


def key(text: str) -> str:
    """What is left of a name without case, accents, spacing and punctuation. A sign stays: it may mean something."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", unicodedata.normalize("NFKC", text).casefold()))
    folded = _DRAWING.sub("", unicodedata.normalize("NFC", plain).translate(_LOOKALIKES))
    return "".join(char for char in folded if char.isalnum() or unicodedata.category(char) in _SIGNS)


def keyword_text(keyword: str) -> str:
    """The keyword in the current language."""
    return str(read_name(pgettext("table", KEYWORDS[keyword])))


def _listed(text: str) -> list[str]:
    return [*filter(None, map(str.strip, text.split(",")))]


def _spellings(context: str, entry: str, codes: Iterable[str] = ()) -> Iterator[str]:
    for code in codes or languages():
        name = read_name(catalogue(code).pgettext(context, entry))
        for text in (str(name), *_listed(name.forms.get("also", ""))):
            yield from dict.fromkeys((text, text.translate(_UMLAUTS)))


@cache
def _keywords() -> dict[str, str]:
    return {key(word): keyword for keyword, entry in KEYWORDS.items() for word in _spellings("table", entry)}


def keyword_of(text: str) -> str | None:
    return _keywords().get(key(text))


def keyword_spellings(keywords: Iterable[str]) -> list[str]:
    return [word for keyword in keywords for word in _spellings("table", KEYWORDS[keyword])]


def _catalogues(tongue: str) -> list[str]:
    return [code for code in languages() if code == tongue or (tongue == HOME and code in _HOME_LANGUAGES)]


def _plural(name: str) -> str:
    return english_noun(Measure("species", name))[1]


def _species_spellings(name: str, tongue: str) -> set[str]:
    spellings = {*_spellings("species", name, codes)} if (codes := _catalogues(tongue)) else set()
    if tongue == HOME:
        singular = name[:-3] + "y" if name.endswith("ies") else name.replace("Ferns", "Fern")
        return spellings | {_plural(name), singular, name.replace("'s", "")}
    printed = printed_names(tongue).get(name, "")
    return (spellings | {printed, printed.translate(_UMLAUTS)}) - {""}


def _printed_forms(measure: Measure, tongue: str) -> Iterator[str]:
    """What sentences call a species or tag, in any case and after any number."""
    singular, plural = english_noun(measure)
    counted = "{n} " + singular, "{n} " + plural
    for texts in map(catalogue, _catalogues(tongue)):
        for name in map(read_name, (texts.pgettext("noun", singular), texts.pgettext("species", singular))):
            if tongue == HOME or name != singular:  # or the catalogue has no such entry
                yield from (name, *(words for form, words in name.forms.items() if form != "also"))
        after_numbers = (texts.npgettext("count", *counted, n) for n in (1, 2, 5))
        yield from (it.replace("{n}", "") for it in after_numbers if tongue == HOME or it not in counted)


def _with_sexes(names: dict[str, set[str]]) -> Iterator[tuple[str, set[str]]]:
    """As in "Boar ♀" or "male Wild Boar"."""
    for name, entry in SEXES.items():
        stems = [words for words, fit in names.items() if fit <= SEXES.keys() and fit & {name, "Wild Boar"}]
        for stem, mark in itertools.product(stems, map(key, _spellings("table", entry))):
            yield from ((stem + mark, {name}), (mark + stem, {name}))


@cache
def _spelt_names(tongue: str) -> dict[str, set[str]]:
    """Some words of a name, in any order, fit its species; so does a tag. A whole name fits no other species."""
    whole: dict[str, set[str]] = {}
    short: dict[str, set[str]] = {}
    for name in (*SPECIES, SAPLING):
        for spelling in _species_spellings(name, tongue):
            words = [key(word) for word in re.split(r"[-\s]+" if tongue == HOME else r"[-\s'’]+", spelling)]
            # Little words such as "de" name nothing, and a long foreign name is not typed backwards.
            choose = itertools.permutations if tongue == HOME else itertools.combinations
            for size in range(1, len(words) + 1):
                for chosen in choose(words, size):
                    if size == len(words) or tongue == HOME or all(len(it) > 2 for it in (chosen[0], chosen[-1])):
                        (whole if size == len(words) else short).setdefault("".join(chosen), set()).add(name)
    for tag in set(TAGS) - set(BOXES) if (codes := _catalogues(tongue)) else ():
        tagged = [name for name, species in SPECIES.items() if tag in species.tags]
        for spelling in (*_spellings("tag", tag, codes), *_printed_forms(Measure("tag", tag), tongue)):
            short.setdefault(key(spelling), set()).update(tagged)
    others = {key(it): {name} for name, text in OTHER_NAMES.items() for it in _listed(text) if tongue == HOME}
    return others | short | whole


@cache
def _names(tongue: str) -> dict[str, set[str]]:
    """Those, with what we print for a species, and the boars marked by sex. These are never offered for a slip."""
    names = dict(_spelt_names(tongue))
    for name in (*SPECIES, SAPLING):
        forms = (*short_forms(name, _catalogues(tongue)), *_printed_forms(Measure("species", name), tongue))
        names |= {key(form): {name} for form in forms}
    return dict(_with_sexes(names)) | names


@cache
def _whole_names() -> list[tuple[str, str]]:
    return [
        (key(text), name)
        for name in (*SPECIES, SAPLING)
        for text in (*_spellings("species", name, _HOME_LANGUAGES), *short_forms(name, _HOME_LANGUAGES))
    ]


def _singulars(words: str, tongue: str) -> list[str]:
    endings = _PLURAL_ENDINGS.get(tongue, "").split()
    stems = [words.removesuffix(it) for it in endings if words.endswith(it) and len(words) > len(it) + 2]
    stems = [it for it in stems if not (words == it + "s" and it.endswith("s"))]  # a slip, and no plural
    return [*stems, words[:-3] + "y"] if tongue == HOME and words.endswith("ies") else stems


def _fitting(words: str, tongue: str) -> set[str]:
    names = _names(tongue)
    for form in (words, *_singulars(words, tongue)):
        if form in names:
            return names[form]
        for tag, sorts in SORTS.items() if tongue == HOME else ():
            for stem in (form.removesuffix(sort) for sort in _listed(sorts) if form.endswith(sort)):
                if fit := {name for name in names.get(stem, ()) if name in SPECIES and tag in SPECIES[name].tags}:
                    return fit
    return set()


def is_plural(text: str) -> bool:
    """As far as its spelling shows."""
    words, species = key(text), species_fitting(text)
    singulars = {key(it) for name in species for tongue in (HOME, *EDITIONS) for it in _species_spellings(name, tongue)}
    singulars -= {key(_plural(name)) for name in species if _plural(name) != name}
    return not any(words in whole for whole in singulars) or words.endswith("s")


def meanings(text: str) -> dict[str, set[str]]:
    """For each language that knows the name, the species that it could stand for. "Pipis…" is a name cut short."""
    words = key(text)
    found = {tongue: _fitting(words, tongue) for tongue in (HOME, *EDITIONS)}
    if words and text.rstrip().endswith(("…", "...")):
        found[HOME] = found[HOME].union(name for whole, name in _whole_names() if whole.startswith(words))
    return {tongue: fit for tongue, fit in found.items() if fit}


def species_fitting(text: str) -> frozenset[str]:
    """The English names of the species, of any box, that the text could stand for."""
    if isinstance(text, Meant):
        return text.species
    if not text.rstrip().endswith(("…", "...")) and (fit := _names(HOME).get(key(text))):
        return frozenset(fit)  # which spares most tables the other languages
    found = meanings(text)
    return frozenset(
        found.get(HOME) or found.get(card_language() or current_language()) or set().union(*found.values())
    )


def is_at_home(text: str) -> bool:
    return key(text) in _names(HOME)


def _nearest(text: str, choices: dict[str, set[str]], cutoff: int) -> list[str]:
    from rapidfuzz import fuzz, process  # only a misspelling pays for this import

    found = process.extract(key(text)[:100], list(choices), scorer=fuzz.ratio, limit=20, score_cutoff=cutoff)
    close = [words for words, score, _index in found if score >= found[0][1] - 10]
    return list(dict.fromkeys(name for words in close for name in sorted(choices[words])))[:3]


def nearest_species(
    text: str, among: Collection[str] | None = None, cutoff: int = 60, tongues: Iterable[str] = ()
) -> list[str]:
    """In the languages of the table that the text is from, or else in those that the reader uses."""
    tongues = (
        tongues or getattr(text, "tongues", ()) or {HOME, *({current_language(), card_language()} & EDITIONS.keys())}
    )
    choices: dict[str, set[str]] = {}
    for tongue in sorted(tongues):
        choices |= {
            key: fit for key, names in _spelt_names(tongue).items() if (fit := names.intersection(among or names))
        }
    return _nearest(text, choices, cutoff)


def nearest_keywords(text: str, among: Collection[str]) -> list[str]:
    return _nearest(text, {words: {word} for words, word in _keywords().items() if word in among}, 70)
