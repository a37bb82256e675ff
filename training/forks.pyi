from forest_shuffle.ai.net.inference import NetEvaluator

FORK_BYTES: int
GLIMPSE_BYTES: int

class Forker:
    def __init__(self, net: NetEvaluator, win_points: float) -> None: ...
