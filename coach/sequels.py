"""What is likely to follow a line: the network plays a round on in sampled worlds, and the coach counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.ai.search.core import MoveScorer, find_lines
from forest_shuffle.coach.analyst import explaining_scorer
from forest_shuffle.coach.wording import chance_text
from forest_shuffle.engine.cards import Face
from forest_shuffle.engine.core import Game, Move, View
from forest_shuffle.text.language import _
from forest_shuffle.text.names import compose, species_name

_WORLDS, _BEAM, _WINDOW = 40, 3, 4
_OFTEN = 0.3  # of the worlds, for a card to be named


class _Deed(NamedTuple):
    kind: str  # "draw", "take" or "play"
    faces: tuple[Face, ...] = ()  # none for any card

    @classmethod
    def of(cls, move: Move) -> _Deed:
        if move.card and move.kind in ("plant", "place"):
            return cls("play", (move.card.face(move.side),))
        if move.card and move.kind == "take":
            return cls("take", move.card.faces)
        return cls("draw" if move.kind == "draw" else "play")

    @property
    def card(self) -> str:
        return compose(lambda *names: "/".join(names), *map(species_name, self.faces))


class _Tally:
    """Of each world's deeds."""

    def __init__(self) -> None:
        self.second_card: Counter[_Deed] = Counter()
        self.rival: Counter[_Deed] = Counter()  # in the next player's turn
        self.own: Counter[_Deed] = Counter()  # at the start of the seat's next turn

    def play_on(self, scorer: MoveScorer, world: Game, seat: int) -> None:
        rival, replies = (seat + 1) % world.players, set[_Deed]()
        while (mover := world.to_move) is not None:
            view = world.view(mover)
            moves, step = find_lines(scorer, view, (), _BEAM, _WINDOW)[0].moves, view.step and view.step.kind
            if mover == seat and step == "turn":
                self.own.update(_with_its_kind({_Deed.of(moves[0])}))
                break
            if mover == seat and step == "second_draw":
                self.second_card[_Deed.of(moves[0])] += 1
            if mover == rival and step in ("turn", "second_draw"):
                replies |= {_Deed.of(move) for move in moves if move.kind == "take" or move is moves[0]}
            for move in moves:
                world.apply(move)
        self.rival.update(_with_its_kind(replies))


def _with_its_kind(deeds: set[_Deed]) -> list[_Deed]:
    """Sorted, so that a tie falls the same way in every process."""
    return sorted(deeds | {_Deed(deed.kind) for deed in deeds}, key=lambda deed: (deed.kind, repr(deed.faces)))


def _likeliest(deeds: Counter[_Deed]) -> tuple[_Deed, str] | None:
    named = [it for it in deeds.most_common() if it[0].faces and it[1] >= _OFTEN * _WORLDS]
    return next(((deed, chance_text(count / _WORLDS)) for deed, count in named or deeds.most_common(1)), None)


def sequel_texts(view: View, moves: Sequence[Move], names: Sequence[str]) -> list[str]:
    """What to do about a second card, and how the next round most often goes. It takes some hundredths of a second."""
    scorer, tally = explaining_scorer(parse_spec("net")), _Tally()
    for seed in range(_WORLDS):
        world = view.sample(seed)
        for move in moves:
            world.apply(move)
        tally.play_on(scorer, world, view.seat)
    rival = _("your rival") if view.players == 2 else names[(view.seat + 1) % view.players]
    parts = [
        *(_rival_text(it[0], rival) + f" ({it[1]})" for it in [_likeliest(tally.rival)] if it),
        *(_own_text(it[0]) + f" ({it[1]})" for it in [_likeliest(tally.own)] if it),
    ]
    texts = [_second_card_text(tally.second_card)] if tally.second_card else []
    return [*texts, _("Likely next: {events}.").format(events="; ".join(parts))] if parts else texts


def _second_card_text(choices: Counter[_Deed]) -> str:
    def advice(deed: _Deed) -> str:
        return _("take {card} from the clearing").format(card=deed.card) if deed.faces else _("draw from the deck")

    (first, count), *others = choices.most_common(2)
    if not others or count >= 0.9 * choices.total():
        return _("For the second card, {first}.").format(first=advice(first))
    text = _("For the second card, {first} ({chance} of the time); depending on the first, {other}.")
    return text.format(first=advice(first), chance=chance_text(count / choices.total()), other=advice(others[0][0]))


def _rival_text(deed: _Deed, rival: str) -> str:
    named = {"take": _("{rival} takes {card}"), "play": _("{rival} plays {card}")}
    plain = {"take": _("{rival} takes from the clearing"), "play": _("{rival} plays a card")}
    text = (named if deed.faces else plain).get(deed.kind, _("{rival} draws from the deck"))
    return text.format(rival=rival, card=deed.card)


def _own_text(deed: _Deed) -> str:
    named = {"take": _("you take {card}"), "play": _("you play {card}")}
    plain = {"take": _("you take from the clearing"), "play": _("you play a card")}
    return (named if deed.faces else plain).get(deed.kind, _("you draw from the deck")).format(card=deed.card)
