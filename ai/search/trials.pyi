from collections.abc import Sequence

from forest_shuffle.ai.search.lookahead import Scout
from forest_shuffle.engine.core import Move, View

MOST_LINES: int

class Trials:
    def __init__(
        self, view: View, scout: Scout, lines: Sequence[Sequence[Move]], horizon: int, win_points: float, seed: int
    ) -> None: ...
    def run(self, entrants: Sequence[int], worlds: int) -> None: ...
    def tally(self, line: int, beside: int) -> tuple[float, float, float, float, float]: ...
