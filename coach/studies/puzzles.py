"""Finds the puzzles: turns in which a long search puts one play clearly first.

python -m forest_shuffle.coach.studies.puzzles
"""

from __future__ import annotations

import json
from random import Random
from typing import Any

from forest_shuffle.ai.analysis import analyse
from forest_shuffle.ai.bots.lines import chosen_line
from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.coach.analyst import search
from forest_shuffle.coach.drills import PUZZLES
from forest_shuffle.coach.hints import contenders, measure, play_of
from forest_shuffle.coach.plays import Play, plays_of
from forest_shuffle.coach.studies.games import played, side_by_side
from forest_shuffle.engine.core import View
from forest_shuffle.storage.files import write_atomically

_SEED, _GAMES = 720_000, 4000  # at most
_TABLES = ((2, ()), (2, ()), (2, ()), (3, ()), (4, ()), (2, ("alpine",)), (2, ("edge",)), (2, ("alpine", "edge")))
_SOLVERS = ("greedy", "beginner", "easy", "medium", "hard")  # each that fails, from the weakest on, adds a star
_EACH = 20  # for each number of stars
_GAP, _FIRST_GAP = 4, 3.5  # points to the next play: by the long search, and by the network
_LONG, _CONFIRMING = parse_spec("best:iterations=10000,threads=1"), parse_spec("best:iterations=2000,threads=1")


def _stars(view: View, answer: object) -> int:
    finders = [play_of(chosen_line(view, parse_spec(bot), 0)) == answer for bot in _SOLVERS]
    return max(len(finders) - next((n for n, found in enumerate(reversed(finders)) if not found), len(finders)), 1)


def _first_look(play: Play) -> int:
    """Its stars, or 0 if the network sees no clear play, or that is just to draw."""
    view, net = play.view, parse_spec("net")
    if not view.step or view.step.kind != "turn" or play.own_turn < 4:
        return 0
    best, *others = analyse(view, "net", lines=0, include=contenders(view, net, 2))
    gap = best.lead - next((it.lead for it in others if play_of(it.moves) != play_of(best.moves)), best.lead)
    is_open = 0.1 < best.win_probability < 0.9 and best.moves[0].kind != "draw"
    return _stars(view, play_of(best.moves)) if gap >= _FIRST_GAP and is_open else 0


def _candidate(seed: int) -> tuple[int, dict[str, Any], View] | None:
    """The game's hardest, since those are rare; but in every third game any."""
    players, expansions = _TABLES[seed % len(_TABLES)]
    saved = played(Random(seed).choices(["medium", "hard", "net"], k=players), expansions, seed)
    if not (found := [(stars, play) for play in plays_of(saved) if (stars := _first_look(play))]):
        return None
    stars, play = max(found, key=lambda it: it[0]) if seed % 3 else Random(seed).choice(found)
    moves = ",".join(map(str, saved.moves[: play.index]))
    return stars, {"players": players, "expansions": expansions, "seed": seed, "moves": moves}, play.view


def _proved(task: tuple[int, dict[str, Any], View]) -> dict[str, Any] | None:
    stars, puzzle, view = task
    best, *others = search(view, _LONG, 3, contenders(view, _LONG, 4), 0, None)
    second = next(line for line in others if play_of(line.moves) != play_of(best.moves))
    again = measure(view, second.moves, best.moves, _CONFIRMING, 1)
    gap = min(best.lead - second.lead, again.loss)
    if gap < _GAP or not again.is_mistake or _stars(view, play_of(best.moves)) != stars:
        return None
    return {"stars": stars, "gap": round(gap, 1), "answer": [*map(str, best.moves)], **puzzle}


def main() -> None:
    shelves: dict[int, list[dict[str, Any]]] = {stars: [] for stars in range(1, len(_SOLVERS) + 1)}
    for first in range(_SEED, _SEED + _GAMES, 100):
        found = [*filter(None, side_by_side(_candidate, range(first, first + 100)))]
        wanted = [
            task
            for stars, shelf in shelves.items()
            for task in [it for it in found if it[0] == stars][: _EACH - len(shelf)]
        ]
        for puzzle in filter(None, side_by_side(_proved, wanted)):
            shelves[puzzle["stars"]].append(puzzle)
        print([len(shelf) for shelf in shelves.values()], flush=True)
        if all(len(shelf) == _EACH for shelf in shelves.values()):
            break
    rows = (json.dumps(it) for shelf in shelves.values() for it in sorted(shelf, key=lambda it: -it["gap"]))
    write_atomically(PUZZLES, '{"puzzles": [\n' + ",\n".join(rows) + "\n]}\n")


if __name__ == "__main__":
    main()
