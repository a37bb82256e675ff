import hashlib

from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.arena.entrants import Registry


def test_weights_are_kept_as_they_were_first_read(tmp_path):
    (tmp_path / "w.npz").write_bytes(b"first")
    registry, spec = Registry(), parse_spec(f"ismcts:weights={tmp_path}/w.npz")
    entrant, digest = registry.enter("", spec), hashlib.sha256(b"first").hexdigest()
    (tmp_path / "w.npz").write_bytes(b"second")
    assert entrant.weights_hash == registry.enter("", spec).weights_hash == digest
    assert registry.files == {f"{digest}.npz": b"first"}
    assert entrant.spec_at(tmp_path / "worker").settings["weights"] == str(tmp_path / "worker" / f"{digest}.npz")


def test_a_worker_runs_its_copy_of_a_bot_unless_it_has_the_original(tmp_path):
    (tmp_path / "bot.py").write_text("first")
    entrant = Registry().enter("", parse_spec(f"py:{tmp_path}/bot.py:B"))
    assert entrant.spec_at(tmp_path / "worker").target == f"{tmp_path}/bot.py:B"
    (tmp_path / "bot.py").write_text("second")
    assert entrant.spec_at(tmp_path / "worker").target == f"{tmp_path}/worker/{entrant.code_hash}.py:B"
