"""Where a forest's points come from: the engine's rows, grouped and with their reasons."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from forest_shuffle.engine.points import Measure
from forest_shuffle.engine.position import Cards, Points
from forest_shuffle.text.cards import scored_measures
from forest_shuffle.text.language import N_, _, ngettext
from forest_shuffle.text.measures import counted, counted_together, noun
from forest_shuffle.text.names import colour_name, points_count, species_name, times

# The rows of the game's score pad, in its order.
GROUPS = {
    "trees": N_("Trees and shrubs"),
    "top_bottom": N_("Top and bottom"),
    "left_right": N_("Left and right"),
    "other": N_("Cave and other"),
    "open": N_("Not settled"),
}
# What a rule of place says when it holds, and when it does not.
_PLACES = {
    "on": (N_("{points} for being on {thing:one}"), N_("not on {thing:one}")),
    "shared": (N_("{points} for sharing a side"), N_("alone on its side")),
    "opposite": (N_("{points} for {thing:one} opposite"), N_("not opposite {thing:one} on a tree")),
    "alone": (N_("{points} for being alone on its tree or shrub"), N_("not alone on its tree or shrub")),
}


class PointsRow(NamedTuple):
    """Cards of one species that score alike, or a set, or the cave."""

    name: str  # "Red Fox ×2"
    reason: str  # what one of them scores: "2 for each of 3 hares"
    points: int  # of them all
    group: str  # a key of GROUPS
    cards: Cards = ()

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


def _per(row: Points) -> str:
    scoring = row.species.scoring
    measures, n = scored_measures(scoring), row.points // scoring.points
    if n == 0 and len(measures) == 1:
        return _("no {thing:many}").format(thing=noun(measures[0]))
    template = _("{points} for {things}") if n == 1 else _("{points} for each of {things}")
    if scoring.kind != "per_own_colour":
        return template.format(points=scoring.points, things=counted_together(measures, n))
    things = ngettext("{n} card of the {colour} colour", "{n} cards of the {colour} colour", n)
    colour = colour_name(row.cards[0].face(row.side).colour)
    return template.format(points=scoring.points, things=things.format(n=n, colour=colour))


def _compared(row: Points) -> str:
    scoring = row.species.scoring
    (measure,) = scored_measures(scoring)
    if scoring.kind == "most":
        most = row.points == scoring.points
        template = (
            _("{points}, as no forest has more {thing:many}") if most else _("another forest has more {thing:many}")
        )
    elif row.points:
        template = _("{points} for having {things}")
    else:
        template = _("no {thing:many}") if row.count == 0 else _("{things}, needs {needed}")
    return template.format(
        points=row.points, things=counted(measure, row.count), thing=noun(measure), needed=scoring.needed
    )


def reason(row: Points) -> str:
    """Why one card, or one set, scores what it does."""
    scoring = row.species.scoring
    measures = scored_measures(scoring)
    if scoring.kind == "fixed":
        return points_count(row.points) if row.points else _("no points of its own")
    if scoring.kind in _PLACES:
        template = _(_PLACES[scoring.kind][not row.points])
        return template.format(points=row.points, thing=noun(measures[0]) if measures else None)
    if scoring.kind == "butterflies":
        n = len(row.cards)
        return ngettext("a set of {n} species", "a set of {n} species", n).format(n=n)
    if scoring.kind == "set":
        return _("a set of {things}").format(things=counted(measures[0], row.count))
    if scoring.kind == "ladder":
        return _("{points} for {things}").format(points=row.points, things=counted(measures[0], row.count))
    return _compared(row) if scoring.kind in ("at_least", "most") else _per(row)


def now_text(row: Points) -> str:
    """What a card in a forest scores, and why."""
    template = _("Now {points}.") if row.species.scoring.kind == "fixed" else _("Now {points}: {reason}.")
    return template.format(points=points_count(row.points), reason=reason(row))


def _group(row: Points) -> str:
    side = row.cards[0].faces[0].side
    return "trees" if side is None else "top_bottom" if side == "top" else "left_right"


def _merged(alike: Sequence[Points]) -> PointsRow:
    first = alike[0]
    cards = tuple(card for row in alike for card in row.cards)
    name = _("Butterflies") if first.species.scoring.kind == "butterflies" else species_name(first.species)
    return PointsRow(times(name, len(alike)), reason(first), sum(row.points for row in alike), _group(first), cards)


def points_rows(points: Sequence[Points], cave: int = 0, extra: int = 0) -> list[PointsRow]:
    """One forest's part of `core.points_by_card`, by group and then best first. The rows add up to the score."""
    alike: dict[tuple[str, str], list[Points]] = {}
    for row in points:
        kind = row.species.scoring.kind
        alike.setdefault((kind if kind == "butterflies" else row.species.name, reason(row)), []).append(row)
    rows = [_merged(same) for same in alike.values()]
    if cave:
        rows.append(PointsRow(_("Cave"), counted(Measure("cave"), cave), cave, "other"))
    if extra:
        rows.append(PointsRow(_("Extra"), _("counted by hand"), extra, "other"))
    return sorted(rows, key=lambda row: (list(GROUPS).index(row.group), -row.points, row.name))


def group_name(group: str) -> str:
    return _(GROUPS[group])
