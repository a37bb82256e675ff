"""Which row of the first layer stands for what, in the feature set that `features.pxd` computes."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate

from forest_shuffle.engine.cards import CARDS
from forest_shuffle.engine.codes import MEASURES, STEPS
from forest_shuffle.engine.points import Measure
from forest_shuffle.engine.setup_rules import MAX_PLAYERS

FEATURES = "counts-1"
SETS, ROWS_PER_SET, FIRST_KNOWN_SET = 8, 256, 4
TABLE_LEVELS, SEAT_LEVELS, SUMMARIES = 96, 224, 32

_COPIES = Counter(face.name for card in CARDS.values() for face in card.faces)
_TAG_CAPS = {"tree": 28, "base": 0, "mushroom": 4, "shrub": 6, "butterfly": 12, "amphibian": 10, "bat": 10, "deer": 10}
_KIND_CAPS = {"tree": 9, "bat": 4, "bird": 8, "plant": 6}
_OTHER_CAPS = {"colour": 14, "bees": 3, "below": 18, "full_trees": 12}


def _counter_cap(measure: Measure) -> int:
    subject = measure.subject or ""
    if measure.kind == "species":
        return _COPIES[subject]
    if measure.kind == "tag":
        return _TAG_CAPS.get(subject, 14)
    return _KIND_CAPS.get(subject, 0) if measure.kind == "kinds" else _OTHER_CAPS.get(measure.kind, 0)


def _padded(caps: list[int], size: int) -> list[int]:
    return caps + [0] * (size - len(caps))


# The highest value of each level, in the order of the enums in features.pxd.
_TABLE_CAPS = _padded([56, 44, 34, 48, 2, 4, 3, 1, 1, 1, 1, 1, 1, 1, 3, 11, 2, 8, 3, 9, 1, 5, 7, 7], 32)
_SEAT_CAPS = [10, 12, *[6] * 4, *[2] * 4, *[3] * 4, 5, 4, 3, 6, 2, *[2] * 4, 7, 6, *[2] * 10, *[2] * 16]
CAPS = (
    _padded(_TABLE_CAPS + [2] * len(STEPS), TABLE_LEVELS)
    + _padded(_padded([_counter_cap(measure) for measure in MEASURES], 160) + _SEAT_CAPS, SEAT_LEVELS) * MAX_PLAYERS
)
*FIRST_ROWS, ROWS = accumulate(CAPS, initial=SETS * ROWS_PER_SET)
