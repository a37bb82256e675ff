"""The fuzzer's targets without the fuzzer, so that they do not rot."""

import random

import pytest
from fuzz.targets import TARGETS, accepts


@pytest.mark.filterwarnings("ignore:.*no effect")
@pytest.mark.parametrize("name", TARGETS)
def test_mutated_inputs_are_refused_or_safe(name):
    target, rng = TARGETS[name], random.Random(1)
    accepted = [accepts(target, target.mutate(rng.choice(target.seeds()), rng)) for _ in range(30)]
    assert any(accepted)
    assert not all(accepted)
