import json
from pathlib import Path

import pytest
from playing import played

from forest_shuffle import ForestShuffleError, Game
from forest_shuffle.storage.saves import SavedGame, read_saved_game, saved_game_from

SAMPLES = Path(__file__).parent.parent / "samples"


def test_the_sample_opens_and_is_written_back_as_it_is():
    saved = read_saved_game(SAMPLES / "saved-game.json")
    assert (saved.names, saved.bots, saved.hints, saved.undos) == (["Anna", None], [None, "medium"], 2, 1)
    assert (len(saved.moves), saved.mean_loss) == (30, [2.5, None])
    assert saved_game_from(json.loads(saved.to_json())).to_dict() == saved.to_dict()


def test_the_sample_from_a_table_opens():
    saved = read_saved_game(SAMPLES / "saved-game-from-table.json")
    assert saved.from_table
    assert saved.game().view(0).hand_sizes == (4, 5)


def test_a_saved_game_is_a_record():
    saved = played(3, ("edge",))
    assert Game.from_record(json.loads(saved.to_json())).scores() == saved.game().scores()


def test_a_game_from_a_table_replays_to_the_same_end():
    game = played(moves=90).game()
    start = game.view(game.to_move).sample(7)
    saved, game = SavedGame(start, [None] * 2, [None] * 2, from_table=True), start.copy()
    while not game.is_over:
        saved.moves.append(game.legal_moves()[0])
        game.apply(saved.moves[-1])
    assert saved_game_from(json.loads(saved.to_json())).game().view(0) == game.view(0)


def test_unknown_keys_and_other_uses_of_ours_are_kept():
    foreign = {"place": {"town": "Львів"}, "names": "Anna and Ben", "hints": [1], "started": "Friday", "bots": [1, 2]}
    saved = saved_game_from(Game(seed=1).to_record() | foreign)
    assert (saved.names, saved.hints, saved.seated) == ([None, None], 0, False)
    assert saved.to_dict().items() >= foreign.items()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format"),
        ({"start": []}, "start must hold"),
        ({"moves": "draw"}, "moves must be a list"),
        ({"moves": ["draw", "keep"]}, r"moves\[1\]"),
    ],
)
def test_damage_to_a_game_from_a_table_is_named(change, cause):
    data = json.loads((SAMPLES / "saved-game-from-table.json").read_text())
    with pytest.raises(ForestShuffleError, match=cause):
        saved_game_from(data | change)
