from forest_shuffle.ai.search.lookahead import Scout

class Playout:
    def __init__(self, scout: Scout) -> None: ...
