import shutil
import sys
from pathlib import Path

import pytest

from forest_shuffle.storage.files import FileError
from forest_shuffle.storage.guest_list import guest_list_file, open_guest_list


def test_the_secret_is_made_once_and_kept_from_other_users():
    assert open_guest_list() == open_guest_list()
    assert sys.platform == "win32" or guest_list_file().parent.stat().st_mode & 0o077 == 0


def test_the_first_format_opens():
    open_guest_list()
    shutil.copy(Path(__file__).parents[1] / "samples/guests-1.json", guest_list_file())
    guests = open_guest_list()
    assert guests.secret == "0123456789abcdef" * 4
    assert guests.games == {"5f1c0a9e7b3d2c48": [None, "9b2f6c1d0e8a4735" * 2, "", None, None]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1, "secr', "cut off"),
        ('{"format": 2}', "reads format 1"),
        ('{"format": 1, "secret": "", "games": {}}', "at least 32"),
        (f'{{"format": 1, "secret": "{"a" * 32}", "games": {{"a": [1]}}}}', "list of guests"),
    ],
)
def test_a_damaged_file_is_named_and_left(text, cause):
    open_guest_list()
    guest_list_file().write_text(text)
    with pytest.raises(FileError, match=f"{cause}.*Deleting that file loses no game"):
        open_guest_list()
    assert guest_list_file().read_text() == text
