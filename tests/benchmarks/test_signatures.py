"""A change made for speed alone keeps both. After a change to the search, `bench search` prints the new value."""

from forest_shuffle.benchmarks.positions import NAMES, stored
from forest_shuffle.benchmarks.signatures import rules_signature, search_signature

RULES = 66766850
SEARCH = 112627482


def test_rules_signature():
    assert rules_signature() == RULES
    assert sum(sum(counts[:5]) for name in NAMES for counts in stored(name)["perft"].values()) == RULES


def test_search_signature():
    assert search_signature() == SEARCH
