"""Where the gap between two lines comes from, in points that add up to it. docs/methods.md has more.

The end of one line is turned into the end of the other a part at a time, and the network judges each step.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from forest_shuffle.ai.search.core import MoveScorer, cards_drawn, find_lines, judge_mixture, line_end
from forest_shuffle.ai.search.mixtures import Mixture
from forest_shuffle.coach.findings import BETTER, MENDED, OWN, Finding, Reason, ending_chance
from forest_shuffle.coach.partners import partner_of
from forest_shuffle.engine.cards import Card
from forest_shuffle.engine.core import Move, View
from forest_shuffle.engine.leads import lead_of
from forest_shuffle.engine.position import Cards

if TYPE_CHECKING:
    from forest_shuffle.ai.analysis import Line

_LEAST = 0.7  # points that earn a reason of its own
_NOTABLE = 2  # points above an average card, for one of a larger hand to be named
_PAYMENTS = 12  # among which one with the bonus is looked for
_EXCHANGE = "exchange"  # of cards for points: its parts are large and mostly cancel, so they are one reason


def reasons_for(scorer: MoveScorer, view: View, own: Line, better: Line) -> tuple[Reason, ...]:
    """The largest cost of `own` first. Last come what the worlds added to the network's opinion, and the rest."""
    start, label, reasons = own.moves, OWN, []
    if missed := _missed_bonus(scorer, view, own.moves, better.moves):
        start, label, reasons = missed[0], MENDED, [missed[1]]
    walk = _Walk(scorer, view, _End.of(scorer, view, start, label), _End.of(scorer, view, better.moves, BETTER))
    reasons += walk.reasons()
    gap = better.lead - own.lead
    found = gap - sum(reason.points for reason in reasons)
    reasons = sorted((it for it in reasons if abs(it.points) >= _LEAST and it.findings), key=lambda it: -it.points)
    if (worlds := min(own.visits, better.visits)) and abs(found) >= _LEAST:
        reasons.append(Reason(found, (Finding("worlds", BETTER if found > 0 else OWN, count=worlds),)))
    return (*reasons, Reason(gap - sum(reason.points for reason in reasons), ()))


def _bonuses(view: View, moves: Sequence[Move]) -> list[Move]:
    """The plays that earn theirs. No card of the sampled world is seen before a line's end."""
    world = view.sample(0)
    for move in moves:
        world.apply(move)
    earned = {event.card for event in world.events(view.seat) if event.kind == "bonus"}
    return [move for move in moves if move.kind in ("plant", "place") and move.card in earned]


def _missed_bonus(
    scorer: MoveScorer, view: View, own: Sequence[Move], better: Sequence[Move]
) -> tuple[tuple[Move, ...], Reason] | None:
    """The own play with a payment that earns its bonus, where the better line is another play and cannot show that."""
    if own[0].kind not in ("plant", "place") or own[0].card == better[0].card or own[0] in _bonuses(view, own):
        return None
    lines = find_lines(scorer, view, own[:1], _PAYMENTS)
    if (mended := next((it.moves for it in lines if own[0] in _bonuses(view, it.moves)), None)) is None:
        return None
    before, after = (
        lead_of(judge_mixture(scorer, view, Mixture.of(line_end(scorer, view, it))), view.seat) for it in (own, mended)
    )
    paid = tuple(move.card for move in mended if move.kind == "pay" and move.card)
    finding = Finding("missed bonus", OWN, cards=paid, play=own[0])
    return (mended, Reason(after - before, (finding,))) if after - before >= _LEAST else None


class _End(NamedTuple):
    label: int
    moves: Sequence[Move]
    view: View

    @classmethod
    def of(cls, scorer: MoveScorer, view: View, moves: Sequence[Move], label: int) -> _End:
        return cls(label, moves, line_end(scorer, view, moves))

    def cards(self, *kinds: str) -> Cards:
        return tuple(move.card for move in self.moves if move.kind in kinds and move.card)


def _without(cards: Cards, others: Cards) -> Cards:
    """Identical cards count as the same."""
    left = [*cards]
    for other in others:
        if (twin := next((card for card in left if card.faces == other.faces), None)) is not None:
            left.remove(twin)
    return tuple(left)


