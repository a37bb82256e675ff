"""Makes a user's own Python bot from `py:FILE:CLASS,key=value`."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from typing import TYPE_CHECKING

from forest_shuffle.ai.bots.values import SpecError
from forest_shuffle.ai.user_code import UserCodeError, checked_parameters, describe, load_class

if TYPE_CHECKING:
    from forest_shuffle.ai.bots.catalogue import Bot
    from forest_shuffle.ai.bots.specs import Spec


class ConstructorError(UserCodeError):
    """The class was found and takes the keys, but raised an exception."""


def make_python_bot(spec: Spec, seed: int) -> Bot:
    """The keys are the class's keyword arguments. It gets `seed` too if it has a parameter of that name."""
    parameters = bot_parameters(spec.target, spec.settings)
    try:
        bot: Bot = load_class(spec.target)(**{**({"seed": seed} if "seed" in parameters else {}), **spec.settings})
    except (Exception, SystemExit) as error:
        raise ConstructorError(f"cannot make {spec.target}: {describe(error)}") from error
    return bot


def bot_parameters(target: str, keys: Iterable[str]) -> dict[str, inspect.Parameter]:
    """The named parameters of the class FILE:CLASS, which must be a bot, and take these keys."""
    if not callable(getattr(load_class(target), "choose", None)):
        raise SpecError(f"{target} is no bot: it needs a method choose(self, view)")
    try:
        return checked_parameters(target, keys)
    except UserCodeError as error:
        raise SpecError(str(error)) from None
