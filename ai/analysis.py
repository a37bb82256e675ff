"""The public calls that judge a position: the network alone, and the search."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from forest_shuffle.ai.bots.specs import Spec, parse_spec
from forest_shuffle.ai.evaluation.core import NetEvaluator, Network
from forest_shuffle.ai.search.algorithms import ALGORITHMS, Search
from forest_shuffle.ai.search.candidates import Line
from forest_shuffle.ai.search.judges import Judges
from forest_shuffle.ai.search.limits import Limits
from forest_shuffle.engine.core import Move, View, seed_bits
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.engine.setup_rules import whole_number

__all__ = ["Evaluation", "Line", "analyse", "evaluate"]


@dataclass(frozen=True)
class Evaluation:
    """By seat: the expected final score, and the chance of winning."""

    scores: Sequence[float]
    win_probabilities: Sequence[float]


def evaluate(view: View, weights: str | os.PathLike[str] | None = None) -> Evaluation:
    """What the network makes of a view, in or out of turn, without any search."""
    from forest_shuffle.ai.evaluation.networks import network_for

    return Evaluation(*_evaluator(network_for(weights)).outlook(view))


@lru_cache(maxsize=2)
def _evaluator(network: Network) -> NetEvaluator:
    """Threads may share it, since `outlook` keeps the GIL."""
    return NetEvaluator(network)


def analyse(
    view: View,
    spec: str = "best",
    *,
    lines: int = 5,
    include: Iterable[Sequence[Move | str]] = (),
    seed: int | None = None,
    stop: threading.Event | None = None,
) -> list[Line]:
    """The best `lines` ways for the view's seat to go on, best first.

    Each of `include` is the start of a line that is finished in the best way and returned too; with `lines=0`
    only those are searched. Setting `stop` ends the search early with what it has.
    """
    return finished_search(view, parse_spec(spec), lines, include, seed, stop).lines()


def finished_search(
    view: View,
    spec: Spec,
    lines: int,
    include: Iterable[Sequence[Move | str]],
    seed: int | None,
    stop: threading.Event | None,
) -> Search:
    """What `analyse` reads its lines from. Private."""
    if spec.algorithm is None:
        raise ForestShuffleError(f"{quoted(str(spec))} cannot analyse; name a level, net or ismcts")
    starts = [[start] if isinstance(start, (str, Move)) else start for start in include]
    wanted = whole_number(lines, "lines", 0 if starts else 1, 16)
    settings = spec.settings
    limits = Limits.of(settings, stop or threading.Event())
    algorithm = ALGORITHMS[spec.algorithm if limits.iterations else "halving"]
    search = algorithm(view, Judges(settings), settings, limits, seed_bits(seed), wanted, starts)
    search.run(limits)
    return search
