"""How a selection reads: the question, the answers on offer, and what a card in the hand would do."""

from __future__ import annotations

from collections.abc import Sequence

from forest_shuffle.engine.core import View
from forest_shuffle.engine.steps import OPTIONS
from forest_shuffle.play.draft import Draft, gain_text, why_not
from forest_shuffle.play.outcome import result_text
from forest_shuffle.play.selection import Half, Selection
from forest_shuffle.text.language import _, ngettext
from forest_shuffle.text.names import species_name
from forest_shuffle.text.steps import answer_text, question, settled_step


def prompt(selection: Selection, names: Sequence[str], by_number: bool = True) -> str:
    """`by_number` says whether a tree can be picked by typing its number."""
    view, step = selection.view, settled_step(selection.view)
    if view.to_move is None:
        return _("The game is over.") + " " + result_text(view.scores(), names)
    if not selection.legal or not step:
        return _("{name} is thinking…").format(name=names[view.to_move])
    if selection.draft:
        return _draft_prompt(view, selection.draft)
    if selection.picked and selection.places:
        face = species_name(selection.picked.card.face(selection.picked.side))
        typing, pointing = _("{face}: pick a lit place, or type its tree's number."), _("{face}: pick a lit place.")
        return (typing if by_number else pointing).format(face=face)
    if selection.step != "turn":
        return question(step)
    if not selection.moves_of("draw"):
        return _("Your turn. Your hand is full, so pick a card to play.")
    if not view.hand:
        return _("Your turn: draw two cards, from the deck or the clearing.")
    return _("Your turn: pick a card to play, or draw two from the deck or the clearing.")


def _draft_prompt(view: View, draft: Draft) -> str:
    play, n = draft.play, draft.owed
    if not play and not draft.payment and view.step:
        ticked = _("Ticked: {n}.").format(n=len(draft.ticked))
        return f"{question(view.step)} {ticked}"
    face = play.card.face(play.side) if play and play.card and play.kind != "sapling" else draft.face
    name = species_name(face or "Sapling")
    parts = [f"{name}: {gain_text(draft.gain)}." if play else f"{name}:"]
    if n:
        parts.append(ngettext("Tick {n} card to pay.", "Tick {n} cards to pay.", n).format(n=n))
    return " ".join(filter(None, [*parts, draft.bonus_note()]))


def offered(selection: Selection) -> dict[str, str]:
    """Labels by command: "confirm", "sapling", "other", "cancel", and the kinds of move that `answer` takes."""
    draft, step, labels = selection.draft, selection.view.step, {}
    if selection.can_confirm:
        labels["confirm"] = _("Confirm")
    if selection.can_be_sapling and not (draft and draft.play and draft.play.kind == "sapling"):
        labels["sapling"] = _("As a sapling")
    if selection.places and selection.other_half and not draft:
        labels["other"] = _("Other half")
    if selection.picked:
        labels["cancel"] = _("Cancel")
    if selection.picked or draft or not step:
        return labels
    short = {"use": _("Yes"), "skip": _("No")} if step.kind in OPTIONS else {}
    return {kind: short.get(kind) or answer_text(kind, step) for kind in selection.answer_kinds}


def prospect(selection: Selection, half: Half) -> str:
    """What playing the half would gain, or why it cannot be played. Empty while no play is asked for."""
    if selection.draft or not selection.asks_for_a_play:
        return ""
    if gains := selection.gains(half):
        return _("If played: {gain}.").format(gain=gain_text(max(gains.values())))
    return why_not(selection.view, *half)
