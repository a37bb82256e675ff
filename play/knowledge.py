"""What a seat could remember: the cards that rivals are known to hold, and those that it has not seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from forest_shuffle.engine.cards import Card
from forest_shuffle.engine.core import View
from forest_shuffle.engine.setup_rules import WINTERS
from forest_shuffle.play.sight import Sight
from forest_shuffle.text.language import _, ngettext
from forest_shuffle.text.names import cards_text, species_name


def rival_hands(sight: Sight) -> list[tuple[str, str]]:
    """Each rival's name, and what is known of that hand."""
    view, hands = sight.view, []
    for seat, name in enumerate(sight.names):
        if seat == view.seat:
            continue
        n, known, in_doubt = view.hand_sizes[seat], view.known[seat], view.in_doubt[seat]
        parts = [ngettext("{n} card in hand.", "{n} cards in hand.", n).format(n=n)]
        if known:
            parts.append(_("Known: {cards}.").format(cards=cards_text(known)))
        if in_doubt:
            parts.append(_("In the hand or face down: {cards}.").format(cards=cards_text(in_doubt)))
        if n and not known and not in_doubt:
            parts.append(_("None of them is known."))
        hands.append((name, " ".join(parts)))
    return hands


def deck_notes(view: View) -> list[str]:
    n = view.deck_size
    size = ngettext("{n} card, winters included.", "{n} cards, winters included.", n).format(n=n)
    winters = _("Winters so far: {number} of {all}. They lie in the deck's last third, and the last one ends the game.")
    return [size, winters.format(number=view.winters, all=WINTERS)]


def unseen_note(sight: Sight) -> str:
    n = len(sight.view.unseen)
    return ngettext(
        "{n} card has not been seen. It is in the deck, with a rival, or was removed before the game.",
        "{n} cards have not been seen. They are in the deck, with a rival, or were removed before the game.",
        n,
    ).format(n=n)


def faces_by_place(cards: Iterable[Card]) -> list[tuple[str, list[tuple[str, int]]]]:
    """How many of the cards show each species, under headings for where a face goes."""
    trees, top, bottom, sides = _("Trees and shrubs"), _("On top"), _("Below"), _("Left and right")
    headings = {None: trees, "top": top, "bottom": bottom, "left": sides, "right": sides}
    counts: dict[str, Counter[str]] = {heading: Counter() for heading in headings.values()}
    for card in cards:
        for heading, name in {(headings[face.side], str(species_name(face))) for face in card.faces}:
            counts[heading][name] += 1
    return [(heading, sorted(count.items())) for heading, count in counts.items() if count]
