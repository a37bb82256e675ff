from collections.abc import Sequence

from forest_shuffle.ai.search.evaluators import Evaluator
from forest_shuffle.engine.core import Move, View

NODE_BYTES: int

class Tree:
    def __init__(
        self, view: View, evaluator: Evaluator, slots: int, exploration: float, win_points: float, seed: int
    ) -> None: ...
    @property
    def nodes(self) -> int: ...
    def grow(self, iterations: int) -> None: ...
    def branches(self, path: Sequence[Move]) -> list[tuple[Move, int, float]]: ...
