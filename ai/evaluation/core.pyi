from collections.abc import Callable, Sequence

from forest_shuffle.ai.evaluation.weights import Weights
from forest_shuffle.engine.core import View

class Evaluator:
    def outlook(self, view: View) -> tuple[tuple[float, ...], tuple[float, ...]]: ...

class PythonEvaluator(Evaluator):
    def __init__(self, judge: Callable[[View], tuple[Sequence[float], Sequence[float]]]) -> None: ...

class Network:
    def __init__(self, weights: Weights) -> None: ...
    @property
    def weights(self) -> Weights: ...

class NetEvaluator(Evaluator):
    def __init__(self, network: Network, foresight: float = 1) -> None: ...
    @property
    def evaluations(self) -> int: ...
