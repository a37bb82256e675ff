"""Makes the bot that a spec names."""

from __future__ import annotations

import operator
import os
from typing import SupportsIndex

from forest_shuffle.ai.bots.beam_bot import BeamBot
from forest_shuffle.ai.bots.catalogue import Bot
from forest_shuffle.ai.bots.search_bots import SearchBot
from forest_shuffle.ai.bots.specs import Spec, SpecError, parse_spec
from forest_shuffle.ai.search.core import GreedyPolicy, UniformPolicy
from forest_shuffle.engine.errors import quoted


def make_bot(spec: str | os.PathLike[str] | Spec, seed: int | None = None) -> Bot:
    """A bot for one seat of one game, from a spec such as "ismcts:iterations=1000"."""
    if not isinstance(spec, Spec):
        spec = parse_spec(spec)
    if seed is not None and not hasattr(seed, "__index__"):
        raise SpecError(f"a bot's seed must be a whole number, not {quoted(seed)}")
    if not spec.is_outside:
        return _built_in(spec, _seed(seed))
    if spec.name == "py":
        from forest_shuffle.ai.bots.external.python_bots import make_python_bot

        return make_python_bot(spec, _seed(seed))
    from forest_shuffle.ai.bots.external.program_bot import ProgramBot

    return ProgramBot(spec, _seed(seed))


def _built_in(spec: Spec, seed: int) -> Bot:
    if spec.evaluator is None:
        return (GreedyPolicy if spec.name == "greedy" else UniformPolicy)(seed)
    searches = spec.settings.get("iterations") != 0 or spec.evaluator == "rollout"
    return (SearchBot if searches else BeamBot)(spec.settings, seed)


def _seed(seed: SupportsIndex | None) -> int:
    return int.from_bytes(os.urandom(8)) if seed is None else operator.index(seed) % 2**64
