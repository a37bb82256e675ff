"""The built-in bots by name, with their settings."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from forest_shuffle.ai.bots.ladder import settings_at
from forest_shuffle.ai.bots.settings import Setting, Value

if TYPE_CHECKING:
    from forest_shuffle.engine.core import Move, View


class Bot(Protocol):
    """It may also have `observe(events)` and `close()`."""

    def choose(self, view: View) -> Move | str: ...


class BotKind(NamedTuple):
    summary: str
    settings: tuple[Setting, ...] = ()
    preset: Mapping[str, Value] = {}  # a level's own defaults


_LEARNED, _NET = ("net", "py"), ("net",)
_HALVING, _TREES = ("halving",), ("tree", "pimc")
_of_halving = partial(Setting, algorithms=_HALVING, needs_search=True)
_of_trees = partial(Setting, algorithms=_TREES, needs_search=True)
_of_a_prior = partial(Setting, evaluators=_LEARNED, needs_search=True)
_of_lines = partial(_of_a_prior, algorithms=_HALVING)
_ITERATIONS_A_MILLISECOND = 12  # about, on one thread
_SEARCH = (
    Setting("iterations", int, 1000, "Sampled continuations in each search; 0 for no search.", (0, 10**9)),
    Setting("ms", float, None, "Thinking time for a whole turn, instead of iterations.", (0.01, 10**8)),
    Setting("threads", int, 1, "Threads that search at once.", (1, 1024)),
    Setting("memory", int, 64, "Megabytes for the search tree, and 2 for each thread past the eighth.", (1, 65536)),
    Setting("evaluator", str, "net", "What judges a position: net, rollout or py:FILE:CLASS."),
    Setting("algorithm", str, "halving", "The search.", choices=(*_HALVING, *_TREES), needs_search=True),
    Setting("playout", str, "net", "Who moves in a world.", choices=("uniform", "greedy", "net"), needs_search=True),
    Setting("cutoff", int, None, "Turns played on before a world is judged.", (0, 1000), needs_search=True),
    Setting("temperature", float, 0, "Above 0, it picks a line by a softmax over these points.", (0, 1e4)),
    Setting("weights", str, None, "A weights file, in place of the shipped network.", evaluators=_NET),
    Setting("foresight", float, 1, "The share of the points still to come that it heeds.", (0, 2), evaluators=_NET),
    Setting(
        "win_points", float, 60, "Points of lead that a win is worth near the end.", (0, 1e4), (0, 200), for_wins=True
    ),
    Setting("first_share", float, 0.7, "With ms: the share of the time used if a decision may follow.", (0.05, 1)),
    _of_trees("exploration", float, 40, "Points granted to seldom tried moves.", (0, 1e4), (5, 400), True),
    _of_trees("selection", str, "puct", "How a tree picks a move to try.", choices=("ucb1", "puct")),
    _of_trees("rave", float, 0, "RAVE's equivalence number; 0 for none.", (0, 1e6)),
    _of_trees("observers", str, "single", "One tree, or one for each seat.", choices=("single", "multiple")),
    _of_trees("worlds", int, 20, "Determinisations that share the budget.", (1, 10**4), (2, 200), algorithms=("pimc",)),
    Setting("beam", int, 20, "Unfinished lines kept while it looks for plays.", (1, 32), (2, 32), True, (), _HALVING),
    _of_halving("candidates", int, 14, "The most lines that are tried on worlds.", (2, 48), (2, 48)),
    _of_lines("window", float, 15, "Points behind the best line that rule one out.", (0, 1e4), (1, 30), True),
    _of_lines("horizon", int, 0, "Rounds played on; 0 looks further as worlds add up.", (0, 99), (0, 4), modes=(0,)),
    _of_a_prior("trust", float, 3.5, "Worlds that the first opinion counts as.", (0, 1e6), (0.5, 30), True),
)
_RATING = Setting("rating", int, 1000, "On the levels' scale, where easy is 1000.", (0, 9999))


def suited_defaults(chosen: Mapping[str, Value]) -> dict[str, Value]:
    """The defaults that differ from the declared ones, given a bot's other settings."""
    if "rating" in chosen:
        own = settings_at(float(chosen["rating"]))
        if "ms" in chosen:
            del own["iterations"]
        return suited_defaults({key: it for key, it in {**chosen, **own}.items() if key != "rating"}) | own
    if chosen.get("evaluator") == "rollout":
        return {"algorithm": "tree", "playout": "uniform", "selection": "ucb1"}
    if chosen["algorithm"] in _TREES or chosen["playout"] != "net":
        return {"cutoff": 3}
    if chosen.get("iterations") == 0:
        return {}
    ms = float(chosen.get("ms", 0)) * _ITERATIONS_A_MILLISECOND * int(chosen["threads"])
    candidates = min(max(round(4 * (ms or float(chosen["iterations"])) ** 0.25), 14), 48)
    return {"candidates": candidates, "beam": min(max(candidates, 20), 32)}


def _searcher(summary: str, **preset: Value) -> BotKind:
    return BotKind(summary, _SEARCH, preset)


BOTS = {
    "random": BotKind("Any legal move."),
    "greedy": BotKind("The most points right now. A yardstick that never changes."),
    "net": _searcher("The network's best play, without search.", iterations=0, beam=24),
    "ismcts": _searcher("The search over sampled worlds."),
    "beginner": _searcher("Sees little but the points of the moment.", iterations=0, beam=3, foresight=0.177),
    "easy": _searcher("Grabs points now, and plans little.", iterations=0, beam=3, foresight=0.326),
    "medium": _searcher("Plans, but still likes quick points too much.", iterations=0, beam=3, foresight=0.472),
    "hard": _searcher("Builds combinations, without search.", iterations=0, beam=3, foresight=0.611),
    "best": _searcher("The strongest: about a second of search a turn.", ms=1000),
    "rated": BotKind("Any strength from beginner to best.", (_RATING, *_SEARCH)),
    "adaptive": BotKind("The same; against a person, its rating follows their results.", (_RATING, *_SEARCH)),
}
RETIRED_SETTINGS: frozenset[str] = frozenset()  # still accepted, with a warning
