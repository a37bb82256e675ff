"""A position as a dict ready for JSON: the one versioned form of a view."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

from .errors import PositionError, quoted
from .position import Doubt, Payment, Position, Seat, Tree
from .records import check_format
from .steps import Step

FORMAT = 1
_LONGEST_LIST = 1000
_KEYS = tuple(field.name for field in dataclasses.fields(Position))
_PARTS: dict[str, Any] = {"seats": Seat, "forest": Tree, "doubts": Doubt, "steps": Step}


def write_position(position: Position) -> dict[str, Any]:
    return {"format": FORMAT, **{key: _written(getattr(position, key)) for key in _KEYS}}


def _written(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _written(part) for key, part in value._asdict().items()}
    if isinstance(value, tuple):
        return [_written(part) for part in value]
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else value


def read_position(data: Any) -> Position:
    """Only the shape is checked here; `position_checks` judges the values."""
    check_format(data, "view", FORMAT, _KEYS, PositionError)
    return Position(**{key: _read(key, data[key]) for key in _KEYS})


def _read(key: str, value: Any) -> Any:
    if key == "payment" and value is not None:
        return _read_part(Payment, key, value)
    if key not in _PARTS:
        return value
    if not isinstance(value, (list, tuple)) or len(value) > _LONGEST_LIST:
        raise PositionError(f"the view's {key} must be a list of at most {_LONGEST_LIST}, not {quoted(value)}")
    return tuple(_read_part(_PARTS[key], key, part) for part in value)


def _read_part(shape: Any, name: str, value: Any) -> Any:
    if not isinstance(value, Mapping) or not all(key in value for key in shape._fields):
        raise PositionError(f"each of the view's {name} must be an object with {', '.join(shape._fields)}")
    return shape(*(_read(key, value[key]) for key in shape._fields))
