"""How bad a loss is, once it stands out from the noise."""

from __future__ import annotations

from forest_shuffle.coach.analyst import LEAST_GAP
from forest_shuffle.text.language import _

GRADES = {"blunder": 10.0, "mistake": 5.0, "inaccuracy": LEAST_GAP}  # the least loss for each, in points
MARKS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


def grade_of(loss: float) -> str:
    """By the loss as it is shown."""
    return next(grade for grade, least in GRADES.items() if round(loss, 1) >= least)


def grade_name(grade: str) -> str:
    return {"blunder": _("Blunder"), "mistake": _("Mistake"), "inaccuracy": _("Inaccuracy")}[grade]
