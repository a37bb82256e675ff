"""Specs: the text that names a bot and its settings."""

from __future__ import annotations

import os
import re
import shlex
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

from forest_shuffle.ai.bots.catalogue import BOTS, RETIRED_SETTINGS, suited_defaults
from forest_shuffle.ai.bots.settings import Setting, Value
from forest_shuffle.ai.bots.spec_files import read_spec_file
from forest_shuffle.ai.bots.values import SpecError, checked, guessed, split_pairs, unique_pairs, written_pairs
from forest_shuffle.ai.search.needs import needs_network
from forest_shuffle.ai.user_code import EVALUATORS_KEY
from forest_shuffle.engine.errors import quoted

__all__ = ["Spec", "SpecError", "parse_spec"]

SPEC_LIMIT = 10_000  # characters
BUDGETS = frozenset({"iterations", "ms"})
_MS = Setting("ms", float, None, "", (0.01, 10**8))


@dataclass(frozen=True)
class Spec:
    """A checked spec, as plain data. `str(spec)` is its short text, which `parse_spec` reads back."""

    name: str  # a name of the catalogue, "py" or "exec"
    given: Mapping[str, Value]  # the keys that the user gave
    settings: Mapping[str, Value]  # those, with the defaults and the level's preset filled in
    target: str = ""  # FILE:CLASS for "py", COMMAND for "exec"
    file: str = field(default="", compare=False)  # the spec file that it was read from

    def __str__(self) -> str:
        return self._text(self.given)

    @property
    def full_text(self) -> str:
        """With every default that applies written out."""
        return self._text(self.effective)

    @property
    def effective(self) -> dict[str, Value]:
        """The settings that have an effect with this evaluator and algorithm."""
        if self.is_outside:
            return dict(self.settings)
        own = {it.name: self.settings[it.name] for it in self.declared if it.name in self.settings}
        return own | {key: value for key, value in self.given.items() if EVALUATORS_KEY + key in self.settings}

    @property
    def declared(self) -> tuple[Setting, ...]:
        """The declarations that apply with this evaluator and algorithm."""
        settings = () if self.is_outside else BOTS[self.name].settings
        evaluators = {self.evaluator, *["net"] * self.uses_network}
        return tuple(it for it in settings if it.applies_with(evaluators, self.algorithm))

    @property
    def algorithm(self) -> str | None:
        return None if self.evaluator is None else str(self.settings["algorithm"])

    @property
    def kind_of_search(self) -> str:
        """For a message about a key that it does not use."""
        return f"evaluator={self.evaluator} and algorithm={self.algorithm}"

    @property
    def evaluator(self) -> str | None:
        """One of "net", "rollout" and "py"; None for a bot that has none."""
        if self.is_outside or not BOTS[self.name].settings:
            return None
        return str(self.settings.get("evaluator", "net")).partition(":")[0]

    @property
    def uses_network(self) -> bool:
        return self.evaluator is not None and needs_network(self.settings)

    @property
    def is_outside(self) -> bool:
        return self.name in ("py", "exec")

    @property
    def runs_code(self) -> bool:
        return self.is_outside or self.evaluator == "py"

    def takes(self, key: str) -> bool:
        """Whether one of our bots has this key."""
        return any(it.name == key for it in self.declared)

    def changed(self, changes: Mapping[str, Value]) -> Spec:
        """With these keys given too. A new `ms` displaces `iterations`, and the reverse."""
        displaced = BUDGETS if BUDGETS & changes.keys() and not self.is_outside else frozenset()
        kept = {key: value for key, value in self.given.items() if key not in displaced}
        return _build(self.name, {**kept, **changes}, self.target)

    def _text(self, values: Mapping[str, Value]) -> str:
        pairs = written_pairs(values)
        if self.name == "exec":
            return "exec:" + " ".join([*map(shlex.quote, pairs), self.target])
        if self.name == "py":
            return ",".join([f"py:{self.target}", *pairs])
        return f"{self.name}:{','.join(pairs)}" if pairs else self.name


def parse_spec(text: str | os.PathLike[str], trusted: bool = True) -> Spec:
    """A spec that runs code is refused unless `trusted`: that is for text which the user typed, not for a file's."""
    text = os.fspath(text) if isinstance(text, os.PathLike) else text
    if not isinstance(text, str) or len(text) > SPEC_LIMIT or "\0" in text:
        raise SpecError(f"a spec is text of at most {SPEC_LIMIT:,} characters, such as 'greedy', not {quoted(text)}")
    text = text.strip()
    name, _, rest = text.partition(":")
    name = name.strip().lower()
    file = re.fullmatch(r"(.*?\.toml|-)(?::(.*))?", text, re.IGNORECASE | re.DOTALL)
    if file and name not in (*BOTS, "py", "exec") and (trusted or file[1] != "-"):
        spec = _from_file(file[1], split_pairs(file[2] or ""))
    else:
        spec = _from_text(name, rest)
    if not trusted:
        _refuse_code(spec, "a file")
    _warn_of_idle_keys(spec)
    return spec


