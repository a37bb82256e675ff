"""Two networks as one."""

import numpy as np
import pytest
from click.testing import CliRunner
from playing import played
from self_playing import SAMPLES

from forest_shuffle import evaluate
from forest_shuffle.ai.evaluation.weights import SHIPPED, WeightsError, load_weights
from forest_shuffle.training.joining import averaged, joined, main

SMALL = SAMPLES / "weights-1.npz"


def test_the_joined_network_expects_a_mean_of_both(tmp_path):
    assert CliRunner().invoke(main, [str(SMALL), str(SHIPPED), str(tmp_path / "both.npz")]).exit_code == 0
    view = played(3, ("alpine",), 5, 60).game().view(0)
    small, shipped, both = (evaluate(view, weights=it).scores for it in (SMALL, SHIPPED, tmp_path / "both.npz"))
    assert np.abs(np.subtract(small, shipped)).max() > 5
    assert both == pytest.approx(0.75 * np.array(small) + 0.25 * np.array(shipped), abs=0.01)


def test_the_mean_of_two_networks_lies_halfway_in_every_weight():
    one = load_weights(SMALL)
    mean = averaged(one, one.with_arrays(first=one.first + 6, last=one.last * 3))
    assert mean.first.dtype == np.int16 and np.array_equal(mean.first, one.first + 3)
    assert np.allclose(mean.last, one.last * 2) and np.array_equal(mean.second, one.second)
    with pytest.raises(WeightsError, match="different features or sizes"):
        averaged(one, joined(one, one))


def test_a_network_that_would_be_too_large_is_refused():
    twice = joined(*[load_weights(SMALL)] * 2)
    with pytest.raises(WeightsError, match="at most 2048 wide, with 128 hidden units"):
        joined(joined(twice, twice), twice)


def test_no_file_is_overwritten(tmp_path):
    (tmp_path / "mine.npz").write_text("mine")
    result = CliRunner().invoke(main, [str(SMALL), str(SMALL), str(tmp_path / "mine.npz")])
    assert result.exit_code == 1 and "is there already" in result.output
    assert (tmp_path / "mine.npz").read_text() == "mine"
