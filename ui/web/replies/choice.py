"""What a person may do now, and what they have picked so far: a `Selection`, for the page to draw."""

from __future__ import annotations

from collections.abc import Sequence

from forest_shuffle.play.draft import Draft, gain_text
from forest_shuffle.play.prompts import offered, prompt, prospect
from forest_shuffle.play.selection import Half, Selection
from forest_shuffle.play.tips import tips
from forest_shuffle.text.names import numbered_tree, place_text
from forest_shuffle.ui.web.taps import Reply


def _half(selection: Selection, half: Half) -> Reply:
    gains = {} if selection.draft else selection.gains(half)
    return {
        "card": half.card,
        "side": half.side,
        "is_open": selection.can_press(half),
        "gain": max(gains.values(), default=None),
        "note": prospect(selection, half),
    }


def _places(selection: Selection) -> list[Reply]:
    view, places = selection.view, []
    forest = view.forests[view.seat]
    for play, gain in selection.places.items():
        if play.side and play.tree:
            where = place_text(play.side, numbered_tree(forest[play.tree - 1], play.tree))
            places.append({"tree": play.tree, "side": play.side, "gain": gain, "label": f"{where}: {gain_text(gain)}"})
    return places


def _draft(draft: Draft) -> Reply:
    play = draft.play
    return {
        "play": play and {"kind": play.kind, "card": play.card, "side": play.side, "tree": play.tree},
        "gain": draft.gain,
        "owed": draft.owed,
        "choices": draft.choices,
        "ticked": draft.ticked[:],
        "bonus_cards": draft.bonus_cards,
        "earns_bonus": draft.earns_bonus,
        "moves": [str(move) for move in draft.moves],
    }


def choice_reply(selection: Selection, names: Sequence[str]) -> Reply:
    view, picked = selection.view, selection.picked
    return {
        "step": selection.step,
        "prompt": prompt(selection, names, by_number=False),
        "notice": selection.notice,
        "answers": [{"do": command, "label": label} for command, label in offered(selection).items()],
        "halves": [_half(selection, Half(card, face.side)) for card in view.hand for face in card.faces],
        "takeable": [card for card in view.clearing if not picked and selection.taking(card)],
        "picked": picked and picked._asdict(),
        "places": _places(selection),
        "draft": selection.draft and _draft(selection.draft),
        "tips": list(tips(selection).items()),
    }
