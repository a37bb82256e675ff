"""Samples against the odds that the rules imply. Each bound is about four standard errors."""

import random
from collections import Counter

import pytest
from games import after_random_moves, staged
from scipy.stats import chisquare

from forest_shuffle.engine.cards import CARDS
from forest_shuffle.engine.core import hidden_cards

SAMPLES = 4000
BIRCHES = [11, 12, 13, 14, 15, 16]


def worlds(view, count=SAMPLES):
    return [hidden_cards(view.sample(seed)) for seed in range(count)]


def share(view, card, seat):
    found = worlds(view)
    assert all(card not in deck for _, deck in found)
    return sum(card in hands[seat] for hands, _ in found) / SAMPLES


def test_each_unseen_card_is_as_likely_in_each_place():
    view = after_random_moves(2, players=3).view(0)
    found = worlds(view)
    for place in (lambda hands, deck: hands[1], lambda hands, deck: deck[:3], lambda hands, deck: deck[-20:]):
        counts = Counter(card for world in found for card in place(*world) if card)
        assert set(counts) == set(view.unseen)
        assert chisquare(list(counts.values())).pvalue > 1e-4
    removed = Counter(card for hands, deck in found for card in set(view.unseen).difference(deck, *hands))
    assert removed.total() == 20 * SAMPLES
    assert chisquare([removed[card] for card in view.unseen]).pvalue > 1e-4


def test_the_top_winter_is_fixed_and_the_others_are_anywhere_below():
    found = [deck for _, deck in worlds(staged([]).view(0))]
    assert {len(deck) - deck.index(0) for deck in found} == {45}
    places = Counter(place for deck in found for place, card in enumerate(deck[-44:]) if not card)
    assert (len(places), places.total()) == (44, 2 * SAMPLES)
    assert chisquare(list(places.values())).pvalue > 1e-4


@pytest.mark.parametrize("winters", [1, 2])
def test_later_winters_are_anywhere_in_what_is_left(winters):
    view = next(v for moves in range(200, 400) if (v := after_random_moves(moves, seed=2).view(0)).winters == winters)
    places = Counter(place for _, deck in worlds(view) for place, card in enumerate(deck) if not card)
    assert (len(places), places.total()) == (view.deck_size, (3 - winters) * SAMPLES)
    assert chisquare(list(places.values())).pvalue > 1e-4


def test_a_mulligan_took_no_tree():
    view = staged([*BIRCHES, *range(70, 76)], ["keep", "mulligan"]).view(0)
    trees = sum(len(card.faces) == 1 for card in view.unseen)
    found = worlds(view)
    seen = sum(len(CARDS[card].faces) == 1 for hands, _ in found for card in hands[1]) / SAMPLES / 6
    assert seen == pytest.approx(trees / (len(view.unseen) - 6), abs=0.012)
    assert [len(CARDS[card].faces) for card in view.sample(1).view(1).to_dict()["mulliganed"]] == [2] * 6


def rival_takes_card_40(*later):
    """Seat 1 ends with card 40, which seat 0 saw, and seven that it did not. Seat 0 then only draws."""
    moves = ["keep", "keep", "plant 1", "pay 40", "skip", "take 40", "draw", "draw", "draw", *later]
    return staged([1, 40, 41, 42, 43, 44, *BIRCHES, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59], moves).view(0)


def test_a_card_taken_from_the_clearing_stays_in_the_hand():
    view = rival_takes_card_40()
    assert view.known == ((), (40,))
    assert share(view, 40, 1) == 1


def test_a_face_down_move_hides_any_card_alike():
    view = rival_takes_card_40("sapling 11")
    assert (view.known[1], view.in_doubt[1]) == ((), (40,))
    assert view == rival_takes_card_40("sapling 40")
    assert share(view, 40, 1) == pytest.approx(7 / 8, abs=0.02)


def test_a_card_taken_after_a_face_down_move_is_not_in_doubt():
    view = rival_takes_card_40("sapling 11", "draw", "draw", "take 50", "draw")
    assert share(view, 50, 1) == 1


def test_cards_shown_later_change_the_odds():
    """Once two of the eight are played, the sapling was one of the other six."""
    view = rival_takes_card_40("sapling 11", "draw", "draw", "plant 12", "skip", "draw", "draw", "plant 13", "skip")
    assert share(view, 40, 1) == pytest.approx(5 / 6, abs=0.025)


def test_the_odds_agree_with_replaying_the_history_at_random():
    later = ["sapling 11", "draw", "draw", "take 50", "draw", "sapling 44", "sapling 12", "sapling 43", "plant 13"]
    view, rng, kept = rival_takes_card_40(*later), random.Random(1), []
    while len(kept) < 20_000:
        hand = [40, *"uuuuuuu"]
        hand.pop(rng.randrange(len(hand)))
        hand += [50, "u"]
        hand.pop(rng.randrange(len(hand)))
        if hand.pop(rng.randrange(len(hand))) == "u":
            kept.append(hand)
    for card in (40, 50):
        assert share(view, card, 1) == pytest.approx(sum(card in hand for hand in kept) / len(kept), abs=0.03)
