"""The parameters to tune: `--param` read, checked against the bot, and mapped to the unit interval."""

from __future__ import annotations

import contextlib
import math
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from forest_shuffle.ai.bots.catalogue import BOTS
from forest_shuffle.ai.bots.external.python_bots import bot_parameters
from forest_shuffle.ai.bots.settings import Setting, Value
from forest_shuffle.ai.bots.specs import BUDGETS, Spec, SpecError
from forest_shuffle.ai.bots.values import checked, guessed, written
from forest_shuffle.engine.errors import quoted

MAX_PARAMETERS = 32
MAX_CHOICES = 100
_LARGEST = 1e15
_FORMS = "NAME=LOW:HIGH, NAME=LOW:HIGH:log or NAME=a/b/c"
Values = dict[str, Value]


@dataclass(frozen=True)
class Parameter:
    """Either choices or a range."""

    name: str
    low: float = 0.0
    high: float = 1.0
    whole: bool = False
    log: bool = False
    choices: tuple[Value, ...] = ()
    modes: tuple[int, ...] = ()  # values in the range that are no amounts

    def __str__(self) -> str:
        if self.choices:
            return f"{self.name}={'/'.join(map(written, self.choices))}"
        return f"{self.name}={written(self.low)}:{written(self.high)}{':log' * self.log}"

    def holds(self, value: object) -> bool:
        if self.choices:
            return value in self.choices
        return isinstance(value, (int, float)) and self.low <= value <= self.high

    def position(self, value: Value) -> float:
        """From 0 to 1. Each choice has the middle of an equal share."""
        if self.choices:
            return (self.choices.index(value) + 0.5) / len(self.choices)
        scale = math.log if self.log else float
        return (scale(float(value)) - scale(self.low)) / (scale(self.high) - scale(self.low))

    def value_at(self, position: float) -> Value:
        if self.choices:
            return self.choices[min(int(position * len(self.choices)), len(self.choices) - 1)]
        low, high = self.low, self.high
        return self.rounded(low * (high / low) ** position if self.log else low + (high - low) * position)

    def rounded(self, value: Value) -> Value:
        """To about a thousandth of the range, which is finer than any run can tell."""
        if self.choices or isinstance(value, str):
            return value
        if self.whole:
            return int(min(max(round(value), self.low), self.high))
        width = min(value, self.high - self.low) if self.log else self.high - self.low
        return float(min(max(round(value, 3 - math.floor(math.log10(width))), self.low), self.high))


def saved_parameters(settings: Mapping[str, Any]) -> tuple[Parameter, ...]:
    """From a run's settings as its folder keeps them."""
    lists = ("choices", "modes")
    return tuple(Parameter(**it | {key: tuple(it.get(key, ())) for key in lists}) for it in settings["parameters"])


def needs_wins(spec: Spec, parameters: Sequence[Parameter]) -> bool:
    """Whether one of them gives up lead for wins."""
    return any(it.for_wins and it.name == parameter.name for it in spec.declared for parameter in parameters)


def parameters_for(spec: Spec, texts: Sequence[str], by_wins: bool = False) -> tuple[Parameter, ...]:
    """With no texts: every tunable that applies and that the aim can judge, over its declared range."""
    searches = spec.settings.get("iterations") != 0
    tunables = [it for it in spec.declared if it.tune and it.name not in BUDGETS]
    applying = [it for it in tunables if (searches or not it.needs_search) and (by_wins or not it.for_wins)]
    texts = texts or [it.name for it in applying]
    if not texts:
        raise SpecError(f"{quoted(str(spec))} declares nothing to tune; name a key with --param {_FORMS}")
    if len(texts) > MAX_PARAMETERS:
        raise SpecError(f"at most {MAX_PARAMETERS} parameters can be tuned at once, not {len(texts)}")
    parameters = tuple(_parameter(spec, text) for text in texts)
    names = [it.name for it in parameters]
    if twice := [name for name in names if names.count(name) > 1]:
        raise SpecError(f"the parameter {twice[0]} is given twice")
    spec.changed({it.name: it.value_at(0) for it in parameters})  # refuses iterations with ms
    if not spec.is_outside and not {"evaluator", "algorithm"} & {*names}:
        for it in parameters:
            if not spec.changed({it.name: it.value_at(0)}).takes(it.name):
                raise SpecError(f"{it.name} has no effect with {spec.kind_of_search}, so it cannot be varied")
    return parameters


