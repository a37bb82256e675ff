import ast
import re
import string
from pathlib import Path

import pytest
from worded import in_english  # noqa: F401

import forest_shuffle
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.text.extraction import read_catalogue, template
from forest_shuffle.text.language import (
    catalogue,
    current_language,
    language_name,
    languages,
    printable,
    set_language,
    using_language,
)
from forest_shuffle.text.names import points_count

TRANSLATED = languages()[1:]


def fields(text):
    return {field for _, field, _, _ in string.Formatter().parse(text) if field is not None}


def forms(texts):
    return texts if isinstance(texts, (tuple, list)) else (texts,)


def test_ukrainian_is_there_under_its_own_name():
    assert languages()[0] == "en"
    assert language_name("uk") == "Українська"


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_marked_text_is_translated_with_the_same_placeholders(code):
    """`python -m forest_shuffle.text.extraction` adds new texts to the catalogues."""
    translations, faults = read_catalogue(code), []
    for wanted in filter(lambda message: message.id, template()):
        found = translations.get(forms(wanted.id)[0], wanted.context)
        expected = set().union(*map(fields, forms(wanted.id)))
        if not found or found.fuzzy or not all(text and fields(text) == expected for text in forms(found.string)):
            faults.append(wanted.id)
        elif wanted.pluralizable:
            assert len(found.string) == translations.num_plurals
    assert faults == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_compiled_catalogue_is_current(code):
    compiled = catalogue(code)
    for message in read_catalogue(code):
        if message.id and message.string and not message.pluralizable:
            found = compiled.pgettext(message.context, message.id) if message.context else compiled.gettext(message.id)
            assert found == message.string


@pytest.mark.parametrize("code", TRANSLATED)
def test_only_sentences_that_are_given_names_ask_for_their_forms(code):
    """A plain string has no forms, and formatting one with `{card:acc}` would raise."""
    for message in read_catalogue(code):
        if message.id and any(re.search(r"\{\w+:[a-z]{2,}\}", text) for text in forms(message.string)):
            assert all(path.startswith(("text/", "engine/")) for path, _ in message.locations), message.id


def test_no_text_is_marked_inside_an_f_string():
    """Before Python 3.12, Babel does not see it there."""
    root, hidden = Path(forest_shuffle.__file__).parent, []
    for path in (path for marker in root.glob("*/__init__.py") for path in marker.parent.rglob("*.py")):
        strings = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.JoinedStr)]
        for call in (node for text in strings for node in ast.walk(text) if isinstance(node, ast.Call)):
            is_marker = getattr(call.func, "id", "") in ("_", "N_", "ngettext", "pgettext", "npgettext")
            if is_marker and isinstance(call.args[0], ast.Constant):
                hidden.append(f"{path}:{call.lineno}")
    assert hidden == []


def test_ukrainian_plurals():
    with using_language("uk"):
        counted = [points_count(n) for n in (0, 1, 2, 5, 11, 21, 24, 112, -1)]
    assert counted == ["0 балів", "1 бал", "2 бали", "5 балів", "11 балів", "21 бал", "24 бали", "112 балів", "-1 бал"]
    assert points_count(1) == "1 point"


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "uk_UA.UTF-8"}, "uk"),
        ({"LANG": "en_UK"}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "de"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "uk_UA.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "uk_UA"}, "uk"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:uk:en"}, "uk"),
    ],
)
def test_the_locale_chooses(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    set_language(None)
    assert current_language() == code


def test_an_unknown_language_gets_the_known_ones():
    with pytest.raises(ForestShuffleError, match="the languages are en, de, uk"):
        set_language("../xx")


def test_printable_disarms_control_characters_and_keeps_the_rest():
    assert printable("a\x1b[31m\n\u202e\udc80") == "a\\x1b[31m\\n\\u202e\\udc80"
    assert printable("[red]<b> Зоя 👩\u200d🌾") == "[red]<b> Зоя 👩\u200d🌾"
