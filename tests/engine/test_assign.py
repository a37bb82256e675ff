import itertools
import random

from forest_shuffle.engine import core
from forest_shuffle.engine.assign import Claim, Matching
from forest_shuffle.engine.cards import CARDS
from forest_shuffle.engine.colours import doubts_of
from forest_shuffle.text.tables.scoring import counts_marks

SPECIES = ["Roe Deer", "Roe Deer", "Chamois", "European Bison", "European Wildcat", "Squeaker", "Lynx", "Fallow Deer"]


def random_claims(rng):
    """Faces that count colours or boxes, or share cards with those that do, on the saplings of two forests."""
    claims = []
    for tree in range(rng.randint(2, 5)):
        name, side = rng.choice(SPECIES), rng.choice(["left", "right"])
        sides = ["left", "right"] if rng.random() < 0.3 else [side]
        faces = [(card, it) for card in CARDS.values() for it in card.faces if it.name == name and it.side in sides]
        faces = rng.sample(faces, 1) if rng.random() < 0.3 else faces
        claims.append(Claim(dict(faces), int(rng.random() < 0.25), tree))
    return claims


def matched(claims):
    matching = Matching()
    return None if any(matching.add(claim) for claim in claims) else matching


def marked_points(claims, way):
    fixed = matched([claim._replace(faces={card: claim.faces[card]}) for claim, card in zip(claims, way, strict=True)])
    return sum(row.points for row in core.points_by_card([fixed.forest(0, 5)], [0])[0] if counts_marks(row))


def test_the_matching_and_its_doubts_agree_with_trying_every_choice():
    rng, outcomes = random.Random(1), set()
    for _ in range(250):
        claims = random_claims(rng)
        ways = [way for way in itertools.product(*(claim.faces for claim in claims)) if len(set(way)) == len(way)]
        matching = matched(claims)
        assert (matching is not None) == bool(ways)
        if matching is None:
            outcomes.add("impossible")
            continue
        assert tuple(matching.cards) in ways
        assert all(set(matching.possible(index)) == {way[index] for way in ways} for index in range(len(claims)))
        scores, doubts = {marked_points(claims, way) for way in ways}, doubts_of(matching, 0, {})
        assert bool(doubts) == (len(scores) > 1)
        outcomes.add(bool(doubts))
        assert not doubts or (doubts.low <= min(scores) and max(scores) <= doubts.high)
        while doubts:
            for index in doubts.cards:
                matching = matching.narrowed(index, [rng.choice(matching.possible(index))])
            assert not (doubts.is_last and doubts_of(matching, 0, {}))  # stating those is enough
            doubts = doubts_of(matching, 0, {})
    assert outcomes == {"impossible", True, False}
