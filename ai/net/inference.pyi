from forest_shuffle.ai.net.weights import Weights
from forest_shuffle.ai.search.evaluators import Evaluator
from forest_shuffle.engine.core import View

class Network:
    def __init__(self, weights: Weights) -> None: ...

class NetEvaluator(Evaluator):
    def __init__(self, network: Network, foresight: float = 1) -> None: ...
    def features_of(self, view: View) -> bytes: ...
