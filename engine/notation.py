"""Reading a move's notation."""

from __future__ import annotations

from .cards import CARDS, SIDES
from .errors import MalformedMoveError, quoted
from .events import MOVE_KINDS

LONGEST = 200
_MOST_TREES = len(CARDS)
_FORMS = {kind: f"{kind} CARD" for kind in ("take", "pay", "plant", "sapling", "cave")} | {
    "place": "place CARD SIDE TREE"
}


def parse_move(text: object) -> tuple[int, int, int, int]:
    """Kind, card, side and tree as the engine numbers them. Letter case and spacing do not matter."""
    if not isinstance(text, str):
        raise MalformedMoveError(f"a move must be a Move or its notation, not {quoted(text)}")

    def fault(cause: str) -> MalformedMoveError:
        return MalformedMoveError(f"{quoted(text)} is not a move: {cause}")

    def number(word: str, name: str, highest: int) -> int:
        if not (word.isascii() and word.isdigit() and 1 <= int(word) <= highest):
            raise fault(f"the {name} must be a number from 1 to {highest}")
        return int(word)

    if len(text) > LONGEST:
        raise fault(f"it is longer than {LONGEST} characters")
    kind, *words = str.lower(text).split() or [""]
    if kind not in MOVE_KINDS:
        raise fault(f"a move begins with one of {', '.join(MOVE_KINDS)}")
    form = _FORMS.get(kind, kind)
    if len(words) != form.count(" "):
        raise fault(f"its form is '{form}'")
    card = number(words[0], "card", len(CARDS)) if words else 0
    if kind != "place":
        return MOVE_KINDS.index(kind), card, 0, 0
    if words[1] not in SIDES:
        raise fault(f"the side must be one of {', '.join(SIDES)}")
    return MOVE_KINDS.index(kind), card, SIDES.index(words[1]), number(words[2], "tree", _MOST_TREES) - 1
