import signal

import pytest
from hypothesis import settings

collect_ignore = ["browser"]  # `make browser` names that folder; its tests need Chromium

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Under `nohup` or a script's `&`, the commands that tests start would inherit a deafness to these signals.
for ending in signal.valid_signals():
    if getattr(ending, "name", "") in ("SIGHUP", "SIGINT") and signal.getsignal(ending) is signal.SIG_IGN:
        signal.signal(ending, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own games and settings, or follows their language."""
    home = tmp_path_factory.mktemp("home")
    for name in ("DATA", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def quick_coach(monkeypatch):
    from forest_shuffle.coach.hints import COMPARISON_BUDGET, HINT_BUDGET
    from forest_shuffle.coach.review import REVIEW_BUDGET

    for budget in (HINT_BUDGET, COMPARISON_BUDGET, REVIEW_BUDGET):
        monkeypatch.setitem(budget, "iterations", 16)
