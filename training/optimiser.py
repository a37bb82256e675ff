"""The steps of fitting: SOAP, which is Adam in the eigenbasis of the gradients. docs/methods.md has the formulas."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate

import torch
from torch import Tensor
from torch.nn import functional

from forest_shuffle.training.rows import FeatureRow

_MEAN_DECAY, _SQUARE_DECAY = 0.9, 0.99  # Adam's betas
_GRAM_SHARE = 0.05
_TURNING = 4  # steps between new bases
# Times the learning rate. If the last layer jitters, the units below it learn to keep quiet.
_PACES = {"first": 2, "second": 8, "third": 8, "last": 1 / 40}
# Or these layers grow for as long as a run lasts, until a step no longer counts and half of their units are shut.
_WEIGHT_DECAYS = {"second": 0.16, "third": 0.16}
_BIAS_PACE = 3
_DAMPED, _DAMPING_POWER = 128, 0.25  # directions among the first layer's inputs, and by what power of their variance


class _Adam:
    def __init__(self, shape: Sequence[int], device: torch.device) -> None:
        self.mean, self.square = torch.zeros(shape, device=device), torch.zeros(shape, device=device)

    def direction(self, gradient: Tensor, step: int) -> Tensor:
        self.mean.lerp_(gradient, 1 - _MEAN_DECAY)
        self.square.mul_(_SQUARE_DECAY).addcmul_(gradient, gradient, value=1 - _SQUARE_DECAY)
        unbiased = (1 - _SQUARE_DECAY**step) ** 0.5 / (1 - _MEAN_DECAY**step)
        return self.square.add(1e-22).rsqrt_().mul_(self.mean).mul_(unbiased)


class _Basis:
    """Follows the eigenvectors of the mean of GᵀG, by a step of power iteration at a time."""

    def __init__(self, size: int, device: torch.device) -> None:
        self.gram, self.vectors = torch.zeros(size, size, device=device), torch.eye(size, device=device)

    def turn(self, gradient: Tensor, afresh: bool) -> Tensor:
        """Returns what takes the old coordinates to the new."""
        self.gram.lerp_(gradient.T @ gradient, _GRAM_SHARE)
        old, gram = self.vectors, self.gram.nan_to_num(0, 0, 0)
        gram = gram / (gram.trace() + 1e-30) + 1e-7 * torch.eye(len(gram), device=gram.device)
        vectors = torch.linalg.eigh(gram)[1].flip(1) if afresh else torch.linalg.qr(gram @ old)[0]
        self.vectors = vectors.contiguous()  # as a loaded one is, or a resumed run would round otherwise
        return old.T @ self.vectors


class InputSpread:
    """How often each row of the first layer is on, and the leading eigenvectors of their covariance."""

    def __init__(self, rows: int, device: torch.device) -> None:
        self.usual, self.shrinking = torch.zeros(rows, device=device), torch.zeros(_DAMPED, device=device)
        self.vectors = torch.linalg.qr(torch.randn(rows, _DAMPED, device=device))[0].contiguous()
        self.images = torch.zeros_like(self.vectors)

    def follow(self, inputs: Tensor, share: float) -> None:
        """A step of power iteration, in which these positions have this share."""
        self.usual.lerp_(inputs.mean(0), share)
        centred = inputs - self.usual
        self.images.lerp_(centred.T @ (centred @ self.vectors) / len(inputs), share)
        vectors, triangle = torch.linalg.qr(self.images + 1e-4 * self.vectors)
        variances = triangle.diagonal().abs()
        self.vectors = vectors.mul_(triangle.diagonal().sign()).contiguous()
        self.shrinking = 1 - (variances.min() / variances) ** _DAMPING_POWER

    def damp(self, matrix: Tensor) -> Tensor:
        """Hundreds of inputs rise and fall together. Undamped, their sum would jitter at the rate that others need."""
        return matrix.addmm_(self.vectors, self.shrinking[:, None] * (self.vectors.T @ matrix), alpha=-1)


class _Sums:
    """A sparse matrix, by the places and weights in each of its rows."""

    def __init__(self, rows: Sequence[Mapping[int, float]], device: torch.device) -> None:
        self._places = torch.tensor([place for row in rows for place in row], device=device)
        self._weights = torch.tensor([float(weight) for row in rows for weight in row.values()], device=device)
        self._starts = torch.tensor([0, *accumulate(map(len, rows[:-1]))], device=device)

    def __matmul__(self, matrix: Tensor) -> Tensor:
        return functional.embedding_bag(
            self._places, matrix, self._starts, mode="sum", per_sample_weights=self._weights
        )


def _sharing(rows: Sequence[FeatureRow], device: torch.device) -> tuple[_Sums, _Sums, int]:
    """From rows to parts, which are the rows' own and then the traits'; the way back; and the number of parts."""
    holders: dict[Hashable, dict[int, float]] = defaultdict(dict)
    for place, row in enumerate(rows):
        for trait in row.traits:
            holders[trait][place] = 1
    parts = [*({place: 1.0} for place in range(len(rows))), *holders.values()]
    numbers = {trait: len(rows) + number for number, trait in enumerate(holders)}
    back = [{place: row.pace[0]} | {numbers[it]: row.pace[1] for it in row.traits} for place, row in enumerate(rows)]
    return _Sums(parts, device), _Sums(back, device), len(parts)


class Optimiser:
    def __init__(self, layers: Mapping[str, Tensor], rows: Sequence[FeatureRow]) -> None:
        self._layers, device = layers, layers["first"].device
        self._to_parts, self._to_rows, parts = _sharing(rows, device)
        shapes = {name: layer.shape for name, layer in layers.items()} | {"first": (parts, layers["first"].shape[1])}
        self._adams = {name: _Adam(shape, device) for name, shape in shapes.items()}
        self._outputs = {name: _Basis(shapes[name][1], device) for name in _PACES}
        self._inputs = {name: _Basis(shapes[name][0], device) for name in _PACES if name != "first"}
        self.spread = InputSpread(len(rows), device)

    def state(self) -> dict[str, Tensor]:
        groups: dict[str, Mapping[str, object]] = {"adam": self._adams, "in": self._inputs, "out": self._outputs}
        groups["spread"] = {"first": self.spread}
        return {
            f"{group}.{layer}.{name}": tensor
            for group, parts in groups.items()
            for layer, part in parts.items()
            for name, tensor in vars(part).items()
        }

    @torch.no_grad()
    def step(self, gradients: Mapping[str, Tensor], rate: float, step: int) -> None:
        """Steps are counted from 1."""
        for name, pace in _PACES.items():
            gradient, bias_gradient = gradients[name], gradients[f"{name}_bias"]
            bias_direction = _BIAS_PACE * self._adams[f"{name}_bias"].direction(bias_gradient, step)
            if name == "first":
                # As if each input were centred on its mean. Or the hundreds of rows that are nearly always on
                # would all move the way of the bias.
                direction = self._first_direction(gradient.addr_(self.spread.usual, bias_gradient, alpha=-1), step)
                bias_direction -= pace * (self.spread.usual @ direction)
            else:
                direction = self._upper_direction(name, gradient, step)
            layer, bias = self._layers[name], self._layers[f"{name}_bias"]
            if name in _WEIGHT_DECAYS:
                kept = 1 - rate * pace * _WEIGHT_DECAYS[name]
                layer.mul_(kept)
                bias.mul_(kept)
            layer.sub_(direction, alpha=rate * pace)
            bias.sub_(bias_direction, alpha=rate)

    def _first_direction(self, gradient: Tensor, step: int) -> Tensor:
        """Only its outputs get a whole basis: it has thousands of inputs."""
        adam, outputs, damp = self._adams["first"], self._outputs["first"], self.spread.damp
        if step % _TURNING == 1:
            adam.mean = adam.mean @ outputs.turn(gradient, step == 1)
        direction = adam.direction(self._to_parts @ damp(gradient @ outputs.vectors), step)
        return damp(self._to_rows @ direction) @ outputs.vectors.T

    def _upper_direction(self, name: str, gradient: Tensor, step: int) -> Tensor:
        adam, inputs, outputs = self._adams[name], self._inputs[name], self._outputs[name]
        if step % _TURNING == 1:
            adam.mean = inputs.turn(gradient.T, step == 1).T @ adam.mean @ outputs.turn(gradient, step == 1)
        return inputs.vectors @ adam.direction(inputs.vectors.T @ gradient @ outputs.vectors, step) @ outputs.vectors.T
