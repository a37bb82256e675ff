"""What a typed forest leaves open: the colours and boxes that its cards count, and the fewest questions about them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from .assign import Matching
from .cards import BOXES, Card, Face

Mark = frozenset[str]  # colours, or a box
Counts = Mapping[Mark, int]  # how many of a forest's cards show each, where its owner has counted
# Ways to colour one forest that are tried: for an exact range, and to show that all give one score.
_FEW_WAYS, _MOST_WAYS = 48, 400
_MOST_STEPS = 1500  # toward a colouring with the given counts


class Doubts(NamedTuple):
    low: int  # the points of the cards that count colours or boxes
    high: int
    cards: list[int]  # the claims whose colours would settle it. The colours that are counted come first, and alone
    counts: dict[Mark, range]  # or these would, with what each can be
    is_last: bool = True  # or more may have to be asked after `cards`


def mark_of(face: Face) -> Mark:
    """What the card counts; empty for most."""
    scoring = face.species.scoring
    if scoring.kind == "per_own_colour":
        return frozenset([face.colour])
    return frozenset(
        it.subject for it in scoring.measures if it.subject and (it.kind == "colour" or it.subject in BOXES)
    )


def shows(face: Face, mark: Mark) -> bool:
    return face.colour in mark or face.box in mark


def _count(matching: Matching, members: Sequence[int], mark: Mark) -> int:
    return sum(shows(matching.face(index), mark) for index in members)


def _stated(counts: Counts, mark: Mark) -> int | None:
    parts = [counts.get(frozenset([it])) for it in mark]
    return counts.get(mark, None if None in parts else sum(filter(None, parts)))


class _Forest:
    def __init__(self, matching: Matching, seat: int, counts: Counts) -> None:
        self.matching, self.members, self.counts = matching, matching.members(seat), counts
        self.counters = [index for index in self.members if mark_of(matching.face(index))]
        self.faces = {
            index: {card: matching.claims[index].faces[card] for card in matching.possible(index)}
            for index in (self.members if self.counters else ())
        }
        marks = {mark_of(face) for index in self.counters for face in self.faces[index].values()}
        self.marks = sorted((mark for mark in marks if _stated(counts, mark) is None), key=sorted)
        self.choices = {index: groups for index in self.faces if len(groups := self._groups(index)) > 1}

    def _groups(self, index: int) -> list[list[Card]]:
        """The claim's cards, in groups that the forest cannot tell apart."""
        groups: dict[Hashable, list[Card]] = defaultdict(list)
        for card, face in self.faces[index].items():
            groups[mark_of(face), *(shows(face, mark) for mark in self.marks)].append(card)
        return [*groups.values()]

    def ways(self, matching: Matching, indexes: Sequence[int], first: int = 0) -> Iterator[Matching]:
        """A matching for each way to choose. Twins follow one another, and choose in order so as not to merely swap."""
        if not indexes:
            yield matching
            return
        index, groups = indexes[0], self.choices[indexes[0]]
        has_twin = len(indexes) > 1 and self.choices[indexes[1]] == groups and not matching.claims[index].has_open_side
        for number in range(first, len(groups)):
            if narrowed := matching.narrowed(index, groups[number]):
                yield from self.ways(narrowed, indexes[1:], number if has_twin else 0)

    def weights(self, matching: Matching) -> dict[Mark, int]:
        """The points for each card that shows a mark."""
        weights: dict[Mark, int] = defaultdict(int)
        for face in map(matching.face, self.counters):
            weights[mark_of(face)] += face.species.scoring.points
        return weights

    def bounds(self, matching: Matching, weights: Mapping[Mark, int], loose: Sequence[int]) -> tuple[int, int]:
        """As if each of the `loose` claims could take any of its cards, whatever the others take."""
        stated = {mark: count for mark in weights if (count := _stated(self.counts, mark)) is not None}
        low = high = sum(weights[mark] * count for mark, count in stated.items())
        for index in self.members:
            faces = self.faces[index].values() if index in loose else [matching.face(index)]
            points = [sum(it for mark, it in weights.items() if mark not in stated and shows(f, mark)) for f in faces]
            low, high = low + min(points), high + max(points)
        return low, high


def doubts_of(matching: Matching, seat: int, counts: Counts) -> Doubts | None:
    """None if the score is the same however the forest is coloured. A wide range may be a little too wide."""
    forest = _Forest(matching, seat, counts)
    indexes = sorted(forest.choices, key=forest.choices.__getitem__)
    ways, seen, points = forest.ways(matching, indexes), list[Matching](), set[int]()
    for way in islice(ways, _MOST_WAYS if indexes else 0):
        seen.append(way)
        points.add(forest.bounds(way, forest.weights(way), ())[0])
        if len(points) > 1 and len(seen) >= _FEW_WAYS:
            break
    counters = [it for it in indexes if len({mark_of(face) for face in forest.faces[it].values()}) > 1]
    others = [index for index in indexes if index not in counters]
    loose = others if indexes and any(ways) else []
    if loose:
        seen = [*forest.ways(matching, counters)]
        points = {bound for way in seen for bound in forest.bounds(way, forest.weights(way), loose)}
    if len(points) < 2:
        return None
    if any(forest.weights(way) != forest.weights(seen[0]) for way in seen):
        return Doubts(min(points), max(points), sorted(counters), {}, is_last=not others)
    spans = {mark: [it for way in seen for it in forest.bounds(way, {mark: 1}, loose)] for mark in forest.marks}
    open_counts = {mark: range(min(it), max(it) + 1) for mark, it in spans.items() if min(it) < max(it)}
    return Doubts(min(points), max(points), sorted(others or counters), open_counts)


def with_counts(matching: Matching, counts: Sequence[Counts]) -> tuple[Matching, list[tuple[int, Mark]]]:
    """A matching with each seat's counts, by a local search; and the counts that it could not meet."""
    wanted = [(seat, matching.members(seat), mark, n) for seat, own in enumerate(counts) for mark, n in own.items()]

    def errors(trial: Matching) -> list[int]:
        return [_count(trial, members, mark) - n for _seat, members, mark, n in wanted]

    chance, found = Random(0), errors(matching)
    for _ in range(_MOST_STEPS):
        if not any(found):
            break
        error, (_seat, members, mark, _n) = chance.choice([it for it in zip(found, wanted, strict=True) if it[0]])
        moves = [
            (index, card)
            for index in members
            if shows(matching.face(index), mark) == (error > 0)
            for card, face in matching.claims[index].faces.items()
            if shows(face, mark) != (error > 0)
        ]
        if not moves:
            break
        index, card = chance.choice(moves)
        if (trial := matching.moved(index, [card])) and sum(map(abs, errors(trial))) <= sum(map(abs, found)):
            matching, found = trial, errors(trial)
    return matching, [(seat, mark) for error, (seat, _members, mark, _n) in zip(found, wanted, strict=True) if error]
