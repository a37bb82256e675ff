"""A hint or a judgement in words, with its reasons, in the one shape that every screen draws."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from forest_shuffle.coach.hints import Hint, LineComparison
from forest_shuffle.coach.reason_texts import ReasonText, Wording
from forest_shuffle.coach.wording import outlook_text, points_text, ranking_text
from forest_shuffle.engine.core import Move, View
from forest_shuffle.text.language import _
from forest_shuffle.text.lines import line_text

if TYPE_CHECKING:
    from forest_shuffle.ai.analysis import Line

_HINT_REASONS = 2


class Entry(NamedTuple):
    """One line of advice."""

    moves: tuple[Move, ...]
    text: str
    outlook: str
    reasons: Sequence[ReasonText] = ()
    sequel: Sequence[str] = ()
    variants: Sequence[Entry] = ()


def likely_sequel(view: View, moves: Sequence[Move], names: Sequence[str]) -> list[str]:
    from forest_shuffle.coach.sequels import sequel_texts  # a game without hints need not load the search

    return sequel_texts(view, moves, names)


def hint_entries(view: View, hint: Hint, names: Sequence[str], digits: int = 1) -> list[Entry]:
    """The first has a likely continuation, and each other the reasons why it trails the first."""
    wording, entries = Wording(view, names, _("this line"), _("line 1")), list[Entry]()
    for line, variants, reasons in zip(hint.lines, hint.variants, hint.reasons, strict=True):
        is_open = line.moves == (Move("draw"),) and view.step is not None and view.step.kind == "turn"
        sequel = likely_sequel(view, line.moves, names) if is_open or not entries else []
        entry = _entry(view, line)._replace(
            reasons=wording.reasons(reasons, _HINT_REASONS, digits),
            sequel=sequel[:1] if entries else sequel,
            variants=[_entry(view, it)._replace(outlook=points_text(it.lead - line.lead, True)) for it in variants],
        )
        entries.append(entry)
    return entries


def mistake_reasons(view: View, weighed: LineComparison, names: Sequence[str], digits: int = 1) -> list[ReasonText]:
    return Wording(view, names, _("your line"), _("the better line")).reasons(weighed.reasons, digits=digits)


def comparison_entries(view: View, weighed: LineComparison, names: Sequence[str]) -> list[Entry]:
    own = _entry(view, weighed.own, _("Your line: {line}"))._replace(reasons=mistake_reasons(view, weighed, names))
    if weighed.is_best:
        return [own._replace(sequel=likely_sequel(view, own.moves, names))]
    best = _entry(view, weighed.best, _("The best line: {line}"))
    return [own, best._replace(sequel=likely_sequel(view, best.moves, names))]


def _entry(view: View, line: Line, label: str = "{line}") -> Entry:
    return Entry(line.moves, label.format(line=line_text(view, line.moves)), outlook_text(line))


def details(entry: Entry) -> Iterator[tuple[str, str]]:
    """What stands under an entry in plain text, each with its label."""
    yield from ((f"{reason.figure:>5} ", reason.text) for reason in entry.reasons)
    yield from (("", text) for text in entry.sequel)
    yield from (("", _("Or ({gap}): {line}").format(gap=it.outlook, line=it.text)) for it in entry.variants)


def entry_texts(label: str, entry: Entry) -> list[str]:
    return [f"{label}{entry.text} {entry.outlook}", *(f"   {figure}{text}" for figure, text in details(entry))]


def hint_texts(view: View, hint: Hint, names: Sequence[str]) -> list[str]:
    """A few paragraphs for each line, numbered, and one more if their order needs a word."""
    entries = enumerate(hint_entries(view, hint, names), 1)
    texts = [text for number, entry in entries for text in entry_texts(f"{number}. ", entry)]
    return [*texts, note] if (note := ranking_text(hint)) else texts
