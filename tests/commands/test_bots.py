from arena_running import invoke, refusal, result_of

from forest_shuffle.ai.bots.catalogue import BOTS


def test_every_bot_is_listed():
    assert [bot["name"] for bot in result_of("bots")["bots"]] == list(BOTS)
    assert all(name in invoke("bots").stdout for name in [*BOTS, "py:FILE:CLASS", "exec:COMMAND"])


def test_every_declared_key_is_listed_with_its_meaning():
    words = " ".join(invoke("bots", "ismcts").stdout.split())
    for setting in BOTS["ismcts"].settings:
        assert setting.name in words
        assert setting.meaning in words


def test_a_spec_is_written_out_in_full():
    assert "ms=20,threads=1" in result_of("bots", "ismcts:ms=20")["spec"]
    assert "line protocol" in invoke("bots", "exec").stdout
    assert "the bots are random" in refusal("bots", "nobody")
