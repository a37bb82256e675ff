"""The names of species, cards, colours, tags, sides and boxes, in the current language."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from forest_shuffle.engine.cards import Card, Face, Species
from forest_shuffle.engine.position import Tree
from forest_shuffle.text.language import N_, _, card_language, catalogue, ngettext, pgettext
from forest_shuffle.text.printed_names import EDITIONS, printed_names

TAG_NOUNS = {
    "pawed": "pawed animal",
    "hoofed": "hoofed animal",
    "base": "base-game card",
    "alpine": "Alpine card",
    "edge": "Woodland Edge card",
}
BOX_NAMES = {"base": N_("base game"), "alpine": N_("Alpine"), "edge": N_("Woodland Edge")}


class Name(str):
    """A name that a sentence may ask for in another grammatical form, as in `{card:acc}`.

    A catalogue lists the forms after the name: "Сойка | acc: Сойку". One that is missing is the name itself.
    """

    forms: dict[str, str]

    def __format__(self, spec: str) -> str:
        is_form = len(spec) > 1 and spec.isalpha()
        return self.forms.get(spec, str(self)) if is_form else format(str(self), spec)


def with_forms(text: str, forms: dict[str, str]) -> Name:
    name = Name(text)
    name.forms = forms
    return name


def read_name(entry: str) -> Name:
    """A name from its entry in a catalogue."""
    text, *rest = entry.split("|")
    pairs = (part.partition(":") for part in rest)
    return with_forms(text.strip(), {form.strip(): words.strip() for form, _colon, words in pairs})


def compose(build: Callable[..., str], *names: Name) -> Name:
    """A longer name made from others, in every form that they have."""
    forms = {form for name in names for form in name.forms}
    return with_forms(build(*names), {form: build(*(format(name, form) for name in names)) for form in forms})


def species_name(species: Species | Face | str) -> Name:
    name, code = species if isinstance(species, str) else species.name, card_language()
    if code is None or name == "Sapling":
        return read_name(pgettext("species", name))
    text = printed_names(code)[name] if code in EDITIONS else read_name(catalogue(code).pgettext("species", name))
    return with_forms(text, {})  # another language's forms would not fit the sentence


def colour_name(colour: str) -> Name:
    """A colour is named after its tree."""
    return species_name(colour)


def tag_name(tag: str) -> str:
    """One word, as on a card's face."""
    return str(read_name(pgettext("tag", tag)))


def tags_text(face: Face) -> str:
    return ", ".join(tag_name(tag) for tag in face.tags if tag != "base")


def side_name(side: str) -> str:
    return pgettext("side", side)


def box_name(box: str) -> str:
    return _(BOX_NAMES[box])


def sapling_name() -> Name:
    return species_name("Sapling")


def card_name(card: Card) -> Name:
    """As in "Lynx/Raccoon"."""
    return compose(lambda *faces: "/".join(faces), *map(species_name, card.faces))


def coloured_name(face: Face) -> Name:
    """As in "Lynx (Linden)". A tree is its own colour."""
    if face.colour == face.name:
        return species_name(face)
    return compose(lambda name: f"{name} ({colour_name(face.colour)})", species_name(face))


def coloured_card_name(card: Card) -> Name:
    """As in "Lynx (Douglas Fir)/Raccoon (Birch)"."""
    return compose(lambda *faces: "/".join(faces), *map(coloured_name, card.faces))


def card_name_among(card: Card, others: Iterable[Card]) -> Name:
    """The card's name, with its colours if a different card among the others has that name too."""
    unclear = any(other.name == card.name and other.faces != card.faces for other in others)
    return coloured_card_name(card) if unclear else card_name(card)


def tree_name(tree: Tree) -> Name:
    return species_name(tree.face) if tree.face else sapling_name()


def numbered_tree(tree: Tree | None, number: int) -> Name:
    """As in "Beech #3", or "tree #3" where the tree is not known."""
    name = tree_name(tree) if tree else read_name(pgettext("noun", "tree"))
    return compose(lambda name: _("{tree} #{number}").format(tree=name, number=number), name)


def place_text(side: str, host: Name) -> str:
    """As in "left of Beech #3"."""
    places = {"top": _("on top of {tree}"), "bottom": _("below {tree}")}
    places |= {"left": _("left of {tree}"), "right": _("right of {tree}")}
    return places[side].format(tree=host)


def listed(items: Sequence[str]) -> str:
    """As in "A, B and C"."""
    if len(items) < 2:
        return "".join(items)
    return _("{several} and {last}").format(several=", ".join(items[:-1]), last=items[-1])


def cards_text(cards: Iterable[Card], among: Sequence[Card] = ()) -> Name:
    """As in "Oak ×2 and Lynx/Raccoon"."""
    copies = Counter(card_name_among(card, among) for card in cards)
    return compose(lambda *names: listed(list(map(times, names, copies.values()))), *copies)


def times(name: str, copies: int) -> str:
    return str(name) if copies == 1 else f"{name} ×{copies}"


def points_count(n: int) -> str:
    return ngettext("{n} point", "{n} points", n).format(n=n)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
