"""The guide to the cards, at one table."""

from __future__ import annotations

from statistics import fmean

from forest_shuffle.coach.guide import guide, guide_note, partners_text, stage_rows
from forest_shuffle.coach.wording import points_text
from forest_shuffle.engine.cards import EXPANSIONS, cards_in
from forest_shuffle.engine.setup_rules import MAX_PLAYERS, MIN_PLAYERS
from forest_shuffle.text.names import box_name
from forest_shuffle.ui.web.taps import Reply


def guide_reply(players: int, expansions: tuple[str, ...]) -> Reply:
    """The species that is worth most comes first."""
    entries = guide(players, expansions)
    worths = {name: fmean(it.worth.mean for it in entry.stages) for name, entry in entries.items() if entry.stages}
    halves = {face.name: {"card": card, "side": face.side} for card in cards_in(expansions) for face in card.faces}
    return {
        "note": guide_note(),
        "counts": [*range(MIN_PLAYERS, MAX_PLAYERS + 1)],
        "boxes": {box: box_name(box) for box in EXPANSIONS},
        "entries": [
            {
                **halves[name],
                "worth": points_text(worths[name]),
                "stages": stage_rows(entries[name]),
                "partners": partners_text(entries[name]),
            }
            for name in sorted(worths, key=lambda name: -worths[name])
        ],
    }
