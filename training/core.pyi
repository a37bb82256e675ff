from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.ai.evaluation.core import Evaluator
from forest_shuffle.training.methods import Method
from forest_shuffle.training.seating import Seat
from forest_shuffle.training.shards import Shard

SAMPLE_LENGTH: int
FORK_LENGTH: int
LINK_ENDS: int
LINK_SHORTS: int
VALUE_FLOATS: int

_Chains = tuple[NDArray[np.int16], NDArray[np.float32]]

class SelfPlay:
    def __init__(self, seed: int, method: Method, evaluators: Iterable[Evaluator]) -> None: ...
    def play(self, expansions: Iterable[str], seats: Sequence[Seat]) -> tuple[bytes, ...]: ...

class ChainMaker:
    def __init__(self, encoder: Any, first_rows: NDArray[np.int32], places: NDArray[np.int32]) -> None: ...
    def make(self, shard: Shard, samples: _Chains, forks: _Chains) -> tuple[int, int, float]: ...

def add_up(links: NDArray[np.int16], table: NDArray[np.float32], sums: NDArray[np.float32]) -> None: ...
def hand_back(links: NDArray[np.int16], table: NDArray[np.float32], sums: NDArray[np.float32]) -> None: ...