def start_value(spec: Spec, name: str) -> Value | None:
    value = spec.settings.get(name)
    if value is None and spec.name == "py":
        value = _default_in_class(spec, name)
    return guessed(value) if spec.name == "exec" and isinstance(value, str) else value


def _parameter(spec: Spec, text: str) -> Parameter:
    name, _, values = (part.strip() for part in text.partition("="))
    setting = _setting(spec, name)
    if not values:
        if not setting.tune:
            raise SpecError(f"--param {name} needs a range or choices: {_FORMS}")
        low, high = map(float, setting.tune)
        return _with_modes(Parameter(setting.name, low, high, setting.type is int, setting.log), setting)
    if ":" in values and not ("/" in values or "," in values):
        return _range(setting, values, spec.is_outside)
    words = [word.strip() for word in values.split("," if "," in values else "/")]
    choices = tuple(guessed(word) if spec.is_outside else checked(setting, word) for word in words)
    if "" in words or not 2 <= len(set(choices)) == len(choices) <= MAX_CHOICES:
        raise SpecError(f"--param {quoted(text)} needs a range, or 2 to {MAX_CHOICES} different choices: {_FORMS}")
    return _with_modes(Parameter(setting.name, choices=choices), setting)


def _with_modes(parameter: Parameter, setting: Setting) -> Parameter:
    return replace(parameter, modes=tuple(filter(parameter.holds, setting.modes)))


def _setting(spec: Spec, name: str) -> Setting:
    """For an outside bot, one made up from what its spec or class shows. The type `str` then means "unknown"."""
    if not spec.is_outside:
        for setting in BOTS[spec.name].settings:
            if setting.name == name.lower().replace("-", "_"):
                return setting
        known = ", ".join(it.name for it in spec.declared) or "nothing"
        raise SpecError(f"unknown parameter {quoted(name)}; {spec.name} takes {known}")
    if spec.name == "exec" and name not in spec.settings:
        raise SpecError(
            f"unknown parameter {quoted(name)}; the bot's keys are {', '.join(spec.settings) or 'none'}. "
            "Give each its starting value before the command, as in 'exec:depth=3 ./my_bot --depth {depth}'"
        )
    return Setting(name, float if isinstance(start_value(spec, name), float) else str, None, "")


def _default_in_class(spec: Spec, name: str) -> Value | None:
    with contextlib.redirect_stdout(sys.stderr):
        parameter = bot_parameters(spec.target, [name]).get(name)
    if parameter is None or not isinstance(parameter.default, (int, float, str)):
        return None
    return float(parameter.default) if parameter.annotation in (float, "float") else parameter.default


def _range(setting: Setting, text: str, is_outside: bool) -> Parameter:
    name, words = setting.name, [word.strip() for word in text.split(":")]
    ends = [guessed(word) for word in words[:2]]
    numbers = [float(end) for end in ends if not isinstance(end, (str, bool)) and abs(end) <= _LARGEST]
    if len(numbers) < 2 or [word.lower() for word in words[2:]] not in ([], ["log"]):
        raise SpecError(f"{name}={quoted(text)} is no range; the forms are {_FORMS}")
    parameter = Parameter(name, numbers[0], numbers[1], setting.type is int, log=len(words) == 3)
    if parameter.high - parameter.low < 1 / _LARGEST:
        raise SpecError(f"the range {parameter} is reversed or empty: LOW must be below HIGH")
    if parameter.log and parameter.low < 1 / _LARGEST:
        raise SpecError(f"the range {parameter} is logarithmic, so it must start above 0")
    if not is_outside:
        for end in ends:
            checked(setting, end)
        return _with_modes(parameter, setting)
    # Whole ends mean whole values, unless the key is known to be real. 0:1 is far more often a share than a switch.
    whole = setting.type is not float and all(isinstance(end, int) for end in ends) and numbers != [0, 1]
    return replace(parameter, whole=whole)
