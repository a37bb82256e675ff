"""Why a move is illegal, in the current language."""

from __future__ import annotations

from forest_shuffle.engine.refusals import SENTENCES, Refusal
from forest_shuffle.text.language import _
from forest_shuffle.text.names import card_name, species_name


def refusal_text(refusal: Refusal) -> str:
    card = refusal.card
    face = card.face(refusal.side) if card and refusal.code == "too_dear" else None
    return _(SENTENCES[refusal.code]).format(
        card=card and card_name(card), face=face and species_name(face), cost=face and face.cost, tree=refusal.tree
    )
