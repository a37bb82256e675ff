"""What `advise` prints."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from forest_shuffle.coach.advice import Advice
from forest_shuffle.coach.analyst import gap_uncertainty
from forest_shuffle.coach.explanations import Entry, details, hint_entries
from forest_shuffle.coach.wording import points_text, ranking_text
from forest_shuffle.engine.core import Move
from forest_shuffle.text.language import _, printable
from forest_shuffle.text.lines import line_text
from forest_shuffle.text.names import card_name, species_name
from forest_shuffle.text.steps import question, settled_step
from forest_shuffle.ui.reports.arena.figures import table
from forest_shuffle.ui.reports.coach.layout import paragraph


def advice_report(advice: Advice) -> str:
    blocks = [_heading(advice), _lines(advice), _closing(advice), _assumptions(advice), _tree(advice)]
    return "\n\n".join(filter(None, map("\n".join, blocks)))


def _heading(advice: Advice) -> Iterator[str]:
    view, names = advice.table.view, [printable(name) for name in advice.table.names]
    yield click.style(_("To move: {name}").format(name=names[view.seat]), bold=True)
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, view.scores(), strict=True))
    yield paragraph(_("Points so far: {scores}.").format(scores=scores))
    if (step := settled_step(view)) and step.kind != "turn":
        yield paragraph(question(step, view.payment))


def _lines(advice: Advice) -> Iterator[str]:
    for number, entry in enumerate(_entries(advice), 1):
        yield click.style(paragraph(entry.text, f"{number:>2}. "), bold=number == 1)
        yield paragraph(entry.outlook, "    ")
        yield from (paragraph(text, f"    {label}") for label, text in details(entry))


def _entries(advice: Advice, digits: int = 1) -> list[Entry]:
    return hint_entries(advice.table.view, advice.hint, [*map(printable, advice.table.names)], digits)


def _closing(advice: Advice) -> Iterator[str]:
    if note := ranking_text(advice.hint):
        yield paragraph(note)
    yield paragraph(_("The lead is your final score less the best rival's."))


def _assumptions(advice: Advice) -> Iterator[str]:
    if advice.table.assumptions:
        yield _("Assumed, since the table does not say:")
        yield from (paragraph(printable(sentence), "  - ") for sentence in advice.table.assumptions)


def _tree(advice: Advice) -> Iterator[str]:
    if not advice.tree:
        return
    rows = [(_("visits"), _("available"), _("mean lead"), _("move"))]
    for twig in advice.tree:
        mover = f"{'  ' * twig.depth}{printable(advice.table.names[twig.seat])}"
        moves = ", ".join(map(_notation, twig.moves))
        rows.append((f"{twig.visits}", f"{twig.available}", points_text(twig.lead, signed=True), f"{mover}: {moves}"))
    yield from table(rows, ">>><")
    yield paragraph(_("A mean lead is that of the player who makes the move."))


def _notation(move: Move) -> str:
    if move.card is None:
        return str(move)
    return f"{move} ({species_name(move.card.face(move.side)) if move.side else card_name(move.card)})"


def advice_json(advice: Advice) -> dict[str, Any]:
    view, hint = advice.table.view, advice.hint
    moves = [
        {
            "move": str(line.moves[0]),
            "line": [str(move) for move in line.moves],
            "text": line_text(view, line.moves),
            "lead": round(line.lead, 2),
            "win_probability": round(line.win_probability, 4),
            "uncertainty": round(gap_uncertainty(hint.lines[0], line), 2),
            "visits": line.visits,
            "too_close": number in hint.too_close,
            "reasons": [reason._asdict() for reason in entry.reasons],
            "continuation": [*entry.sequel],
            "variants": [
                {"line": [*map(str, it.moves)], "text": line_text(view, it.moves), "lead": round(it.lead, 2)}
                for it in hint.variants[number - 1]
            ],
        }
        for number, (line, entry) in enumerate(zip(hint.lines, _entries(advice, 2), strict=True), 1)
    ]
    tree = [
        {**twig._asdict(), "moves": [str(move) for move in twig.moves], "lead": round(twig.lead, 2)}
        for twig in advice.tree
    ]
    return {
        "moves": moves,
        **({"tree": tree} if tree else {}),
        "seat": view.seat,
        "name": advice.table.names[view.seat],
        "assumptions": list(advice.table.assumptions),
        "bot": advice.bot,
    }
