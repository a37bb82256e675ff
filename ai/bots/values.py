"""The `key=value` part of a spec: reading it, checking it against a declared setting, and writing it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping

from forest_shuffle.ai.bots.settings import Setting, Value
from forest_shuffle.ai.user_code import split_target
from forest_shuffle.engine.errors import ForestShuffleError, quoted


class SpecError(ForestShuffleError):
    """A spec that names no bot, or that gives one a key or value which it cannot take."""


def split_pairs(text: str) -> dict[str, str]:
    """A comma parts two pairs only where a key follows, so a file's name may hold one."""
    text = text.strip().rstrip(",")
    return unique_pairs(re.split(r",(?=\s*[\w-]+\s*=)", text) if text else [])


def unique_pairs(parts: Iterable[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for part in parts:
        key, _, value = (word.strip() for word in part.partition("="))
        if not key or not value:
            raise SpecError(f"{quoted(part)} must have the form key=value")
        if key in pairs:
            raise SpecError(f"the key {quoted(key)} is given twice")
        pairs[key] = value
    return pairs


def guessed(text: str) -> Value:
    """A value for a key that declares no type: a number, true or false where it reads as one, else the text."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    for kind in (int, float):
        try:
            if math.isfinite(number := kind(text)):
                return number
        except (ValueError, OverflowError):
            continue
    return text


def checked(setting: Setting, value: object) -> Value:
    if setting.type is str:
        return _checked_text(setting, value)
    number = guessed(value) if isinstance(value, str) else value
    low, high = setting.limits or (-1e300, 1e300)
    if isinstance(number, (int, float)) and not isinstance(number, bool) and low <= number <= high:
        if setting.type is float:
            return float(number)
        if number == int(number):
            return int(number)
    kind = "a whole number" if setting.type is int else "a number"
    limits = f" from {written(low)} to {written(high)}" if setting.limits else ""
    raise SpecError(f"{setting.name} must be {kind}{limits}, not {quoted(value)}")


def _checked_text(setting: Setting, value: object) -> str:
    if not isinstance(value, str) or not value or "\0" in value:
        raise SpecError(f"{setting.name} must be text, not {quoted(value)}")
    if setting.choices and value.lower() not in setting.choices:
        raise SpecError(f"{setting.name} must be one of {', '.join(setting.choices)}, not {quoted(value)}")
    if setting.name != "evaluator":
        return value.lower() if setting.choices else value
    if value.startswith("py:"):
        split_target(value[3:])
        return value
    if value.lower() not in ("net", "rollout"):
        raise SpecError(f"unknown evaluator {quoted(value)}; the evaluators are net, rollout and py:FILE:CLASS")
    return value.lower()


def written(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def written_pairs(values: Mapping[str, Value]) -> list[str]:
    return [f"{key}={written(value)}" for key, value in values.items()]
