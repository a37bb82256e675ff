"""The gate that a checkpoint must pass."""

import itertools
from collections import Counter
from random import Random

import pytest
from self_playing import RECIPE, SAMPLES

from forest_shuffle.ai.evaluation.weights import SHIPPED
from forest_shuffle.arena.runner import Resources
from forest_shuffle.arena.statistics import Sample
from forest_shuffle.training.gauge import EARLIER_BEST, Gauge, gate, in_proportion


def passes(gain, chance):
    gains = Sample()
    while (passed := gate(gains)) is None:
        gains.add(chance.gauss(gain, 8))
    return passed


@pytest.mark.parametrize(("gain", "least", "most"), [(-3, 0, 2), (-0.5, 0, 16), (1, 184, 200)])
def test_the_gate_keeps_its_error_rates(gain, least, most):
    chance = Random(1)
    assert least <= sum(passes(gain, chance) for _ in range(200)) <= most


def test_the_tables_come_in_proportion_from_the_start():
    shares = {"a": 0.5, "b": 0.3, "c": 0.2}
    assert Counter(itertools.islice(in_proportion(shares), 10)) == {"a": 5, "b": 3, "c": 2}


@pytest.mark.slow
@pytest.mark.parametrize("frozen", [None, SHIPPED])
def test_only_the_stronger_network_passes(frozen):
    weak = SAMPLES / "weights-1.npz"
    for new, best, passed in ((SHIPPED, weak, True), (weak, SHIPPED, False)):
        verdict = Gauge(new, RECIPE, Resources()).challenge(best, frozen, seconds=60)
        assert (verdict.passed, verdict.against[EARLIER_BEST].lead > 0) == (passed, passed)
