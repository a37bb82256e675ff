"""Makes a user's own Python bot from `py:FILE:CLASS,key=value`."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING

from forest_shuffle.ai.bots.values import SpecError
from forest_shuffle.ai.user_code import UserCodeError, describe, load_class
from forest_shuffle.engine.errors import quoted

if TYPE_CHECKING:
    from forest_shuffle.ai.bots.catalogue import Bot
    from forest_shuffle.ai.bots.specs import Spec


def make_python_bot(spec: Spec, seed: int) -> Bot:
    """The keys are the class's keyword arguments. It gets `seed` too if it has a parameter of that name."""
    maker = load_class(spec.target)
    if not callable(getattr(maker, "choose", None)):
        raise SpecError(f"{spec.target} is no bot: it needs a method choose(self, view)")
    parameters = inspect.signature(maker).parameters.values()
    names = [it.name for it in parameters if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY)]
    if not any(it.kind is it.VAR_KEYWORD for it in parameters):
        for key in spec.settings.keys() - names:
            known = ", ".join(name for name in names if name != "seed")
            raise SpecError(
                f"{spec.target} has no key {quoted(key)}; {'its keys are ' + known if known else 'it has no keys'}"
            )
    try:
        bot: Bot = maker(**{**({"seed": seed} if "seed" in names else {}), **spec.settings})
    except (Exception, SystemExit) as error:
        raise UserCodeError(f"cannot make {spec.target}: {describe(error)}") from error
    return bot
