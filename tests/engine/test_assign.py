import itertools
import random

from forest_shuffle.engine import core
from forest_shuffle.engine.assign import Claim, Matching, undecided
from forest_shuffle.engine.cards import CARDS

SPECIES = ["Roe Deer", "Roe Deer", "Chamois", "European Bison", "European Wildcat", "Squeaker", "Lynx", "Fallow Deer"]


def random_claims(rng):
    """Faces that count colours or boxes, or share cards with those that do, on the saplings of two forests."""
    claims = []
    for tree in range(rng.randint(2, 5)):
        name, side = rng.choice(SPECIES), rng.choice(["left", "right"])
        cards = [card for card in CARDS.values() if any((face.name, face.side) == (name, side) for face in card.faces)]
        cards = rng.sample(cards, 1) if rng.random() < 0.3 else cards
        claims.append(Claim(tuple(cards), int(rng.random() < 0.25), tree, side))
    return claims


def matched(claims):
    matching = Matching()
    return None if any(matching.add(claim) for claim in claims) else matching


def test_the_matching_and_its_doubts_agree_with_trying_every_choice():
    rng, outcomes = random.Random(1), set()
    for _ in range(400):
        claims = random_claims(rng)
        ways = [way for way in itertools.product(*(claim.cards for claim in claims)) if len(set(way)) == len(way)]
        matching = matched(claims)
        assert (matching is not None) == bool(ways)
        if matching is None:
            outcomes.add("impossible")
            continue
        assert tuple(matching.cards) in ways
        assert all(set(matching.possible(index)) == {way[index] for way in ways} for index in range(len(claims)))
        scores = set()
        for way in ways:
            fixed = matched([claim._replace(cards=(card,)) for claim, card in zip(claims, way, strict=True)])
            scores.add(sum(row.points for row in core.points_by_card([fixed.forest(0, 5)], [0])[0]))
        doubts = undecided(matching, 0, 5)
        assert bool(doubts) == (len(scores) > 1)
        outcomes.add(bool(doubts))
        for index in doubts:  # stating those is enough
            matching = matching.narrowed(index, [rng.choice(matching.possible(index))])
        assert undecided(matching, 0, 5) == []
    assert outcomes == {"impossible", True, False}