def _from_text(name: str, rest: str) -> Spec:
    if name == "exec":
        return _program(rest.strip())
    if name == "py":
        found = re.fullmatch(r"(.+?:[^\W\d]\w*)\s*(?:,(.*))?", rest.strip(), re.DOTALL)
        if not found:
            raise SpecError(f"{quoted('py:' + rest)} must name a file and a class in it, as in py:my_bot.py:MyBot")
        return _build(name, {key: guessed(value) for key, value in split_pairs(found[2] or "").items()}, found[1])
    if name not in BOTS:
        known = ", ".join([*BOTS, "py:FILE:CLASS", "exec:COMMAND"])
        raise SpecError(f"unknown bot {quoted(name)}; the bots are {known}, or the path of a .toml file")
    return _build(name, split_pairs(rest))


def _program(command: str) -> Spec:
    """As in a shell, KEY=VALUE words may come before the program. They are the bot's keys."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise SpecError(f"cannot split the command {quoted(command)}: {str(error).lower()}") from None
    keys = unique_pairs(takewhile(re.compile(r"[A-Za-z_]\w*=").match, words))
    if len(keys) == len(words):
        raise SpecError("exec: must be followed by a command, as in 'exec:python my_bot.py'")
    return _build("exec", keys, shlex.join(words[len(keys) :]) if keys else command)


def _from_file(path: str, changes: Mapping[str, Value]) -> Spec:
    bot, settings = read_spec_file(path)
    name, _, rest = bot.partition(":")
    try:
        spec = _from_text(name.strip().lower(), rest).changed(settings)
    except SpecError as error:
        raise SpecError(f"{path}: {error}") from None
    if spec.is_outside or "evaluator" not in changes:
        _refuse_code(spec, path)
    return replace(spec.changed(changes), file=path)


def _refuse_code(spec: Spec, source: str) -> None:
    if spec.runs_code:
        raise SpecError(
            f"{source} names a bot that runs code, which counts only when you give it yourself. "
            f"If you trust it, give this spec: {shlex.quote(str(spec))}"
        )


def _build(name: str, keys: Mapping[str, Value], target: str = "") -> Spec:
    if name in ("py", "exec"):
        if name == "exec" and "ms" in keys:
            keys = {**keys, "ms": checked(_MS, keys["ms"])}
        return Spec(name, dict(keys), dict(keys), target)
    kind = BOTS[name]
    given = _checked_keys(name, keys)
    if given.keys() >= BUDGETS:
        raise SpecError("give iterations or ms, not both")
    settings = {it.name: it.default for it in kind.settings if it.default is not None}
    for layer in (kind.preset, given):
        if BUDGETS & layer.keys():
            settings = {key: value for key, value in settings.items() if key not in BUDGETS}
        settings.update(layer)
    if "weights" in given and "evaluator" in settings and "evaluator" not in given:
        settings["evaluator"] = "net"
    if _has_own_evaluator(given):
        declared = {it.name for it in kind.settings} - {"weights"}
        settings |= {EVALUATORS_KEY + key: value for key, value in given.items() if key not in declared}
    if kind.settings:
        fixed = given.keys() | kind.preset.keys()
        settings |= {key: value for key, value in suited_defaults(settings).items() if key not in fixed}
    return Spec(name, given, settings)


def _has_own_evaluator(keys: Mapping[str, Value]) -> bool:
    return any(key.lower() == "evaluator" and str(value).startswith("py:") for key, value in keys.items())


def _checked_keys(name: str, keys: Mapping[str, Value]) -> dict[str, Value]:
    declared = {it.name: it for it in BOTS[name].settings}
    given: dict[str, Value] = {}
    for typed, value in keys.items():
        key = typed.lower().replace("-", "_")
        if key in given:
            raise SpecError(f"the key {key} is given twice")
        if key in declared:
            given[key] = checked(declared[key], value)
        elif key in RETIRED_SETTINGS:
            warnings.warn(f"the key {key} is retired, and has no effect", stacklevel=2)
        elif "evaluator" in declared and _has_own_evaluator(keys) and typed.isidentifier():
            given[typed] = guessed(value) if isinstance(value, str) else value
        else:
            known = f"its keys are {', '.join(declared)}" if declared else "it has no keys"
            raise SpecError(f"{name} has no key {quoted(typed)}; {known}")
    return given


def _warn_of_idle_keys(spec: Spec) -> None:
    for key in sorted(spec.given.keys() - spec.effective.keys()):
        warnings.warn(f"{key} has no effect with {spec.kind_of_search}", stacklevel=3)
