import csv
import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from forest_shuffle import Game
from forest_shuffle.cli import main
from forest_shuffle.environments import forest_shuffle_v0 as v0


def selfplay(out, *arguments):
    return CliRunner().invoke(main, ["selfplay", *arguments, "--out", str(out), "--seed=1", "--jobs=1", "--json"])


def rows_of(folder):
    with open(folder / "positions.csv", newline="") as file:
        return [*csv.DictReader(file)]


def test_each_row_is_its_movers_view_with_the_search_and_the_result(tmp_path):
    result = json.loads(selfplay(tmp_path, "ismcts:iterations=20", "--games=1", "--players=3").stdout)
    record, rows = json.loads((tmp_path / "games.jsonl").read_text()), rows_of(tmp_path)
    part, scores = dict(np.load(tmp_path / "part-00000.npz")), record["outcome"]["scores"]
    game = Game.from_record({**record, "moves": []})
    assert (result["games"], result["positions"]) == (1, len(rows))
    for at, (row, move) in enumerate(zip(rows, record["moves"], strict=True)):
        view, lines = game.view(game.to_move), json.loads(row["lines"])
        assert all(np.array_equal(part[name][at], it) for name, it in v0.observe(view).items())
        assert (row["move"], int(row["final_score"])) == (move, scores[view.seat])
        assert not lines or move in [it["moves"][0] for it in lines]
        assert part["action_mask"][at, [part["action"][at, 0], *part["line_actions"][at, : len(lines)]]].all()
        game.apply(move)
    assert part["line_visits"].sum(1).max() >= 10 and np.isfinite(part["value"]).mean() > 0.2
    with np.load(Path(__file__).parents[1] / "samples" / "data-set-1.npz") as sample:
        assert all(it.dtype.kind == part[name].dtype.kind for name, it in sample.items())


def test_a_resumed_run_is_the_same_as_a_whole_one(tmp_path):
    for games, folder in ((2, "resumed"), (5, "resumed"), (5, "whole")):
        assert selfplay(tmp_path / folder, "net", f"--games={games}", "--every-table").exit_code == 0
    assert (rows := rows_of(tmp_path / "resumed")) == rows_of(tmp_path / "whole")
    assert len({(row["players"], row["expansions"]) for row in rows}) == 5
    assert "other settings" in selfplay(tmp_path / "whole", "easy", "--every-table").stderr


@pytest.mark.parametrize("name", ["positions.csv", "part-00000.npz"])
def test_somebody_elses_files_are_left_alone(tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert selfplay(tmp_path, "net").exit_code == 2 and (tmp_path / name).read_text() == "mine"
