import json
import random

import pytest
from builds import COMMAND, ROOT, run

pyspiel = pytest.importorskip("pyspiel")

from forest_shuffle.environments.open_spiel import as_open_spiel_bot  # noqa: E402

pytestmark = pytest.mark.slow  # `make slow` installs OpenSpiel


@pytest.mark.parametrize("name", ["forest_shuffle", "forest_shuffle(players=5,expansions=alpine+edge)"])
def test_open_spiels_own_test(name):
    assert pyspiel.random_sim_test(pyspiel.load_game(name), 1, serialize=True, verbose=False) is None


def test_a_resampled_state_is_the_same_to_its_player_alone():
    state, chance = pyspiel.load_game("forest_shuffle", {"players": 3}).new_initial_state(), random.Random(1)
    differs = False
    while not state.is_terminal():
        if (seat := state.current_player()) >= 0:
            twin = state.clone().resample_from_infostate(seat, chance.random)
            for seen in ("information_state_string", "observation_tensor", "legal_actions"):
                assert getattr(twin, seen)(seat) == getattr(state, seen)(seat)
            differs |= twin.view((seat + 1) % 3).hand != state.view((seat + 1) % 3).hand
        state.apply_action(chance.choice(state.legal_actions()))
    assert differs and sum(state.returns()) == pytest.approx(0)


def test_our_bots_sit_in_its_games():
    state = pyspiel.load_game("forest_shuffle").new_initial_state()
    bots = [as_open_spiel_bot("net", 1), pyspiel.make_uniform_random_bot(1, 1)]
    assert pyspiel.evaluate_bots(state, bots, 1) == [1, -1]


def test_its_ismcts_sits_in_a_match():
    spec = f"py:{ROOT / 'docs/examples/open_spiel_ismcts.py'}:Ismcts,iterations=2"
    result = json.loads(run(*COMMAND, "match", spec, "net", "--games=2", "--seed=1", "--json"))
    assert result["games"] == 2 and [it["forfeits"] for it in result["bots"]] == [0, 0]
