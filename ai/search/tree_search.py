"""Runs a tree on each thread and pools their nodes. The trees share nothing, so threads never wait for each other."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from forest_shuffle.ai.search.candidates import Branch, Line, Twig
from forest_shuffle.ai.search.core import NODE_BYTES, SearchTree, only_choice, starts_turn
from forest_shuffle.ai.search.judges import Judges, win_points_at
from forest_shuffle.ai.search.limits import Effort, Limits, run_threads
from forest_shuffle.ai.search.shortlist import finished
from forest_shuffle.engine.core import Move, View, preview
from forest_shuffle.engine.setup_rules import WINTERS

_MOST_ITERATIONS_A_SECOND = 400_000  # for one thread; it only sizes the store
_SLOTS_A_NODE = 3  # a roomy hash table is a quick one
_RAVE_NODES = 10  # for each iteration, about
_FIRST_NODES = 400  # for the moves that a tree with priors scores once
_MOST_SLOTS = 2**31
_TRUSTED_VISITS = 30  # below this, a later move of the line is left to a search of its own
_VISITS_A_WORLD = 8  # a visit is so much noisier than a world of sequential halving, in which `trust` is counted
_USUAL_SPREAD = 10  # points between the results of two visits, assumed while there are too few to tell
_SHOWN = (6, 3, 2, 2)  # the branches that `top` gives at each depth


class TreeSearch:
    def __init__(
        self,
        view: View,
        judges: Judges,
        settings: Mapping[str, Any],
        limits: Limits,
        seed: int,
        wanted: int = 1,
        include: Sequence[Sequence[Move | str]] = (),
    ) -> None:
        """Each included line gets an equal share of the iterations, as does the free search if any is `wanted`."""
        playouts = judges.playouts(seed)
        threads = len(playouts)
        nodes = min(limits.iterations / threads, limits.seconds * _MOST_ITERATIONS_A_SECOND) + 1
        self._has_priors = settings["selection"] == "puct"
        worlds = math.ceil(settings["worlds"] / threads) if settings["algorithm"] == "pimc" else 0
        nodes = nodes * (_RAVE_NODES if settings["rave"] else 1) + self._has_priors * _FIRST_NODES * max(worlds, 1)
        slots = math.ceil(min(_SLOTS_A_NODE * nodes, settings["memory"] * 2**20 / NODE_BYTES / threads, _MOST_SLOTS))
        self._win_points = win_points_at(view, settings)
        self._trust: float = settings["trust"] * _VISITS_A_WORLD
        own = {**settings, "win_points": self._win_points, "trust": self._trust}
        self._trees = [SearchTree(view, it, slots, own, worlds, seed + thread) for thread, it in enumerate(playouts)]
        self._view, self._scorer, self._wanted = view, judges.scorers[0], wanted
        self._included = list(dict.fromkeys(finished(self._scorer, view, start).moves for start in include))
        self._iterations = 0

    @property
    def effort(self) -> Effort:
        return Effort(self._iterations, sum(tree.nodes for tree in self._trees))

    def run(self, limits: Limits, may_stop: bool = False) -> None:
        """It uses its whole budget, so that two algorithms given the same one can be compared."""
        starts = [*[()] * (self._wanted > 0), *self._included]
        for start in starts:
            self._grow(start, limits.part(1 / len(starts)))

    def best_line(self) -> tuple[Move, ...]:
        """Until the turn ends, a card leaves the deck or the visits run thin."""
        best = self._ranked([])[:1]
        return self._followed(best[0].move if best else self._view.legal_moves()[0])

    def lines(self) -> list[Line]:
        """One for each of the best first moves, finished by the scorer where the visits run thin."""
        ranked = self._ranked([])[: self._wanted]
        found = {finished(self._scorer, self._view, self._followed(it.move)).moves: it for it in ranked}
        for moves in self._included:
            found[moves] = found.get(moves) or self._end_of(moves)
        if not found or not all(branch.visits for branch in found.values()):  # stopped before it had looked
            firsts = (finished(self._scorer, self._view, moves) for moves in found or [()])
            return [Line(it.moves, it.lead, it.win, _USUAL_SPREAD) for it in firsts]
        order = list(found) if self._wanted else sorted(found, key=lambda it: -self._mean(found[it]))
        best = found[order[0]]
        return [
            Line(moves, it.lead, min(max(it.win, 0), 1), _gap_error(it, best), it.visits)
            for moves in order
            for it in [found[moves]]
        ]

    def top(self) -> list[Twig]:
        return list(self._twigs([]))

    def _grow(self, start: tuple[Move, ...], limits: Limits) -> None:
        trees = self._trees
        self._iterations += run_threads(lambda i, n: trees[i].grow(n, start), len(trees), limits.iterations, limits)

    def _followed(self, first: Move) -> tuple[Move, ...]:
        line, after = [first], preview(self._view, [first])
        # A blind deck stops shrinking at the winters, so there a draw might go unnoticed.
        while WINTERS < after.deck_size == self._view.deck_size and not starts_turn(after):
            ranked = self._ranked(line)
            is_trusted = sum(branch.visits for branch in ranked[:1]) >= _TRUSTED_VISITS
            if (move := ranked[0].move if is_trusted else only_choice(after)) is None:
                break
            line.append(move)
            after = preview(after, [move])
        return tuple(line)

    def _end_of(self, moves: tuple[Move, ...]) -> Branch:
        last = moves[-1]
        faces = last.card and last.card.faces
        alike = (
            it
            for it in self._ranked(moves[:-1])
            if (it.move.kind, it.move.card and it.move.card.faces, it.move.side, it.move.tree)
            == (last.kind, faces, last.side, last.tree)
        )
        return next(alike, Branch(last, 0, self._view.seat, 0, 0, 0, 0, 0, 0))

    def _mean(self, branch: Branch) -> float:
        return branch.lead + self._win_points * branch.win

    def _ranked(self, moves: Sequence[Move]) -> list[Branch]:
        """By visits. Priors steer the visits, so with them it goes by the value that the selection uses."""
        branches = _pooled(branch for tree in self._trees for branch in tree.own_branches(moves))
        if not self._has_priors:
            return sorted(branches, key=lambda it: (-it.visits, -self._mean(it)))
        visits = max(sum(it.visits for it in branches), 1)
        shared = sum(it.visits * (self._mean(it) - it.expected) for it in branches) / visits

        def value(it: Branch) -> float:
            return it.expected + (self._mean(it) - it.expected - shared) * it.visits / (it.visits + self._trust)

        return sorted(branches, key=value, reverse=True)

    def _twigs(self, edges: list[int]) -> Iterator[Twig]:
        branches = _pooled(branch for tree in self._trees for branch in tree.all_branches(edges))
        for it in sorted(branches, key=lambda it: -it.visits)[: _SHOWN[len(edges)]]:
            yield Twig(len(edges), it.seat, (it.move,), it.visits, it.available, it.lead)
            if len(edges) + 1 < len(_SHOWN):
                yield from self._twigs([*edges, it.edge])


def _pooled(branches: Iterable[Branch]) -> list[Branch]:
    """The same move's nodes in several trees, as one."""
    by_edge = defaultdict(list)
    for branch in branches:
        by_edge[branch.edge].append(branch)
    return [same[0] if len(same) == 1 else _merged(same) for same in by_edge.values()]


def _merged(same: list[Branch]) -> Branch:
    visits = sum(it.visits for it in same)
    lead, win, expected = (
        sum(it.visits * getattr(it, mean) for it in same) / visits for mean in ("lead", "win", "expected")
    )
    squares = sum(it.squares + it.visits * (it.lead - lead) ** 2 for it in same)
    available = sum(it.available for it in same)
    return same[0]._replace(visits=visits, available=available, lead=lead, win=win, squares=squares, expected=expected)


def _gap_error(one: Branch, other: Branch) -> float:
    """Shared worlds make it somewhat less than this."""
    variances = ((it.squares + _USUAL_SPREAD**2) / it.visits**2 for it in (one, other))
    return 0.0 if one is other else math.sqrt(sum(variances))
