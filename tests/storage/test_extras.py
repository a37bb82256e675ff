import sys

import pytest

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.storage.extras import require


def test_a_missing_extra_is_answered_with_the_command_that_adds_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ForestShuffleError, match=r"(?s)needs distributed.* -m pip install .*\[cluster\]"):
        require("distributed", "cluster")


def test_a_present_one_is_imported():
    assert require("sys", "cluster") is sys