class _Walk:
    """From each end to a position with only what the two share. A card is so valued in its own line's end."""

    def __init__(self, scorer: MoveScorer, start: View, own: _End, better: _End) -> None:
        self._scorer, self._start, self._own, self._better = scorer, start, own, better
        self._points: dict[Hashable, float] = defaultdict(float)
        self._findings: dict[Hashable, list[Finding]] = defaultdict(list)
        self._ordinary = 0.0  # what the larger hand's unremarkable cards are worth beside average ones

    def reasons(self) -> Iterator[Reason]:
        own, better = self._own, self._better
        self._cross(self._strip(own, better), self._strip(better, own))
        for end, other in ((own, better), (better, own)):
            for play in _bonuses(self._start, end.moves):
                if play.card in other.cards("plant", "place") and play.card not in self._earners(other):
                    self._findings[_EXCHANGE].insert(0, Finding("bonus", end.label, play=play))
        # Cards in hand are worth little because the game may end, so that is all one cause.
        if any(ending_chance(self._start, it.drawn) for it in self._findings["deck"]):
            self._points[_EXCHANGE] += self._points.pop("deck")
            self._findings[_EXCHANGE][:0] = self._findings["deck"]
        for topic, points in self._points.items():
            findings = self._findings[topic]
            if topic != _EXCHANGE:
                findings.sort(key=lambda it: -abs(it.points))
            yield Reason(points, tuple(findings))

    def _earners(self, end: _End) -> list[Card | None]:
        return [play.card for play in _bonuses(self._start, end.moves)]

    def _scores(self, mixture: Mixture) -> list[float]:
        return judge_mixture(self._scorer, self._start, mixture)

    def _gain(self, full: Mixture, bare: Mixture) -> float:
        return lead_of(self._scores(full), self._start.seat) - lead_of(self._scores(bare), self._start.seat)

    def _note(self, topic: Hashable, finding: Finding) -> None:
        self._points[topic] += finding.points if finding.line == BETTER else -finding.points
        if abs(finding.points) >= _LEAST / 2 or finding.kind == "scores":
            found = self._findings[topic]
            if topic != _EXCHANGE and found and found[-1][:2] == finding[:2]:  # of a card that is just the same
                twin = found.pop()
                finding = finding._replace(points=twin.points + finding.points, cards=twin.cards + finding.cards)
            found.append(finding)

    def _strip(self, end: _End, other: _End) -> Mixture:
        """The deck comes first, since nothing else is worth anything in a game that has ended."""
        start, view, full = self._start, end.view, Mixture.of(end.view)
        if (more := cards_drawn(view) - cards_drawn(other.view)) > 0:
            bare = full._replace(deck=other.view)
            finding = Finding("deck", end.label, gain := self._gain(full, bare), count=more, drawn=cards_drawn(view))
            lost = self._scores(bare)[start.seat] - self._scores(full)[start.seat]
            finding = finding._replace(forgone=(lost, lost + gain))
            self._note("deck", finding._replace(now=int(lead_of(view.scores(), start.seat))))
            full = bare
        for card in _without(view.clearing, other.view.clearing):
            bare = full._replace(clearing=tuple(it for it in full.clearing if it != card))
            self._note(card.faces, self._in_clearing(end, card, full, bare))
            full = bare
        for card in _without(view.hand, other.view.hand):
            bare = full._replace(hand=tuple(it for it in full.hand if it != card), unnamed=full.unnamed + 1)
            partner = partner_of(card, view.forests[start.seat], tuple(it for it in view.hand if it != card))
            finding = Finding("keeps" if card in start.hand else "takes", end.label, self._gain(full, bare), (card,))
            is_played = not _without((card,), other.cards("plant", "place"))
            is_plain = finding.points < (_LEAST if partner else _NOTABLE)
            if is_plain and view.hand_sizes[start.seat] > other.view.hand_sizes[start.seat]:
                self._ordinary += finding.points
            else:
                self._note(_EXCHANGE if is_played else card.faces, finding._replace(partner=partner))
            full = bare
        return self._strip_forest(end, other, full)

    def _in_clearing(self, end: _End, card: Card, full: Mixture, bare: Mixture) -> Finding:
        seat, gain = self._start.seat, self._gain(full, bare)
        rises = [a - b for a, b in zip(self._scores(full), self._scores(bare), strict=True)]
        taker = seat if gain > 0 else max((it for it in range(len(rises)) if it != seat), key=rises.__getitem__)
        kind, partner = "pays" if card in self._start.hand else "leaves", partner_of(card, end.view.forests[taker])
        return Finding(kind, end.label, gain, (card,), seat=taker, partner=partner)

    def _strip_forest(self, end: _End, other: _End, full: Mixture) -> Mixture:
        start, seat = self._start, self._start.seat
        if (end.view.forests[seat], end.view.caves) == (other.view.forests[seat], other.view.caves):
            return full
        bare = full._replace(forest=start)
        if (end.view.forests[seat], end.view.caves) != (start.forests[seat], start.caves):
            now = int(lead_of(end.view.scores(), seat) - lead_of(start.scores(), seat))
            plays = tuple(move for move in end.moves if move.kind in ("plant", "place", "sapling"))
            self._note(_EXCHANGE, Finding("scores", end.label, self._gain(full, bare), plays=plays, now=now))
        return bare

    def _cross(self, own: Mixture, better: Mixture) -> None:
        """What is left: how many cards each holds, and whose turn it is."""
        seat, held = self._start.seat, own._replace(unnamed=better.unnamed)
        more, gain = better.unnamed - own.unnamed, self._gain(held, own)
        larger, gain = (self._better, gain) if more > 0 else (self._own, -gain)
        self._note(_EXCHANGE, Finding("cards", larger.label, gain + self._ordinary, count=abs(more)))
        gain = self._gain(turned := held._replace(turn=better.turn), held)
        goes_on = [end for end in (self._own, self._better) if end.view.to_move == seat]
        if end := max(goes_on, key=lambda end: gain if end is self._better else -gain, default=None):
            self._note(
                _EXCHANGE, Finding("turn", end.label, gain if end is self._better else -gain, step=end.view.step)
            )
        else:
            self._points[_EXCHANGE] += gain
        self._points["cards revealed"] = self._gain(better, turned)
