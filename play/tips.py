"""A few short tips for a first game, each for the moment when it applies."""

from __future__ import annotations

from forest_shuffle.engine.setup_rules import CLEARING_LIMIT
from forest_shuffle.play.selection import Selection
from forest_shuffle.text.language import _

_NEARLY_FULL = CLEARING_LIMIT - 3


def tips(selection: Selection) -> dict[str, str]:
    """Those that apply now, by name, the most pressing first. A front end shows each only once."""
    view, draft, found = selection.view, selection.draft, {}
    if draft and draft.payment:
        found["paying"] = _(
            "You pay with other cards of your hand. They go to the clearing, where rivals may take them."
        )
    elif selection.places and not draft:
        found["places"] = _("Each lit place shows the points that the card gains there at once.")
    elif selection.step == "turn" and not selection.picked:
        if not view.forests[view.seat]:
            found["trees"] = _("Begin with a tree. Animals and plants then go on its four sides.")
        else:
            found["halves"] = _("A split card is played by one half. Tap the half that you want.")
        if view.winters:
            found["winter"] = _("Winter is near: the third winter card ends the game at once.")
        if len(view.clearing) >= _NEARLY_FULL:
            found["clearing"] = _("The clearing is emptied when a turn ends with 10 cards or more in it.")
        found["reading"] = _("To read any card, hold a finger on it or point at it.")
    return found
