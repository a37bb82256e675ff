from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray

from forest_shuffle.ai.net.inference import Network

SAMPLE_BYTES: int
FEATURE_BYTES: int
MOST_SAMPLES_A_GAME: int
MOST_FORKS_A_GAME: int

class SelfPlay:
    def __init__(self, seed: int, trace: float, kept: float, whim: float, forked: float = 0) -> None: ...
    def play(
        self, network: Network, tables: Iterable[tuple[int, tuple[str, ...]]], out: NDArray[Any], forks: NDArray[Any]
    ) -> tuple[int, int, int, float]: ...
