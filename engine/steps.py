"""The steps of a turn, and how the effect and bonus columns of the card data read as steps."""

from __future__ import annotations

import re
from typing import NamedTuple

# The order is the engine's: the options, answered by `use` or `skip`, come last.
STEP_KINDS = (
    "turn",  # draw or play
    "second_draw",
    "pay",
    "mulligan",
    "reveal",  # waits among the pending steps, but is never asked
    "hand_to_cave",
    "pick_to_cave",  # count: picks left
    "pick_to_hand",
    "pick_all_to_hand",  # subject: the tag that a card must show
    "free",  # subject: a tag or a species
    "free_group",  # subject: a tag
    "sapling_group",
    "paid_group",
    "trigger",  # count: how many `draw 1` options are left
    "draw",  # count: cards
    "draw_per",  # subject: a tag
    "extra_turn",  # count: cards drawn first; subject: a tag that the forest must hold, if any
    "clearing_to_cave",
    "clearing_to_box",
    "greenery_to_cave",
)
OPTIONS = frozenset(STEP_KINDS[STEP_KINDS.index("trigger") :])
GROUPS = frozenset({"free_group", "sapling_group", "paid_group"})
GREENERY = ("plant", "shrub", "tree")


class Step(NamedTuple):
    """One thing that the player to move is asked."""

    kind: str
    count: int = 0  # type: ignore[assignment]
    subject: str | None = None


class Trigger(NamedTuple):
    """A `whenever` card: it answers a tag, or a card put on the `top` or `bottom` of a tree."""

    subject: str
    from_next_turn: bool


_PHRASES = {
    r"draw (?P<count>\d)": "draw",
    r"draw per (?P<subject>\w+)": "draw_per",
    r"(draw (?P<count>\d) and )?extra turn( if (?P<subject>\w+))?": "extra_turn",
    r"clearing to cave": "clearing_to_cave",
    r"clearing to box": "clearing_to_box",
    r"greenery to cave": "greenery_to_cave",
    r"hand to cave": "hand_to_cave",
    r"pick (?P<count>\d) to cave": "pick_to_cave",
    r"pick 1 to hand": "pick_to_hand",
    r"pick (?P<subject>\w+)s to hand": "pick_all_to_hand",
    r"free group (?P<subject>\w+)": "free_group",
    r"free (?P<subject>.+)": "free",
    r"sapling group": "sapling_group",
    r"paid group": "paid_group",
}


def parse_trigger(text: str) -> Trigger | None:
    found = re.fullmatch(r"whenever (\w+)( from next turn)?", text)
    return Trigger(found[1], bool(found[2])) if found else None


def parse_steps(text: str) -> tuple[Step, ...]:
    if not text or parse_trigger(text):
        return ()
    return tuple(_parse_step(part) for part in text.split(" then "))


def _parse_step(text: str) -> Step:
    for phrase, kind in _PHRASES.items():
        if found := re.fullmatch(phrase, text):
            parts = found.groupdict()
            return Step(kind, int(parts.get("count") or 0), parts.get("subject"))
    raise ValueError(f"species.csv: no step reads {text!r}")
