from collections.abc import Sequence

from forest_shuffle.ai.search.candidates import Candidate
from forest_shuffle.ai.search.lookahead import Scout
from forest_shuffle.engine.core import View

MOST_LINES: int

class Trials:
    def __init__(
        self, view: View, scout: Scout, lines: Sequence[Candidate], horizon: int, deepening: float, seed: int
    ) -> None: ...
    def run(self, entrants: Sequence[int], worlds: int) -> None: ...
    def tally(self, line: int) -> list[tuple[float, float, float, float]]: ...
    def scatter(self, line: int, other: int) -> list[float]: ...
