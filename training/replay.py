"""What the learner draws its batches from: the latest positions, as chains."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from forest_shuffle.ai.evaluation import core as evaluation
from forest_shuffle.ai.evaluation.feature_set import FeatureSet
from forest_shuffle.training.core import FORK_LENGTH, LINK_SHORTS, SAMPLE_LENGTH, VALUE_FLOATS, ChainMaker
from forest_shuffle.training.rows import FeatureRow, places_of
from forest_shuffle.training.shards import Shard


class Chains(NamedTuple):
    """A row for each chain, as `classes/chains.pxi` lays it out."""

    links: Tensor
    values: Tensor

    @classmethod
    def empty(cls, count: int, length: int, device: torch.device | None = None) -> Chains:
        links = torch.empty((count, LINK_SHORTS), dtype=torch.int16, device=device)
        return cls(links, torch.empty((count, length * VALUE_FLOATS), device=device))

    @property
    def length(self) -> int:
        return self.values.shape[1] // VALUE_FLOATS

    def first(self, count: int) -> Chains:
        return Chains(self.links[:count], self.values[:count])

    def arrays(self) -> tuple[NDArray[np.int16], NDArray[np.float32]]:
        return self.links.numpy(), self.values.numpy()


class Lesson(NamedTuple):
    """A shard, ready to be fitted."""

    samples: Chains
    forks: Chains
    games: int
    points: float  # the sum of the games' mean scores


class LessonMaker:
    def __init__(self, features: FeatureSet, rows: list[FeatureRow]) -> None:
        self._encoder = getattr(evaluation, features.encoder)
        self._first_rows, self._places = np.array(features.first_rows, np.int32), places_of(features, rows)

    def __call__(self, shard: Shard) -> Lesson:
        """Any thread may call it. It raises a ValueError for a shard that breaks the rules."""
        samples = Chains.empty(len(shard.samples) // 2 + 1, SAMPLE_LENGTH)
        forks = Chains.empty(len(shard.branches) // 2, FORK_LENGTH)
        maker = ChainMaker(self._encoder(), self._first_rows, self._places)
        sample_count, fork_count, points = maker.make(shard, samples.arrays(), forks.arrays())
        return Lesson(samples.first(sample_count), forks.first(fork_count), len(shard.games), points)


class Replay:
    """A ring of chains, of a fixed size, which hands each out `uses` times, in a random order.

    Drawn with replacement, some would count several times and others never, which adds to the noise of the fit.
    """

    def __init__(self, megabytes: float, length: int, uses: int, device: torch.device) -> None:
        size = int(megabytes * 2**20) // sum(part.nbytes for part in Chains.empty(1, length))
        self._ring, self._uses = Chains.empty(max(size, 1), length, device), uses
        self._places, self._added = np.empty(0, np.int64), 0
        self.waiting = 0  # uses that are still to come: so many of `_places` count
        self._generator = np.random.default_rng(torch.initial_seed())

    @property
    def room(self) -> int:
        return len(self._ring.links)

    def add(self, chains: Chains) -> None:
        count = min(len(chains.links), self.room)
        places = (self._added + np.arange(count)) % self.room
        for ring, part in zip(self._ring, chains.first(count), strict=True):
            ring.index_copy_(0, torch.tensor(places, device=ring.device), part.to(ring.device))
        end = self.waiting + count * self._uses
        if end > len(self._places):  # by doubling, since millions may wait on a GPU
            self._places = np.resize(self._places, 2 * end)
        self._places[self.waiting : end] = places.repeat(self._uses)
        self.waiting, self._added = end, self._added + count

    def take(self, count: int) -> Chains:
        left = max(self.waiting - count, 0)
        picks = self._generator.choice(self.waiting, self.waiting - left, replace=False)
        places = torch.tensor(self._places[picks], device=self._ring.links.device)
        gaps, last = picks[picks < left], picks[picks >= left] - left
        self._places[gaps] = np.delete(self._places[left : self.waiting], last)  # so the rest need not move up
        self.waiting = left
        return Chains(*(ring.index_select(0, places) for ring in self._ring))
