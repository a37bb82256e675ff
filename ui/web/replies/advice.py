"""The coach's answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from forest_shuffle.coach.hints import Hint, LineComparison
from forest_shuffle.coach.wording import cost_text, outlook_text, ranking_text
from forest_shuffle.engine.core import View
from forest_shuffle.text.language import _
from forest_shuffle.text.lines import line_text
from forest_shuffle.ui.web.taps import Reply

if TYPE_CHECKING:
    from forest_shuffle.ai.analysis import Line


def _line(view: View, line: Line, label: str = "{line}") -> Reply:
    first = line.moves[0]
    return {
        "text": label.format(line=line_text(view, line.moves)),
        "outlook": outlook_text(line),
        "moves": [str(move) for move in line.moves],
        "first": {"do": first.kind, "card": first.card},
    }


def hint_reply(view: View, found: Hint) -> Reply:
    return {"note": ranking_text(found), "lines": [_line(view, line) for line in found.lines]}


def comparison_reply(view: View, found: LineComparison) -> Reply:
    lines = [_line(view, found.own, _("Your line: {line}"))]
    if not found.is_best:
        lines.append(_line(view, found.best, _("The best line: {line}")))
    return {"note": cost_text(found), "lines": lines}
