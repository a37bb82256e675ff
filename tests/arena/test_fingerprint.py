from forest_shuffle.arena.fingerprint import code_hash


def test_only_what_decides_games_is_hashed(tmp_path):
    def hash_after(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
        return code_hash(tmp_path)

    first = hash_after("arena/schedule.py", b"a\n")
    assert hash_after("arena/schedule.py", b"a\r\n") == first
    for name in ("ui/plain.py", "engine/_avx2/core.so", "ai/__pycache__/a.pyc", "engine/core.pyi"):
        assert hash_after(name, b"b") == first
    deciding = ("engine/core.pyx", "engine/data/cards.csv", "ai/search/tree.pxd", "ai/net/data/default.npz")
    assert len({first, *(hash_after(name, b"b") for name in deciding)}) == 5
