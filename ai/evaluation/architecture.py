"""The NNUE's sizes and scales, which the file, the compiled inference and the trainer share."""

from __future__ import annotations

from forest_shuffle.ai.evaluation.feature_set import FeatureSet

WIDTHS, HIDDENS = range(128, 2049, 128), range(32, 129, 32)
OUTPUTS = 8  # points to come for five seats, how sure the result is, and two spare
POINTS = 100  # in one unit of output
FIRST_SCALE = 1024  # the first layer is stored in these fractions
SECOND_SCALE = 4096  # and the second is computed in these
SECOND_RANGE = 7.99  # so this is what its 16 bits can hold
CLAMP = 4095 / FIRST_SCALE  # the most that a gate or a value can be
LEAK = 0.0625  # the slope of the upper layers' ReLU below 0
SHARPNESS = 0.03  # of the softmax over expected scores, for each point, where the network's output for it is 0
SHARPNESS_RANGE = (-3, 4)  # of that output, which is a logarithm
# Times the viewer's odds of winning. A network takes hidden cards for average ones, but rivals keep their best.
VIEWER_ODDS = 0.86


def shapes(features: FeatureSet, width: int, hidden: int) -> dict[str, tuple[int, ...]]:
    layers = {
        "first": (features.rows, width),
        "second": (width // 2 + features.summaries, hidden),
        "third": (hidden, hidden),
        "last": (hidden, OUTPUTS),
    }
    return layers | {f"{name}_bias": shape[1:] for name, shape in layers.items()}
