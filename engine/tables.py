"""Writes the card data as the constant C tables that `vocabulary.pxd` declares. The build runs this."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from .cards import CARDS, COLOURS, SIDES, TAGS, Card, Face, Species
from .codes import MEASURE_CODE, MEASURES, SAPLING, SPECIES_CODE, SPECIES_LIST, STEP_CODE, STEPS, WATCHERS, room_of
from .codes import sets_off as watchers_of
from .events import EVENT_KINDS
from .points import BEE, SCORING_KINDS, Measure
from .setup_rules import CLEARING_LIMIT, FIRST_HAND, HAND_LIMIT, MAX_PLAYERS, WINTERS
from .steps import GREENERY, STEP_KINDS, Step

Row = dict[str, Any]
RUNGS = 16
FACES = [face for card in CARDS.values() for face in card.faces]
TOP_COST = max(face.cost for face in FACES)
FREE_SUBJECTS = list(dict.fromkeys(step.subject for step in STEPS if step.kind in ("free", "free_group")))
NOTHING, SPARE = MEASURE_CODE[Measure("nothing")], MEASURE_CODE[Measure("spare")]


def _need(holds: bool, limit: str) -> None:
    if not holds:
        raise ValueError(f"the card data passes a limit of the engine: {limit}")


def _is_local(species: Species) -> bool:
    return SCORING_KINDS.index(species.scoring.kind) >= SCORING_KINDS.index("on")


def _words(cards: Iterable[int]) -> list[list[int]]:
    bits = sum(1 << card for card in cards)
    return [[bits >> 64 * word & 2**64 - 1 for word in range(4)]]


def _card_set(test: Callable[[Face], bool], halves: slice = slice(2)) -> list[list[int]]:
    return _words(card for card in CARDS.values() if any(map(test, card.faces[halves])))


def _by_card(row: Callable[[Card], Any], empty: Any = 0) -> list[Any]:
    return [row(CARDS[number]) if number in CARDS else empty for number in range(256)]


def _pushed(steps: tuple[Step, ...]) -> list[int]:
    _need(len(steps) <= 2, "two steps in an effect or bonus")
    return [STEP_CODE[step] for step in reversed(steps)] or [0]


def _face_row(card: Card, face: Face) -> Row:
    species = face.species
    watcher = 1 << WATCHERS.index((card, face)) if species.trigger else 0
    waits = bool(species.trigger and species.trigger.from_next_turn)
    return {
        "tags": [int(tag in face.tags) for tag in TAGS],
        "sets_off": [watchers_of(face.tags, face.side), watchers_of(face.tags, None)],
        "arms": 0 if waits else watcher,
        "arms_later": watcher if waits else 0,
        "species": SPECIES_CODE[species.name],
        "colour": COLOURS.index(face.colour),
        "cost": species.cost,
        "room": room_of(face),
        "is_local": int(_is_local(species)),
        "is_shrub": int("shrub" in species.tags),
        "is_special": int(bool(species.sharing) or species.name == BEE or species.name in _ENABLERS),
        "effects": len(species.effect),
        "bonuses": len(species.bonus),
        "effect": _pushed(species.effect),
        "bonus": _pushed(species.bonus),
    }


def _ladder(species: Species) -> list[int]:
    rule = species.scoring
    _need(rule.needed < RUNGS and len(rule.ladder) <= RUNGS, f"{RUNGS} rungs")
    if rule.ladder:
        return [rule.ladder[min(n, len(rule.ladder) - 1)] for n in range(RUNGS)]
    if rule.kind.startswith("per"):
        return [0]
    needed = 0 if rule.kind == "fixed" else rule.needed or 1
    return [rule.points if n >= needed else rule.otherwise for n in range(RUNGS)]


def _tag_bits(tags: Iterable[str]) -> int:
    return sum(1 << TAGS.index(tag) for tag in tags)


def _species_row(species: Species) -> Row:
    rule, sharing = species.scoring, species.sharing
    subject = rule.subject or ""
    return {
        "tags": [int(tag in species.tags) for tag in TAGS],
        "tag_bits": _tag_bits(species.tags),
        "subject_tags": _tag_bits([subject] if subject in TAGS else []),
        "subject_species": SPECIES_CODE.get(subject, 255),
        "scoring": SCORING_KINDS.index(rule.kind),
        "slope": rule.points if rule.kind.startswith("per") else 0,
        "measures": [*(MEASURE_CODE[measure] for measure in rule.measures), NOTHING, NOTHING][:2],
        "ladder": _ladder(species),
        "shares": (sharing.limit or 255) if sharing else 0,
        "shares_above": SPECIES_CODE[sharing.above] if sharing and sharing.above else 255,
        "bee_counter": MEASURE_CODE.get(Measure("bees", species.name), SPARE),
        "host_sides": _host_sides(species),
        "neighbour": _neighbour_class(species),
    }


_ENABLERS = {species.sharing.above for species in SPECIES_LIST if species.sharing}


def _host_sides(host: Species) -> int:
    """The sides on which some card cares that its host is of this species; bit 4 if every card does."""
    if host.scoring.kind == "per_attached":
        return 16
    bees = Measure("bees", host.name) in MEASURE_CODE
    caring = [face for face in FACES if face.species.scoring.subject == host.name or (bees and face.name == BEE)]
    return sum({1 << SIDES.index(face.side) for face in caring if face.side})


def _neighbour_class(species: Species) -> int:
    """Species of one class are alike to whatever else comes to their tree. 0 stands for an empty side."""
    opposites = {other.scoring.subject for other in SPECIES_LIST if other.scoring.kind == "opposite"}
    traits = (
        bool(opposites.intersection(species.tags)),
        species.scoring.kind == "opposite",
        species.scoring.kind == "alone",
        species.name in _ENABLERS,
        bool(species.sharing),
    )
    return traits.index(True) + 2 if any(traits) else 1


def _step_row(step: Step) -> Row:
    free = step.kind in ("free", "free_group")
    subjects = GREENERY if step.kind == "greenery_to_cave" else (step.subject,)
    return {
        "cards": _card_set(lambda face: any(tag in subjects for tag in face.tags)),
        "kind": STEP_KINDS.index(step.kind),
        "count": step.count,
        "measure": MEASURE_CODE.get(Measure("tag", step.subject), NOTHING),
        "offer": TOP_COST + 2 + FREE_SUBJECTS.index(step.subject) if free else 0,
    }


def _place(card: Card, face: Face) -> int:
    return EVENT_KINDS.index("place") << 18 | room_of(face) % 4 << 16 | card.id << 8 | room_of(face)


def _offer_row(allows: Callable[[Face], bool]) -> Row:
    def playable(card: Card) -> int:
        return sum((2 << half if face.side else 1) for half, face in enumerate(card.faces) if allows(face))

    return {"halves": [_card_set(allows, slice(half, half + 1)) for half in (0, 1)], "playable": _by_card(playable)}


def _offers() -> list[Row]:
    """Offer n allows the faces that a hand of n cards can pay for. The free plays follow."""
    paid = [_offer_row(lambda face, n=n: face.cost < n) for n in range(TOP_COST + 2)]  # type: ignore[misc]
    free = [_offer_row(lambda face, s=s: s in (face.name, *face.tags)) for s in FREE_SUBJECTS]  # type: ignore[misc]
    return paid + free


def _constants() -> dict[str, int]:
    # Follow-ups wait only behind groups. A group plays one hand at most, since its draws wait too, and only a
    # paid group can hold another group. So each paid group, and one last group, may have a hand's worth waiting.
    per_card = 2 + max(len(species.effect) + len(species.bonus) for species in SPECIES_LIST)
    paid_groups = sum(Step("paid_group") in face.species.effect + face.species.bonus for face in FACES)
    deepest = per_card * (1 + HAND_LIMIT * (paid_groups + 1))
    _need(2 * deepest < 256, "256 waiting steps")
    _need(max(CARDS) < 240, "239 cards")
    _need(len(TAGS) == 16 and len(STEPS) < 64 and len(WATCHERS) <= 32, "16 tags, 63 steps, 32 whenever cards")
    _need(len(SPECIES_LIST) < 128 and len(MEASURES) <= 160, "127 species, 160 counters")
    sharers = {(face.side, face.species.sharing) for face in FACES if face.species.sharing}
    _need(len(sharers) == len({side for side, _ in sharers}), "one way of sharing for each side")
    return {
        **{kind.upper(): code for code, kind in enumerate(EVENT_KINDS) if "turn" not in kind},
        "TURN_BEGAN": EVENT_KINDS.index("turn"),
        **{f"STEP_{kind.upper()}": code for code, kind in enumerate(STEP_KINDS)},
        **{f"SCORES_{kind.upper()}": code for code, kind in enumerate(SCORING_KINDS)},
        **{f"COUNT_{name.upper()}": MEASURE_CODE[Measure(name)] for name in ("cave", "below", "full_trees", "nothing")},
        "COUNT_TAGS": MEASURE_CODE[Measure("tag", TAGS[0])],
        "COUNT_TREES": MEASURE_CODE[Measure("tag", "tree")],
        "COUNT_KINDS": MEASURE_CODE[Measure("kinds", TAGS[0])],
        "COUNT_COLOURS": MEASURE_CODE[Measure("colour", COLOURS[0])],
        "COUNT_BEES": MEASURE_CODE[Measure("bees", "tree")],
        "STEP_OVER": len(STEPS),
        "FIRST_TRIGGER": STEP_CODE[Step("trigger", 1)],
        "SAPLING_SETS_OFF": watchers_of(("tree",), None),
        "SPECIES_COUNT": len(SPECIES_LIST),
        "NO_SPECIES": SAPLING,
        "BEE": SPECIES_CODE[BEE],
        "SHRUB_BIT": _tag_bits(["shrub"]),
        "MAX_LOCALS": sum(_is_local(face.species) for face in FACES) + 1,
        "DEEPEST_STACK": deepest,
        "FULL_OFFER": TOP_COST + 1,
        "BUTTERFLY_COUNT": len(_butterflies()),
        "MAX_PLAYERS": MAX_PLAYERS,
        "HAND_LIMIT": HAND_LIMIT,
        "FIRST_HAND": FIRST_HAND,
        "CLEARING_LIMIT": CLEARING_LIMIT,
        "WINTERS": WINTERS,
    }


def _later_twins(card: Card) -> list[list[int]]:
    return _words(other for other in CARDS.values() if other > card and other.faces == card.faces)


def _butterflies() -> list[int]:
    return [code for code, species in enumerate(SPECIES_LIST) if species.scoring.kind == "butterflies"]


def _tables() -> dict[str, Any]:
    first_twin = {card.faces: card for card in reversed(CARDS.values())}
    return {
        "FaceRow FACES[256][2]": _by_card(lambda card: [_face_row(card, face) for face in card.faces], [{"cost": 0}]),
        "SpeciesRow SPECIES_ROWS[]": [*map(_species_row, SPECIES_LIST), {"bee_counter": SPARE}],
        "StepRow STEP_ROWS[]": [*map(_step_row, STEPS), {"kind": 255}],
        "Offer OFFERS[]": _offers(),
        "uint32_t PLACES[256][2]": _by_card(lambda card: [_place(card, face) for face in card.faces], [0]),
        "CardSet ROOM_CARDS[8]": [
            _card_set(lambda face, room=room: bool(face.side) and room_of(face) == room)  # type: ignore[misc]
            for room in range(8)
        ],
        "CardSet WHOLE_CARDS": _card_set(lambda face: face.side is None),
        "CardSet TREE_CARDS": _card_set(lambda face: "tree" in face.tags),
        "uint16_t COLOURS_SHOWN[256]": _by_card(lambda card: sum({1 << COLOURS.index(f.colour) for f in card.faces})),
        "uint8_t FIRST_TWIN[256]": _by_card(lambda card: first_twin[card.faces].id),
        "CardSet LATER_TWINS[256]": _by_card(_later_twins, _words([])),
        "uint8_t BUTTERFLIES[]": _butterflies(),
        "uint64_t UNIFORM_SPECIES[2]": [
            sum(
                1 << bit
                for bit, species in enumerate(SPECIES_LIST[first : first + 64])
                if not _is_local(species) and species.scoring.kind != "butterflies"
            )
            for first in (0, 64)
        ],
        "uint8_t BITS_OF_BYTE[256][8]": [[bit for bit in range(8) if byte >> bit & 1] or [0] for byte in range(256)],
    }


def _c(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f".{field} = {_c(part)}" for field, part in value.items()) + "}\n"
    if isinstance(value, list):
        return "{" + ", ".join(map(_c, value)) + "}"
    return f"{value}u"


def header() -> str:
    constants = "".join(f"#define FS_{name} {value}\n" for name, value in _constants().items())
    tables = "".join(f"static const {name} = {_c(value)};\n" for name, value in _tables().items())
    return f'/* Generated from the card data. */\n#pragma once\n#include "engine/rows.h"\n{constants}{tables}'
