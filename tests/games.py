"""Games for tests to start from."""

import itertools
import json
import random
from pathlib import Path

from forest_shuffle import Game, make_bot
from forest_shuffle.engine.cards import cards_in

MIXES = [(), ("alpine",), ("edge",), ("alpine", "edge")]
SETUPS = [(players, expansions) for players in (2, 3, 4, 5) for expansions in MIXES]


def reference(name):
    return [json.loads(line) for line in (Path(__file__).parent / "reference" / name).read_text().splitlines()]


def random_game(players=2, expansions=(), seed=0):
    """Yields the same game before each move, and once more when it is over."""
    game, rng = Game(players, expansions, seed), random.Random(seed)
    while not game.is_over:
        yield game
        game.apply(rng.choice(game.legal_moves()))
    yield game


def played_by(specs, expansions=(), seed=0):
    game = Game(len(specs), expansions, seed)
    bots = [make_bot(spec, seed + seat) for seat, spec in enumerate(specs)]
    while not game.is_over:
        game.apply(bots[game.to_move].choose(game.view(game.to_move)))
    return game


def after_random_moves(count, players=2, expansions=(), seed=0):
    return list(itertools.islice(random_game(players, expansions, seed), count + 1))[-1]


def turn_view(after=60, **setup):
    for index, game in enumerate(random_game(**setup)):
        if index >= after and (view := game.view(game.to_move)).step.kind == "turn" and len(view.hand) > 3:
            return view


def staged(top, moves=(), players=2, expansions=()):
    """A game whose deck begins with the cards `top`. Seat 0 is dealt the first six."""
    record = Game(players, expansions, seed=0).to_record()
    cards = iter([*top, *(card.id for card in cards_in(tuple(expansions)) if card not in top)])
    return Game.from_record({**record, "deck": [card and next(cards) for card in record["deck"]], "moves": list(moves)})


def with_other_secrets(game, seat, seed):
    """The same game to that seat, with other cards wherever it has seen none. It does not use `sample`."""
    view, rng = game.view(seat), random.Random(seed)
    unseen = list(view.unseen)
    no_trees = [card for card in unseen if "tree" not in card.faces[0].tags]
    swaps = {}
    for group in (no_trees, [card for card in unseen if card not in no_trees]):  # so a mulligan stays legal
        swaps |= dict(zip(group, rng.sample(group, len(group)), strict=True))
    record = game.to_record()
    moves = [
        f"{words[0]} {swaps.get(int(words[1]), words[1])}" if len(words := move.split()) == 2 else move
        for move in record["moves"]
    ]
    deck = [swaps.get(card, card) for card in record["deck"]]
    # The lower winters move too, while they are still in the deck.
    start = max(len(deck) - view.deck_size, deck.index(0) + 1)
    deck[start:] = rng.sample(deck[start:], len(deck) - start)
    return Game.from_record({**record, "deck": deck, "moves": moves})
