"""What is printed on the cards. It is the same for every game, so the page fetches it once."""

from __future__ import annotations

from collections.abc import Iterator

from forest_shuffle.engine.cards import CARDS, COLOURS, SPECIES, TAGS, Face, Species
from forest_shuffle.engine.points import Scoring
from forest_shuffle.text.cards import card_texts, scored_measures
from forest_shuffle.text.language import _, card_language, catalogue, languages
from forest_shuffle.text.names import colour_name, read_name, side_name, species_name, tag_name, tags_text
from forest_shuffle.text.printed_names import EDITIONS, printed_names
from forest_shuffle.text.short_names import name_within
from forest_shuffle.text.tables.other_names import OTHER_NAMES
from forest_shuffle.ui.web.taps import Reply

_ROOMY, _TIGHT = 10, 13  # letters in a name on a card


def _formula(scoring: Scoring) -> Reply | None:
    """How a species scores, in a figure and a picture or two, such as "2×" and a hare."""
    if scoring.kind == "fixed":
        return {"figure": str(scoring.points), "signs": []} if scoring.points else None
    if scoring.ladder:
        figure = f"≤{max(scoring.ladder)}"
    else:
        figure = f"{scoring.points}{'×' if scoring.kind.startswith('per') else '?'}"
    measures = [it for it in scoring.measures or scored_measures(scoring) if it.kind != "bees"]
    return {"figure": figure, "signs": [it._asdict() for it in measures]}


def _short_name(species: Species) -> str:
    """The terminal's short name where that is the noun, as in "Toad". Otherwise as much as the card has room for."""
    whole, short = str(species_name(species)), name_within(species.name, _ROOMY)
    words = whole.split()
    if card_language():
        return whole
    if short == words[-1]:
        return short
    if len(whole) <= _TIGHT:
        return whole
    return f"{short}." if " " in short else next((word for word in words if word.startswith(short)), short)


def _every_name(species: str) -> Iterator[str]:
    """To find it by, in any language."""
    yield from (read_name(catalogue(code).pgettext("species", species)) for code in languages())
    yield from (printed_names(code)[species] for code in EDITIONS)
    yield OTHER_NAMES.get(species, "")


def _species(species: Species) -> Reply:
    return {
        "name": species_name(species),
        "short": _short_name(species),
        "tags": species.tags,
        "names": " ".join(dict.fromkeys([*_every_name(species.name)])),
        "cost": species.cost,
        "formula": _formula(species.scoring),
        "has_effect": bool(species.effect or species.trigger),
        "has_bonus": bool(species.bonus),
        "texts": card_texts(species),
    }


def _face(face: Face) -> Reply:
    spoken = [
        species_name(face),
        face.side and side_name(face.side),
        _("cost {cost}").format(cost=face.cost),
        _("{colour} colour").format(colour=colour_name(face.colour)),
        tags_text(face),
    ]
    return {
        "species": face.name,
        "colour": face.colour,
        "side": face.side,
        "tags": [tag for tag in face.tags if tag != "base"],
        "label": ", ".join(filter(None, spoken)),
    }


def cards_reply() -> Reply:
    return {
        "cards": {number: [_face(face) for face in card.faces] for number, card in CARDS.items()},
        "species": {name: _species(species) for name, species in SPECIES.items()},
        "colours": {colour: colour_name(colour) for colour in COLOURS},
        "tags": {tag: tag_name(tag) for tag in TAGS if tag != "base"},
    }
