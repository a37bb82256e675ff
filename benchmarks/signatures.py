"""Two numbers that change only when the rules or the search do. A change made for speed alone must keep both."""

from __future__ import annotations

import zlib

from forest_shuffle.benchmarks.workloads import ITERATIONS, Plan, searched

_DEPTH = 5


def rules_signature() -> int:
    """The nodes of every named position at depths 1 to 5. The order of the moves does not matter."""
    return sum(game.perft(depth) for game in Plan().positions.values() for depth in range(1, _DEPTH + 1))


def search_signature() -> int:
    """A checksum of what a seeded search of each named position chooses, and of the tree that it builds."""
    facts = []
    for _, view in Plan().views():
        move, bot = searched(view, ITERATIONS, threads=1, seed=1)
        facts.append((move, bot.last_search.iterations, bot.last_search.nodes))
    return zlib.crc32(repr(facts).encode())


def signatures_for(workloads: list[str]) -> dict[str, int]:
    signers = (("perft", "rules", rules_signature), ("search", "search", search_signature))
    return {name: signer() for workload, name, signer in signers if workload in workloads}
