"""Which lines enter sequential halving."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from forest_shuffle.ai.search.candidates import Candidate
from forest_shuffle.ai.search.core import MoveScorer, find_lines, first_moves, is_endgame, solve_endgame
from forest_shuffle.ai.search.limits import Limits
from forest_shuffle.engine.core import Move, View

FINALISTS = 2
_FINISHING_BEAM = 4
# Lines with the same first card share most of the evaluator's error, so each further one is less likely to surprise.
_VARIANT_PENALTY = 1.0  # points
# The exact search may take up to about half of the budget. It seldom needs a hundredth.
_NODES_AN_ITERATION, _NODES_A_SECOND = 300, 4_000_000
_ENDGAME_NODES = (20_000, 3_000_000)


def finished(scorer: MoveScorer, view: View, start: Sequence[Move | str]) -> Candidate:
    return find_lines(scorer, view, start, _FINISHING_BEAM)[0]


def endgame_lines(scorer: MoveScorer, view: View, limits: Limits) -> tuple[Candidate | None, list[Candidate]]:
    """The line that begins a sure win, and those that score most at once. The evaluator may have passed over any."""
    if not is_endgame(view):
        return None, []
    nodes = min(limits.iterations * _NODES_AN_ITERATION, limits.seconds * _NODES_A_SECOND, _ENDGAME_NODES[1])
    surest, richest = solve_endgame(view, int(max(nodes, _ENDGAME_NODES[0])))
    return finished(scorer, view, surest) if surest else None, [finished(scorer, view, it) for it in richest]


def shortlist(scorer: MoveScorer, view: View, settings: Mapping[str, Any], wanted: int) -> list[Candidate]:
    """The best lines, of many kinds, and none that a learned evaluator thinks hopeless.

    The evaluator's large errors are about whole plays. So each first move that the beam passed over is finished too.
    """
    window = math.inf if settings["evaluator"] == "rollout" else settings["window"]
    found = find_lines(scorer, view, (), max(settings["beam"], 2 * wanted))
    kinds = {_kind(line.moves[0]) for line in found}
    firsts = [move for move in first_moves(scorer, view, window)[: settings["candidates"]] if _kind(move) not in kinds]
    found += [finished(scorer, view, [move]) for move in firsts]
    variants: Counter[object] = Counter()
    appeals = {}
    for line in found:
        appeals[line] = line.merit - _VARIANT_PENALTY * variants[kind := _kind(line.moves[0])]
        variants[kind] += 1
    ranked = sorted(found, key=appeals.__getitem__, reverse=True)
    needed = max(wanted, FINALISTS)
    near = [line for line in ranked[needed:] if line.lead >= ranked[0].lead - window]
    return [*ranked[:needed], *near][: max(settings["candidates"], needed)]


def _kind(move: Move) -> object:
    return move.kind, move.card, move.side
