"""The settings of a training run."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

from forest_shuffle.ai.evaluation.weights import Weights
from forest_shuffle.engine.setup_rules import MIN_PLAYERS, TABLES

TableKind = tuple[int, tuple[str, ...]]  # players and expansions
# By the number of boxes, beside 1 for each larger table. A game with one box learns from both of its neighbours.
_TWO_PLAYER_SHARES = (16.0, 2.0, 16.0)


def digest_of(weights_file: bytes) -> str:
    """The hash by which a recipe names weights."""
    return hashlib.sha256(weights_file).hexdigest()[:12]


@dataclass(frozen=True)
class Recipe:
    """What a folder must agree on to be resumed."""

    players: int
    expansions: tuple[str, ...]
    every_table: float  # the share of the games at the other tables
    width: int
    rate: float
    final_rate: float
    start: str | None  # the hash of the weights that it began from
    seed: int | None
    targets: str = "play"
    teacher: str | None = None  # like the next two, by its hash
    against: str | None = None
    pool: tuple[str, ...] = ()
    favour: tuple[str, ...] = ()  # species, or "slow"
    plays: bool = True  # or it fits to saved shards
    fits: bool = True  # or it only saves them

    def tables(self) -> dict[TableKind, float]:
        """Each kind of game, with its share."""
        chosen = (self.players, self.expansions)
        if not self.every_table:
            return {chosen: 1}
        shares = {
            (players, mix): _TWO_PLAYER_SHARES[len(mix)] if players == MIN_PLAYERS else 1.0
            for players, mix in TABLES
            if (players, mix) != chosen
        }
        each = self.every_table / sum(shares.values())
        return {chosen: 1 - self.every_table} | {table: each * share for table, share in shares.items()}


@dataclass(frozen=True)
class Budget:
    """What may change from one sitting to the next."""

    minutes: float
    checkpoints: int
    memory: int  # megabytes of samples
    jobs: int
    disk: int | None = None  # megabytes of shards
    scheduler: str | None = None


@dataclass(frozen=True)
class Inputs:
    """The files that a recipe stands for."""

    start: Weights | None = None
    teacher: Weights | None = None
    rivals: tuple[Weights, ...] = ()  # the frozen network, or the pool
    shards: tuple[Path, ...] = ()
