"""The network in PyTorch, for fitting. It computes what `ai/evaluation/classes/nnue.pxi` does."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from forest_shuffle.ai.evaluation.architecture import CLAMP, FIRST_SCALE, LEAK, SECOND_RANGE, shapes
from forest_shuffle.ai.evaluation.feature_set import FeatureSet
from forest_shuffle.ai.evaluation.weights import Weights
from forest_shuffle.training.core import LINK_ENDS, VALUE_FLOATS, add_up, hand_back
from forest_shuffle.training.replay import Chains
from forest_shuffle.training.rows import FeatureRow, places_of

HIDDEN = 64
_UPPER = ("second", "second_bias", "third", "third_bias", "last", "last_bias")
_FIRST_SPREAD = 0.006  # of a new network's first layer


def fresh_weights(features: FeatureSet, width: int, rows: list[FeatureRow], seed: int) -> Weights:
    generator = np.random.default_rng(seed)
    sizes = shapes(features, width, HIDDEN)
    first = np.zeros(sizes["first"], np.int16)
    for row in rows:
        first[[*row.numbers]] = generator.normal(0, _FIRST_SPREAD * FIRST_SCALE, width)
    bias = np.zeros(width, np.int16)
    bias[: width // 2] = FIRST_SCALE // 2  # the gates start open
    upper = {
        name: generator.normal(0, (0.1 if name == "last" else 1) / shape[0] ** 0.5 * (len(shape) - 1), shape)
        for name, shape in sizes.items()
        if name in _UPPER
    }
    return Weights(features, first, bias, **{name: array.astype(np.float32) for name, array in upper.items()})


class _SparseLayer(torch.autograd.Function):
    """From chains to the second layer's inputs."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, bias: Tensor, links: Tensor, summaries: Tensor) -> Tensor:
        half = len(bias) // 2
        ctx.links, ctx.shape = links.numpy(), table.shape
        ctx.sums = np.empty((len(summaries), len(bias)), np.float32)  # NumPy asks for huge pages, which come quicker
        inputs = np.empty((len(summaries), half + summaries.shape[1]), np.float32)
        add_up(ctx.links, table.detach().numpy(), bias.detach().numpy(), ctx.sums, inputs)
        inputs[:, half:] = summaries.numpy()
        return torch.from_numpy(inputs)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None, None]:
        table, bias = torch.zeros(ctx.shape), torch.zeros(ctx.shape[1])
        hand_back(ctx.links, table.numpy(), bias.numpy(), ctx.sums, gradients[0].contiguous().numpy())
        return table, bias, None, None


def rows_on(chains: Chains, rows: int) -> Tensor:
    """Positions by rows: how many times each row is on."""
    ends, listed = chains.links[:, :LINK_ENDS].long(), chains.links[:, LINK_ENDS:].long()
    places = torch.arange(listed.shape[1], device=ends.device).expand_as(listed).contiguous()
    parts = torch.searchsorted(ends, places, right=True)  # even for a row taken away, and odd for one added
    signs = (parts % 2 * 2.0 - 1) * (parts < 2 * chains.length)
    changes = torch.zeros(len(ends), chains.length * rows, device=ends.device)
    changes.scatter_add_(1, (parts // 2 * rows + listed) * (signs != 0), signs)
    return changes.view(-1, chains.length, rows).cumsum(1).view(-1, rows)


class Model(nn.Module):
    """Its first layer holds only `rows`. The others stay as they are in the starting weights."""

    def __init__(self, start: Weights, rows: list[FeatureRow], device: torch.device) -> None:
        super().__init__()
        self._start, self._places = start, places_of(start.features, rows)
        first = np.array([start.first[[*row.numbers]].mean(axis=0) for row in rows])
        arrays = start.arrays() | {"first": first / FIRST_SCALE, "first_bias": start.first_bias / FIRST_SCALE}
        self.layers = nn.ParameterDict(
            {name: torch.tensor(array, dtype=torch.float32, device=device) for name, array in arrays.items()}
        )
        self.dense = device.type == "cuda"  # a GPU multiplies whole matrices sooner than it picks rows

    def forward(self, chains: Chains) -> Tensor:
        layers = self.layers
        summaries = chains.values.view(-1, VALUE_FLOATS)[:, : self._start.features.summaries]
        if self.dense:
            features = rows_on(chains, len(layers["first"]))
            gates, values = torch.addmm(layers["first_bias"], features, layers["first"]).chunk(2, 1)
            products = gates.clamp(0, CLAMP) * values.clamp(-CLAMP, CLAMP)
            inputs = torch.cat([products, summaries], 1)
        else:
            inputs = _SparseLayer.apply(layers["first"], layers["first_bias"], chains.links, summaries)  # type: ignore[no-untyped-call]
        second = functional.leaky_relu(torch.addmm(layers["second_bias"], inputs, layers["second"]), LEAK)
        third = functional.leaky_relu(torch.addmm(layers["third_bias"], second, layers["third"]), LEAK)
        return torch.addmm(layers["last_bias"], second + third, layers["last"])

    def weights(self, layers: Mapping[str, Tensor]) -> Weights:
        """For these values of its layers, such as their averages."""
        arrays = {name: layer.detach().cpu().numpy().copy() for name, layer in layers.items()}
        for name in ("first", "first_bias"):
            arrays[name] = (arrays[name] * FIRST_SCALE).round().clip(-32767, 32767).astype(np.int16)
        arrays["first"] = np.where(self._places[:, None] < 0, self._start.first, arrays["first"][self._places])
        arrays["second"] = arrays["second"].clip(-SECOND_RANGE, SECOND_RANGE)
        return self._start.with_arrays(**arrays)
