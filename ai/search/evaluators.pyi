from collections.abc import Callable, Sequence

from forest_shuffle.engine.core import View

class Evaluator:
    def outlook(self, view: View) -> tuple[tuple[float, ...], tuple[float, ...]]: ...

class RolloutEvaluator(Evaluator):
    def __init__(self, seed: int) -> None: ...

class PythonEvaluator(Evaluator):
    def __init__(self, judge: Callable[[View], tuple[Sequence[float], Sequence[float]]]) -> None: ...
