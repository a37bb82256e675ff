"""Fitting the model, one batch at a time, and all that must be kept to go on with that later."""

from __future__ import annotations

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from forest_shuffle.ai.evaluation.weights import Weights
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.training.array_files import ArrayFileError, read_arrays, write_arrays
from forest_shuffle.training.losses import fit
from forest_shuffle.training.model import Model, rows_on
from forest_shuffle.training.optimiser import Optimiser
from forest_shuffle.training.replay import Chains
from forest_shuffle.training.rows import FeatureRow

FORMAT = 1
_WARM_UP = 30  # steps over which the rate rises, since the optimiser starts with no history
_AVERAGED = 0.015  # of the steps so far. The weights that play are their average, which is free of the steps' jitter
_COUNTING_STEPS, _COUNTED_CHAINS = 10, 128  # how often it looks at the spread of the inputs, and in how many chains
_COUNTED_SHARE = 0.05  # of those in the running means


class DivergedError(ForestShuffleError):
    """The numbers have run away."""


class Batch(NamedTuple):
    samples: Chains
    forks: Chains | None = None


class Learner:
    def __init__(self, start: Weights, rows: list[FeatureRow], device: torch.device) -> None:
        self._model = Model(start, rows, device)
        self._layers: dict[str, Tensor] = dict(self._model.layers.items())
        self._averages = {name: layer.detach().clone() for name, layer in self._layers.items()}
        self._origin = self._layers["first"].detach().clone()
        self._optimiser = Optimiser(self._layers, rows)
        self._squared_errors = torch.zeros((), device=device)
        self.steps = self._steps_read = 0

    def step(self, rate: float, decay: float, *batches: Batch) -> None:
        """`decay` is the share of its way back to where it began that the first layer goes."""
        if self.steps < _COUNTING_STEPS or self.steps % _COUNTING_STEPS == 0:
            inputs = rows_on((batches[0].forks or batches[0].samples).first(_COUNTED_CHAINS), len(self._origin))
            self._optimiser.spread.follow(inputs, max(1 / (self.steps + 1), _COUNTED_SHARE))
        self.steps += 1
        self._model.zero_grad()
        for batch in batches:
            loss, squared_error = fit(self._model, *batch)
            torch.autograd.backward(loss / len(batches))
            self._squared_errors += squared_error / len(batches)
        gradients = {name: layer.grad for name, layer in self._layers.items() if layer.grad is not None}
        self._optimiser.step(gradients, rate * min(self.steps / _WARM_UP, 1), self.steps)
        with torch.no_grad():
            # The bias takes up what the usual rows lose. Or the two would drift apart, and shut units for good.
            change = (self._origin - self._layers["first"]).mul_(decay)
            self._layers["first"].add_(change)
            self._layers["first_bias"].sub_(self._optimiser.spread.usual @ change)
            torch._foreach_lerp_([*self._averages.values()], [*self._layers.values()], 1 / (1 + _AVERAGED * self.steps))

    def error(self) -> float:
        """The root mean square error in points, since it was last asked for."""
        error = math.sqrt(float(self._squared_errors) / max(self.steps - self._steps_read, 1))
        self._squared_errors.zero_()
        self._steps_read = self.steps
        return error

    def weights(self) -> Weights:
        if not all(bool(layer.abs().max() < 30) for layer in self._averages.values()):
            raise DivergedError("training has diverged")
        return self._model.weights(self._averages)

    def save(self, path: Path) -> None:
        arrays = {name: tensor.detach().cpu().numpy() for name, tensor in self._state().items()}
        write_arrays(path, FORMAT, arrays | {"steps": np.int64(self.steps)})

    @torch.no_grad()
    def load(self, path: Path) -> None:
        state = self._state()
        rows = {name: np.dtype(("<f4", tensor.shape[1:])) for name, tensor in state.items()}
        arrays = read_arrays(path, "this run's learner", FORMAT, rows | {"steps": np.dtype("<i8")})
        if any(len(arrays[name]) != len(tensor) for name, tensor in state.items()) or arrays["steps"][0] < 0:
            raise ArrayFileError(f"{path} is not this run's learner. Without it, the run goes on from its checkpoint")
        for name, tensor in state.items():
            tensor.copy_(torch.tensor(arrays[name]))
        self.steps = self._steps_read = int(arrays["steps"][0])

    def _state(self) -> dict[str, Tensor]:
        averages = {f"average.{name}": layer for name, layer in self._averages.items()}
        return self._layers | averages | {"origin": self._origin} | self._optimiser.state()
