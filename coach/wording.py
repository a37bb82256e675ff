"""What the coach says, as plain sentences for any screen. `text.lines.line_text` words the lines themselves."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from forest_shuffle.coach.hints import Hint, LineComparison
from forest_shuffle.text.language import _, pgettext
from forest_shuffle.text.names import listed

if TYPE_CHECKING:
    from forest_shuffle.ai.analysis import Line


def points_text(points: float, signed: bool = False) -> str:
    """To a tenth, as in "2.5" or "+2.5"."""
    return f"{points:{'+' if signed else ''}z.1f}".replace(".", pgettext("the decimal separator", "."))


def chance_text(probability: float) -> str:
    """As in "61%". Only a certainty reads as 0% or 100%."""
    if 0 < probability <= 0.005 or 0.995 <= probability < 1:
        return "<1%" if probability < 0.5 else ">99%"
    return f"{probability:.0%}"


def outlook_text(line: Line) -> str:
    return _("Expected lead {lead}, chance of winning {chance}.").format(
        lead=points_text(line.lead, signed=True), chance=chance_text(line.win_probability)
    )


def ranking_text(hint: Hint) -> str:
    """Empty if the first line stands out and the leads fall in order."""
    notes = []
    if hint.too_close:
        notes.append(_("Lines {numbers} are too close to call.").format(numbers=listed([*map(str, hint.too_close)])))
    if any(round(later.lead, 1) > round(earlier.lead, 1) for earlier, later in pairwise(hint.lines)):
        notes.append(_("The order weighs the chance of winning as well as the lead."))
    return " ".join(notes)


def cost_text(comparison: LineComparison) -> str:
    """The judgement on the player's own line."""
    if comparison.is_best:
        return _("The coach finds nothing better.")
    if not comparison.is_mistake:
        return _("That and the best line are too close to call.")
    before, after = chance_text(comparison.best.win_probability), chance_text(comparison.own.win_probability)
    if before != after and comparison.win_loss > 0:
        template = _("That loses {points} points, and the chance of winning falls from {before} to {after}.")
    elif before in ("0%", "<1%"):
        template = _("That loses {points} points; the chance of winning stays below 1%.")
    elif before in ("100%", ">99%"):
        template = _("That loses {points} points; the chance of winning stays above 99%.")
    else:
        template = _("That loses {points} points; the chance of winning stays about {before}.")
    return template.format(points=points_text(comparison.loss), before=before, after=after)


def rival_text(names: Sequence[str], seat: int) -> str:
    if len(names) == 2:
        return pgettext("after “worth 5 to”", "your rival")
    return pgettext("after “worth 5 to”", "{name}").format(name=names[seat])
