import pytest

from forest_shuffle.storage.files import FileError, decode, holds_json, parse_json

UKRAINIAN, WESTERN = "гравець Євген\nБук: зверху Їжак\n", "player Zoë Müßig\nOak: left Bechstein’s Bat\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1251"])
def test_ukrainian_in_any_encoding(encoding):
    assert decode(UKRAINIAN.replace("\n", "\r\n").encode(encoding), "file") == UKRAINIAN


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_accents_in_any_encoding(encoding):
    assert decode(WESTERN.encode(encoding), "file") == WESTERN


def test_damaged_utf8_is_not_read_as_a_code_page():
    with pytest.raises(FileError, match="line 3: this is not UTF-8"):
        decode(UKRAINIAN.encode() + b"\xff", "file")


def test_a_stray_nul_is_named():
    with pytest.raises(FileError, match="line 2: there is a NUL byte"):
        decode(b"player Anna\nO\0ak", "file")


def test_a_title_may_stand_above_json():
    text = 'Friday\'s game\n\n{\n"format": 1}'
    assert holds_json(text)
    assert parse_json(text, "file") == {"format": 1}
    assert parse_json("```json\n{}\n```\n", "file") == {}
    with pytest.raises(FileError, match="at line 4"):
        parse_json(text[:-1], "file")


@pytest.mark.parametrize(
    ("text", "is_json"), [('{"a', True), ("[[[", True), ("[Friday]\nplayer A", False), ("", False)]
)
def test_a_record_is_told_from_a_table(text, is_json):
    assert holds_json(text) == is_json
