import pytest
from games import reference

from forest_shuffle import Game
from forest_shuffle.engine.core import points_by_card

GAMES = reference("games.jsonl")
PERFTS = reference("perft.jsonl")


@pytest.mark.parametrize("row", GAMES, ids=range(len(GAMES)))
def test_reference_game(row):
    game = Game.from_record({**row["record"], "moves": []})
    for move, seat, count, scores in zip(
        row["record"]["moves"], row["seats"], row["legal_counts"], row["scores"], strict=True
    ):
        legal = game.legal_moves()
        assert (game.to_move, len(legal), len(set(legal)), game.perft(1)) == (seat, count, count, count)
        assert move in map(str, legal)
        game.apply(move)
        assert game.scores() == scores
    assert game.is_over
    assert game.to_move is None
    assert game.legal_moves() == []
    assert game.to_record() == row["record"]
    view = game.view(0)
    rows = points_by_card(view.forests, view.caves)
    assert [sum(row.points for row in mine) + cave for mine, cave in zip(rows, view.caves, strict=True)] == scores


@pytest.mark.parametrize("row", PERFTS, ids=range(len(PERFTS)))
def test_reference_perft(row):
    game = Game.from_record(row["record"])
    counts = [count for count in row["counts"] if count < 10**8]
    assert [game.perft(depth) for depth in range(len(counts) + 1)] == [1, *counts]
