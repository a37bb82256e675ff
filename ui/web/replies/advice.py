"""The coach's answers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from forest_shuffle.coach.explanations import Entry, comparison_entries, hint_entries
from forest_shuffle.coach.hints import Hint, LineComparison
from forest_shuffle.coach.reason_texts import ReasonText
from forest_shuffle.coach.wording import cost_text, ranking_text
from forest_shuffle.engine.core import View
from forest_shuffle.ui.web.taps import Reply


def reasons_reply(reasons: Iterable[ReasonText]) -> list[Reply]:
    return [{"figure": it.figure, "is_cost": it.points > 0, "text": it.text} for it in reasons]


def _line(entry: Entry) -> Reply:
    first = entry.moves[0]
    return {
        "text": entry.text,
        "outlook": entry.outlook,
        "moves": [str(move) for move in entry.moves],
        "first": {"do": first.kind, "card": first.card},
        "reasons": reasons_reply(entry.reasons),
        "sequel": entry.sequel,
        "variants": [*map(_line, entry.variants)],
    }


def advice_reply(note: str, entries: Iterable[Entry]) -> Reply:
    return {"note": note, "lines": [*map(_line, entries)]}


def hint_reply(view: View, found: Hint, names: Sequence[str]) -> Reply:
    return advice_reply(ranking_text(found), hint_entries(view, found, names))


def comparison_reply(view: View, found: LineComparison, names: Sequence[str]) -> Reply:
    return advice_reply(cost_text(found), comparison_entries(view, found, names))
