"""Two numbers that change only when the rules or the search do. A change made for speed alone must keep both."""

from __future__ import annotations

import zlib
from itertools import product

from forest_shuffle.benchmarks.jobs import BenchPlan
from forest_shuffle.benchmarks.searches import ROLLOUTS, searched

_DEPTH = 5
_SEARCHES, _ITERATIONS = 4, 250


def rules_signature() -> int:
    """The nodes of every named position at depths 1 to 5. The order of the moves does not matter."""
    return sum(game.perft(depth) for game in BenchPlan().positions.values() for depth in range(1, _DEPTH + 1))


def search_signature() -> int:
    """A checksum of what seeded searches of each named position choose, and of the size of their trees.

    The searches are many and short, so that their choices hang on every detail.
    """
    facts = []
    for (_, view), seed in product(BenchPlan().views(), range(_SEARCHES)):
        move, bot = searched(view, f"{ROLLOUTS},iterations={_ITERATIONS}", seed)
        facts.append((move, bot.last_search.iterations, bot.last_search.nodes))
    return zlib.crc32(repr(facts).encode())


def signatures_for(workloads: list[str]) -> dict[str, int]:
    signers = (("perft", "rules", rules_signature), ("search", "search", search_signature))
    return {name: signer() for workload, name, signer in signers if workload in workloads}
