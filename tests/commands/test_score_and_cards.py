import json
import os
import subprocess
import sys

import pytest
from builds import COMMAND
from click.testing import CliRunner
from worded import EXAMPLE, game_at, in_english, reference  # noqa: F401

from forest_shuffle.cli import main
from forest_shuffle.engine.cards import CARDS, SPECIES

RECORD = reference("games")[0]["record"]


def run(*arguments, given=None):
    return CliRunner().invoke(main, arguments, input=given, env={"LC_ALL": "C", "LANGUAGE": ""})


def test_score_gives_totals_reasons_and_the_winner():
    output = run("score", "-", given=EXAMPLE).stdout
    assert all(text in output for text in ("Anna: 16 points", "Red Fox: 2 for each of 2 hares", "Winner: Anna"))


def test_the_ukrainian_example_in_windows_1251():
    example = run("score", "--example", "--lang", "uk").stdout
    assert "Анна: 16 балів" in run("score", "-", "--lang", "uk", given=example.encode("cp1251")).stdout


def test_json_is_the_same_in_every_language():
    english, ukrainian = (run("score", "-", "--json", "--lang", code, given=EXAMPLE).stdout for code in ("en", "uk"))
    assert english == ukrainian
    result = json.loads(english)
    assert [(player["name"], player["score"]) for player in result["players"]] == [("Anna", 16), ("Ben", 8)]
    assert result["winners"] == ["Anna"]
    assert run("cards", "--json").stdout == run("cards", "--json", "--lang", "uk").stdout


def test_a_name_shows_as_typed_and_cannot_steer_the_terminal():
    assert "[red]<b>\\x1b[2J: 1 point" in run("score", "-", given="player [red]<b>\x1b[2J\nBirch").stdout


def test_a_record_is_scored_or_written_as_a_table_at_any_move():
    table = run("score", "-", "--at", "100", "--seat", "1", "--as-table", given=json.dumps(RECORD)).stdout
    assert "hand:" in table.split("player Player 2")[1]
    for given, options in ((table, []), (json.dumps(RECORD), ["--at", "100"])):
        players = json.loads(run("score", "-", "--json", *options, given=given).stdout)["players"]
        assert [player["score"] for player in players] == game_at(RECORD, 100).scores()


@pytest.mark.parametrize(
    ("arguments", "given", "words"),
    [
        (["score"], None, "--example"),
        (["score", "no such file"], None, "cannot read no such file"),
        (["score", "-"], "player A\nBrich\nOak: bottom Jay", "standard input has 2 faults:\n  line 2: "),
        (["score", "-", "--lang", "uk"], "player A\nБерза", "рядок 2: Невідома назва «Берза». Можливо, Береза?"),
        (["score", "-", "--as-table"], EXAMPLE, "need a saved game"),
        (["score", "-", "--at", "9999"], json.dumps(RECORD), "--at must be a whole number from 0 to"),
        (["score", "-", "--lang", "xx"], EXAMPLE, "the languages are en, de, uk"),
        (["cards", "linx"], None, "Did you mean Lynx"),
        (["cards", "231"], None, "from 1 to 230"),
    ],
)
def test_bad_input(arguments, given, words):
    result = run(*arguments, given=given)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_score_imports_nothing_heavy():
    code = (
        "import sys; from forest_shuffle.cli import main; main(['score', '-'], standalone_mode=False); "
        "sys.exit(sorted({'numpy', 'rich', 'rapidfuzz', 'babel'} & set(sys.modules)) or None)"
    )
    result = subprocess.run([sys.executable, "-c", code], input=EXAMPLE, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "found"),
    [
        (["red", "fox"], ["Red Fox"]),
        (["лисиця"], ["Red Fox"]),
        (["hare"], ["European Hare", "Mountain Hare"]),
        (["83"], ["Goshawk", "Moss"]),
        (["Lynx/Raccoon"], ["Lynx", "Raccoon"]),
        ([], list(SPECIES)),
    ],
)
def test_cards_finds_species(name, found):
    assert [species["name"] for species in json.loads(run("cards", *name, "--json").stdout)["species"]] == found


def test_cards_covers_every_face_and_tells_what_it_does():
    listed = json.loads(run("cards", "--json").stdout)["species"]
    assert sum(len(species["cards"]) for species in listed) == sum(len(card.faces) for card in CARDS.values())
    assert "2 points for each hare." in run("cards", "fox").stdout
    assert "Нічниця" in run("cards", "--lang", "uk").stdout


UNSETTLED = "Anna\nbeech - chaffinch, left roe deer\noak: 3 hares, fox\n"


def test_an_unsettled_score_is_a_range_and_no_success():
    result = run("score", "-", "--json", given=UNSETTLED)
    [player] = (table := json.loads(result.stdout))["players"]
    assert (result.exit_code, table["settled"], player["score"]) == (2, False, None)
    assert player["score_low"] < player["score_high"] and player["questions"][0]["choices"] == ["Linden", "Silver Fir"]


@pytest.mark.skipif(os.name != "posix", reason="it needs a terminal")
def test_a_terminal_is_asked_about_slips_and_colours(tmp_path):
    (path := tmp_path / "table.txt").write_text(text := UNSETTLED.replace("chaffinch", "chafinch"))
    ours, theirs = os.openpty()
    os.write(ours, b"1\nlin\n2\n")
    done = subprocess.run([*COMMAND, "score", path, "--lang=en"], stdin=theirs, stderr=theirs, stdout=subprocess.PIPE)
    asked = os.read(ours, 2**16).decode()
    os.close(ours), os.close(theirs)
    assert "Which card is “chafinch”?" in asked and "How many Linden symbols" in asked
    assert "\n1, or Enter to stop" in asked and "1 to 2, or Enter to stop" in asked
    assert (done.returncode, path.read_text()) == (0, text) and b"Anna: 26 points" in done.stdout


def test_names_can_be_shown_in_another_language_than_the_rest():
    assert "Renard roux: 2 for each of 2 hares" in run("score", "-", "--names", "fr", given=EXAMPLE).stdout
