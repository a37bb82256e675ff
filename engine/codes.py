"""The small integers by which the compiled engine knows species, steps and a forest's counters."""

from __future__ import annotations

from .cards import CARDS, COLOURS, SIDES, SPECIES, TAGS, Face
from .points import Measure
from .steps import STEP_KINDS, Step

SPECIES_LIST = tuple(SPECIES.values())
SPECIES_CODE = {name: code for code, name in enumerate(SPECIES)}
SAPLING = len(SPECIES)  # the kind of a host that has no species

WATCHERS = tuple((card, face) for card in CARDS.values() for face in card.faces if face.species.trigger)


def sets_off(tags: tuple[str, ...], side: str | None) -> int:
    """A bit for each of WATCHERS that answers a face with these tags, on this side of a tree."""
    triggers = [face.species.trigger for _, face in WATCHERS]
    return sum(1 << bit for bit, trigger in enumerate(triggers) if trigger and trigger.subject in (*tags, side))


MOST_TRIGGERS = max(sets_off(face.tags, face.side).bit_count() for card in CARDS.values() for face in card.faces)

# A step that needs no count or subject has its kind's code. `count` runs down by stepping to the code before.
_CARD_STEPS = [step for species in SPECIES_LIST for step in (*species.effect, *species.bonus)]
_MOST_PICKS = max(step.count for step in _CARD_STEPS if step.kind == "pick_to_cave")
STEPS = tuple(
    dict.fromkeys(
        [
            *(Step(kind) for kind in STEP_KINDS[: STEP_KINDS.index("reveal") + 1]),
            *(Step("trigger", count) for count in range(1, MOST_TRIGGERS + 1)),
            *(Step("pick_to_cave", count) for count in range(1, _MOST_PICKS + 1)),
            *_CARD_STEPS,
        ]
    )
)
STEP_CODE = {step: code for code, step in enumerate(STEPS)}

_BEE_HOSTS = dict.fromkeys(m.subject for s in SPECIES_LIST for m in s.scoring.measures if m.kind == "bees")
MEASURES = (
    *(Measure("species", name) for name in SPECIES),
    *(Measure("tag", tag) for tag in TAGS),
    *(Measure("kinds", tag) for tag in TAGS),
    *(Measure("colour", colour) for colour in COLOURS),
    *(Measure("bees", host) for host in _BEE_HOSTS),
    *map(Measure, ("cave", "below", "full_trees", "nothing", "spare")),
)
MEASURE_CODE = {measure: code for code, measure in enumerate(MEASURES)}


def room_of(face: Face) -> int:
    """Which mask of trees has room for a face: one for each side, and one for the faces that may share it."""
    return 0 if face.side is None else SIDES.index(face.side) + 4 * bool(face.species.sharing)
