from pathlib import Path

import pytest

from forest_shuffle.storage.files import FileError
from forest_shuffle.storage.settings import Settings, read_settings, settings_file, write_settings


def put(text):
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text(text)


def test_the_sample_opens():
    put((Path(__file__).parent.parent / "samples" / "settings.json").read_text())
    settings = read_settings()
    assert (settings.players, settings.expansions, settings.language) == (3, ("edge",), "uk")
    assert (settings.names[0], settings.bots[:3]) == ("Anna", [None, "hard", "easy"])


def test_choices_and_unknown_keys_are_remembered():
    assert read_settings() == Settings()
    settings = Settings(players=4, expansions=("alpine",), other_keys={"sound": True})
    write_settings(settings)
    assert read_settings() == settings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "cut off"),
        ('{"format": 2}', "format 1, not 2"),
        ('{"format": 1, "players": 9}', "players"),
        ('{"format": 1, "names": [3]}', "names"),
    ],
)
def test_a_damaged_file_is_named_and_left_as_it_is(text, cause):
    put(text)
    with pytest.raises(FileError, match=cause):
        write_settings(Settings())
    assert settings_file().read_text() == text
