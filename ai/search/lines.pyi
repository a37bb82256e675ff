from collections.abc import Sequence

from forest_shuffle.ai.search.candidates import Candidate
from forest_shuffle.ai.search.lookahead import Scout
from forest_shuffle.engine.core import Move, View

def find_lines(scout: Scout, view: View, start: Sequence[Move | str], beam: int) -> list[Candidate]: ...
