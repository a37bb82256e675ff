"""Training games for the tests of `train`."""

from pathlib import Path

import numpy as np

from forest_shuffle.ai.evaluation.core import NetEvaluator
from forest_shuffle.ai.evaluation.counts_1.numbering import COUNTER_CAPS
from forest_shuffle.ai.evaluation.feature_sets import NEWEST
from forest_shuffle.ai.evaluation.networks import network_for
from forest_shuffle.ai.evaluation.weights import SHIPPED, load_weights
from forest_shuffle.engine.points import Measure
from forest_shuffle.training.core import SelfPlay
from forest_shuffle.training.methods import Method
from forest_shuffle.training.seating import Seat
from forest_shuffle.training.settings import Recipe
from forest_shuffle.training.shards import shard_of

SAMPLES = Path(__file__).parent / "samples"
RECIPE = Recipe(2, (), 0, 128, 0.001, 0.00005, None, None)
PLAIN = (Seat(), Seat())
KINDS = ("draw", "take", "pay", "place", "plant", "sapling", "cave", "use", "skip", "done", "keep", "mulligan")


def self_play(games, seats=PLAIN, expansions=(), **method):
    """By the shipped network, which is evaluator 1 too."""
    player = SelfPlay(1, Method(**method), [NetEvaluator(network_for(None)) for _ in range(2)])
    return shard_of(player.play(expansions, seats) for _ in range(games))


def records_of(shard):
    """Decoded as the docs describe it."""
    for piece in shard.pieces(1):
        [(players, expansions)], deck = piece.tables, piece.decks[0].tolist()
        end = [place for place, card in enumerate(deck) if not card][2]
        size = max(end, *(place for place, card in enumerate(deck) if card)) + 1
        moves = [*map(_notation, piece.moves.tolist())]
        yield {"format": 1, "players": players, "expansions": [*expansions], "deck": deck[:size], "moves": moves}


def _notation(code):
    kind, side, card, tree = KINDS[code >> 18], code >> 16 & 3, code >> 8 & 255, code & 255
    if kind == "place":
        return f"place {card} {('top', 'bottom', 'left', 'right')[side]} {tree + 1}"
    return f"{kind} {card}" if card else kind


def with_a_planted_weakness():
    """The shipped weights, but for their first layer going dark once the rival has a bat."""
    weights = load_weights(SHIPPED)
    rivals_bats = len(NEWEST.table_caps) + len(NEWEST.seat_caps) + [*COUNTER_CAPS].index(Measure("tag", "bat"))
    first = np.array(weights.first)
    first[NEWEST.first_rows[rivals_bats]] = -8000
    return weights.with_arrays(first=first)
