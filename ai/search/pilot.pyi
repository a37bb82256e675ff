from forest_shuffle.ai.search.lookahead import Scout

class Pilot:
    def __init__(self, scout: Scout) -> None: ...
