"""A two-layer model as an evaluator: a view at a time, in batches, and under ONNX Runtime.

forest-shuffle selfplay net --games 100 --out data
python small_model.py data model.npz
forest-shuffle match ismcts:evaluator=py:small_model.py:InBatches,weights=model.npz greedy --games 10
"""

import sys
from pathlib import Path

import numpy as np

from forest_shuffle import Evaluation
from forest_shuffle.environments import forest_shuffle_v0 as v0

PLACES = v0.fields(np.arange(6534))
COLUMNS = np.concatenate([PLACES[name] for name in ("scores", "hand_sizes", "forest_sizes", "to_move", "hand")])
COLUMNS = np.append(COLUMNS, PLACES["deck_size"])
HIDDEN = 64


def outlook(leads):
    """For two players: the viewer's score and chance, then the rival's. Only the gap between scores counts."""
    chance = 0.5 + 0.5 * np.tanh(leads / 40)
    return np.array([leads, 0 * leads]).T, np.array([chance, 1 - chance]).T


class Model:
    def __init__(self, weights):
        with np.load(weights) as arrays:
            self.first, self.bias, self.second = arrays["first"], arrays["bias"], arrays["second"]

    def leads(self, rows):
        return np.maximum(rows @ self.first + self.bias, 0) @ self.second


class OneByOne(Model):
    def evaluate(self, view):
        scores, chances = outlook(self.leads(v0.observe(view)["observation"][None, COLUMNS].astype(np.float32)))
        order = [view.seat, 1 - view.seat]
        return Evaluation(scores[0, order], chances[0, order])


class InBatches(Model):
    columns = COLUMNS

    def evaluate_batch(self, observations):
        return outlook(self.leads(observations))


class Onnx:
    """It needs `pip install onnxruntime`, and the file that `export` writes."""

    columns = COLUMNS

    def __init__(self, weights):
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(weights, options)

    def evaluate_batch(self, observations):
        return outlook(self.session.run(None, {"rows": observations})[0])


def fit(folder):
    """A random first layer, and the second by least squares on the search's values."""
    parts = [np.load(path) for path in sorted(Path(folder).glob("part-*.npz"))]
    rows = np.concatenate([part["observation"][:, COLUMNS] for part in parts]).astype(np.float32)
    values = np.concatenate([part["value"] for part in parts])
    rows, values = rows[~np.isnan(values)], values[~np.isnan(values)]
    first = np.random.default_rng(0).normal(0, 0.02, (len(COLUMNS), HIDDEN)).astype(np.float32)
    bias = 3 * (rows @ first).std(0) - (rows @ first).mean(0)
    second = np.linalg.lstsq(np.maximum(rows @ first + bias, 0), values, rcond=None)[0]
    return {"first": first, "bias": bias, "second": second}


def export(arrays, path):
    """It needs `pip install onnx`."""
    import onnx

    model = onnx.parser.parse_model("""
        <ir_version: 8, opset_import: ["": 17]>
        leads (float[n, m] rows) => (float[n] leads) {
            sums = Gemm(rows, first, bias)
            hidden = Relu(sums)
            leads = MatMul(hidden, second)
        }""")
    model.graph.initializer.extend(onnx.numpy_helper.from_array(it, name) for name, it in arrays.items())
    onnx.save(model, path)


if __name__ == "__main__":
    fitted, out = fit(sys.argv[1]), sys.argv[2]
    export(fitted, out) if out.endswith(".onnx") else np.savez(out, **fitted)
