"""Shards and their files."""

import io
import zipfile

import numpy as np
import pytest
from self_playing import SAMPLES, records_of, self_play

from forest_shuffle import Game
from forest_shuffle.training.array_files import ArrayFileError, write_arrays
from forest_shuffle.training.shards import ShardStore, joined, load_shard, shard_files


@pytest.fixture(scope="module")
def shard():
    return self_play(5, forked=0.1)


def test_the_stored_shard_opens_and_its_games_replay():
    stored = load_shard(SAMPLES / "shard-1.npz")
    assert [Game.from_record(record).scores() for record in records_of(stored)] == [[80, 51], [79, 50, 81]]
    assert (len(stored.samples), len(stored.branches)) == (156, 75)


def test_pieces_join_up_again(shard):
    pieces = shard.pieces(2)
    assert [len(piece.games) for piece in pieces] == [2, 2, 1]
    assert [*records_of(pieces[1])] == [*records_of(shard)][2:4]
    assert all(map(np.array_equal, joined(pieces), shard))


def test_the_oldest_files_make_way_even_after_a_restart(tmp_path, shard):
    big = joined([shard] * (400_000 // shard.size))
    for _ in range(4):
        store = ShardStore(tmp_path, megabytes=1)
        store.add(big)
        store.flush()
    assert [file.name for file in shard_files(tmp_path)] == ["00000003.npz", "00000004.npz"]
    assert all(map(np.array_equal, load_shard(shard_files(tmp_path)[0]), big))


@pytest.mark.parametrize(
    ("version", "changes", "cause"),
    [
        (2, {}, "format 2, from a later release"),
        (1, {"moves": np.zeros(3, np.float32)}, "moves has the wrong shape"),
        (1, {"moves": np.array([print], object)}, "moves has the wrong shape"),
        (1, {"samples": np.zeros((0, 8), np.int16)}, "holds no samples"),
    ],
)
def test_a_file_that_is_no_shard_is_explained(tmp_path, shard, version, changes, cause):
    write_arrays(tmp_path / "a.npz", version, shard._asdict() | changes)
    with pytest.raises(ArrayFileError, match=cause):
        load_shard(tmp_path / "a.npz")


def test_a_header_cannot_ask_for_memory(tmp_path):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<i8", "fortran_order": False, "shape": (10**14,)})
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as archive:
        archive.writestr("format.npy", header.getvalue())
    with pytest.raises(ArrayFileError, match="cut off or damaged"):
        load_shard(tmp_path / "a.npz")
