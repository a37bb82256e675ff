"""The built-in bots by name, with their settings."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol

from forest_shuffle.ai.tunables import Setting, Value

if TYPE_CHECKING:
    from forest_shuffle.engine.core import Move, View


class Bot(Protocol):
    """It may also have `observe(events)` and `close()`."""

    def choose(self, view: View) -> Move | str: ...


class BotKind(NamedTuple):
    summary: str
    maker: str  # "module:class" below `ai`, imported only when the bot is made
    settings: tuple[Setting, ...] = ()
    preset: Mapping[str, Value] = {}  # a level's own defaults

    def make(self, settings: Mapping[str, Value], seed: int) -> Bot:
        """`settings` are checked, have their defaults filled in, and hold at most one of `iterations` and `ms`."""
        module, name = self.maker.split(":")
        maker: Callable[[Mapping[str, Value], int], Bot] = getattr(import_module(f"forest_shuffle.ai.{module}"), name)
        return maker(settings, seed)


_ROLLOUT, _LEARNED = ("rollout",), ("net", "py")
_WEIGHTS = Setting("weights", str, None, "A weights file, in place of the shipped network.", evaluators=("net",))
_SEARCH = (
    Setting("iterations", int, 1000, "Sampled continuations in each search.", (1, 10**9)),
    Setting("ms", float, None, "Thinking time for a whole turn, instead of iterations.", (0.01, 10**8)),
    Setting("threads", int, 1, "Threads that search at once.", (1, 1024)),
    Setting("memory", int, 64, "Megabytes for the search tree.", (1, 65536)),
    Setting("evaluator", str, "rollout", "What judges a position: net, rollout or py:FILE:CLASS."),
    _WEIGHTS,
    Setting("exploration", float, 40, "Points granted to seldom tried moves.", (0, 1e4), (3, 200), True, _ROLLOUT),
    Setting("win_points", float, 0, "Points of lead that a win is worth.", (0, 1e4), (0, 200)),
    Setting("first_share", float, 0.7, "With ms: the share of the time spent when a decision may follow.", (0.05, 1)),
)

BOTS = {
    "random": BotKind("Any legal move.", "bots.simple:RandomBot"),
    "greedy": BotKind("The most points right now. A yardstick that never changes.", "bots.simple:GreedyBot"),
    "ismcts": BotKind("The search over sampled worlds.", "bots.searcher:Searcher", _SEARCH),
}
LEVELS = ("easy", "medium", "hard", "best")
RETIRED_SETTINGS: frozenset[str] = frozenset()  # still accepted, with a warning
