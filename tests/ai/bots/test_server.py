import json

import pytest
from arena_running import invoke

from forest_shuffle import Game, make_bot

START = {"type": "start", "protocol": 1, "seed": 5}
GAME = Game(seed=1)
VIEW = GAME.view(GAME.to_move)


def answers(spec, *requests, status=0):
    lines = "".join((it if isinstance(it, str) else json.dumps(it)) + "\r\n\n" for it in requests)
    return [json.loads(line) for line in invoke("engine", spec, input=lines, status=status).stdout.splitlines()]


def test_one_game_follows_another():
    choose = {"type": "choose", "view": VIEW.to_dict(), "events": [it.to_dict() for it in GAME.events(VIEW.seat)]}
    expected = [{"protocol": 1, "name": "random"}, {"move": str(make_bot("random", 5).choose(VIEW))}]
    assert answers("random", START, choose, {"type": "end"}, START, choose) == expected * 2


def test_the_time_budget_is_used_unless_the_spec_has_its_own():
    assert "ms=7," in answers("ismcts:evaluator=rollout", START | {"ms": 7})[0]["name"]
    assert "ms=" not in answers("ismcts:evaluator=rollout,iterations=5", START | {"ms": 7})[0]["name"]


@pytest.mark.parametrize(
    ("requests", "message"),
    [
        (["hello"], "request 1 is not JSON"),
        (["[" * 100_000], "nested too deeply"),
        (["x" * 5 * 2**20], "longer than the limit"),
        ([START | {"protocol": 2}], "this release speaks 1"),
        ([START | {"seed": "x"}], "seed must be a whole number"),
        ([{"type": "dance"}], "unknown request type"),
        ([{"type": "choose"}], "must follow start"),
        ([START, {"type": "choose"}], "needs a view"),
        ([START, {"type": "choose", "view": GAME.view(1 - VIEW.seat).to_dict()}], "not to move"),
        ([START, {"type": "choose", "view": VIEW.to_dict(), "events": [1]}], "list of events"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_request_is_answered_with_the_cause(requests, message):
    assert message in answers("random", *requests, status=2)[-1]["error"]
