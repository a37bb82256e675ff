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

_Floats = NDArray[np.float32]
_Chains = tuple[NDArray[np.int16], _Floats]

class SelfPlay:
    def __init__(self, seed: int, method: Method, evaluators: Iterable[Evaluator]) -> None: ...
    def play(self, expansions: Iterable[str], seats: Sequence[Seat]) -> tuple[bytes, ...]: ...

class ChainMaker:
    def __init__(self, encoder: Any, first_rows: NDArray[np.int32], places: NDArray[np.int32]) -> None: ...
    def make(self, shard: Shard, samples: _Chains, forks: _Chains) -> tuple[int, int, float]: ...

def add_up(links: NDArray[np.int16], table: _Floats, bias: _Floats, sums: _Floats, products: _Floats) -> None: ...
def hand_back(links: NDArray[np.int16], table: _Floats, bias: _Floats, sums: _Floats, products: _Floats) -> None: ...
