"""Views as arrays and moves as actions, for the environments and for a trained agent alike."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from math import prod
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.ai.evaluation import observation_layout as layout
from forest_shuffle.engine.core import Move, View
from forest_shuffle.engine.errors import ForestShuffleError, MalformedMoveError, quoted
from forest_shuffle.engine.refusals import IllegalMoveError
from forest_shuffle.environments.core import decode, encode

Observation = dict[str, NDArray[Any]]
_NUMBER, _FLAG = np.dtype(np.int16), np.dtype(np.int8)


def checked_action(action: SupportsIndex) -> int:
    try:
        number = operator.index(action)
    except TypeError:
        raise MalformedMoveError(f"an action must be a whole number, not {quoted(action)}") from None
    if not 0 <= number < layout.ACTIONS:
        raise IllegalMoveError(f"an action must be from 0 to {layout.ACTIONS - 1}, not {quoted(number)}")
    return number


def observe(view: View, placing: int | None = None) -> Observation:
    """The view's `observation` and `action_mask`. `placing` is a placement's first action, once it is taken."""
    numbers, mask = encode(view, 0 if placing is None else checked_action(placing))
    return {"observation": np.frombuffer(numbers, _NUMBER), "action_mask": np.frombuffer(mask, _FLAG)}


def fields(observation: Observation | NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The parts of an observation, or of a batch of them, by name and in their shapes."""
    numbers = np.asarray(observation["observation"] if isinstance(observation, dict) else observation)
    if numbers.shape[-1:] != (layout.SIZE,):
        raise ForestShuffleError(f"an observation has {layout.SIZE} numbers; this array has shape {numbers.shape}")
    parts, start = {}, 0
    for name, field in layout.FIELDS.items():
        end = start + prod(field.shape)
        parts[name], start = numbers[..., start:end].reshape((*numbers.shape[:-1], *field.shape)), end
    return parts


def actions_of(move: Move | str) -> tuple[int, ...]:
    """The actions that make a move: two for a placement, else one."""
    move = move if isinstance(move, Move) else Move(move)
    if move.card is None:
        return (layout.PLAIN_ACTIONS.index(move.kind),)
    if move.kind not in ("plant", "place"):
        return (layout.CARD_ACTIONS + move.card - 1,)
    face = layout.FACE_ACTIONS + layout.CARDS * (move.side in ("bottom", "right")) + move.card - 1
    return (face,) if move.tree is None else (face, layout.TREE_ACTIONS + move.tree - 1)


class PolicyBot(ABC):
    """Makes a bot of a policy trained in the environments: subclass it and write `act`."""

    @abstractmethod
    def act(self, observation: Observation) -> SupportsIndex:
        """An action that the observation's mask allows."""

    def choose(self, view: View) -> Move:
        placing = None
        while True:
            action = checked_action(self.act(observe(view, placing)))
            if move := decode(view, placing or 0, action):
                return move
            placing = action
