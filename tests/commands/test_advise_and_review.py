import json
import re
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner
from coached import QUICK, played_record

from forest_shuffle import Game
from forest_shuffle.cli import main
from forest_shuffle.storage.past_games import past_games, remember_place
from forest_shuffle.text.language import ENGLISH, set_language
from forest_shuffle.text.tables import example_text

ODD_NAME = "[red]<b>\x1b[2J"


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language(ENGLISH)


def run(command, *arguments, stdin=None, bot=QUICK):
    return CliRunner().invoke(main, [command, "--bot", bot, "--lang", "en", *map(str, arguments)], input=stdin)


def refusal(result):
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def write_game(folder, moves=70, **keys):
    path = folder / "game.json"
    path.write_text(json.dumps({**played_record("random", "greedy", moves=moves), **keys}))
    return path


def test_advice_on_a_table_in_words():
    text = run("advise", "-", stdin=example_text().replace("deck 61", "")).stdout
    assert text.startswith("To move: Anna\nPoints so far: Anna ")
    assert len(re.findall(r"^ \d\. .+\n    Expected lead [+-]\d+\.\d, chance of winning \S+%\.$", text, re.M)) == 5
    assert "Assumed, since the table does not say:" in text and "  - The deck has " in text


@pytest.mark.parametrize("at", [0, 2, 3, 41, 42, 43, 70])
def test_advice_on_a_record_is_legal_at_any_move(tmp_path, at):
    advice = json.loads(run("advise", write_game(tmp_path), "--at", at, "--json", "--lines", 3).stdout)
    assert 1 <= len(advice["moves"]) <= 3
    for line in advice["moves"]:
        game = Game.from_record(played_record("random", "greedy", moves=at))
        for move in line["line"]:
            assert game.to_move == advice["seat"]
            game.apply(move)
        assert line["move"] == line["line"][0] and line["text"] and 0 <= line["win_probability"] <= 1


def test_points_counted_by_hand_count_in_the_advice():
    plain, ahead = example_text(), example_text().replace("cave 3", "cave 3\nextra 40")
    before, after = (
        json.loads(run("advise", "-", "--json", stdin=table).stdout)["moves"][0] for table in (plain, ahead)
    )
    # Not all 40: the network has learnt that a leader plays safe and a trailer takes chances.
    assert after["lead"] - before["lead"] == pytest.approx(40, abs=15)
    assert after["win_probability"] > before["win_probability"]
    points = [int(re.search(r"far: Anna (\d+)", run("advise", "-", stdin=table).stdout)[1]) for table in (plain, ahead)]
    assert points[1] - points[0] == 40


@pytest.mark.parametrize("keys", ["algorithm=tree", "evaluator=rollout", "algorithm=pimc,threads=2", "horizon=1"])
def test_advise_shows_the_top_of_any_search(keys):
    arguments = {"stdin": example_text(), "bot": f"ismcts:iterations=200,{keys}"}
    advice = json.loads(run("advise", "-", "--tree", "--json", **arguments).stdout)
    assert advice["moves"][0]["visits"] > 0
    assert advice["moves"][0]["move"] in [it["moves"][0] for it in advice["tree"] if it["depth"] == 0]
    assert all(it["visits"] <= it["available"] for it in advice["tree"])
    assert re.search(r"visits +available +mean lead +move\n +\d+", run("advise", "-", "--tree", **arguments).stdout)


def test_advise_names_what_is_wrong(tmp_path):
    assert "from 0 to 70" in refusal(run("advise", write_game(tmp_path), "--at", 71))
    assert "This game is over" in refusal(run("advise", write_game(tmp_path, moves=None)))
    assert "--at needs a saved game" in refusal(run("advise", "-", "--at", 1, stdin=example_text()))
    assert "Goshawk" in refusal(run("advise", "-", stdin=example_text().replace("Goshawk", "Goshawc")))
    assert "standard input: the record has no" in refusal(run("advise", "-", stdin='{"format": 1}'))
    assert "unknown bot" in refusal(run("advise", "-", stdin=example_text(), bot="deep-blue"))
    assert "cannot analyse" in refusal(run("advise", "-", "--tree", stdin=example_text(), bot="greedy"))
    assert "cannot read" in refusal(run("advise", tmp_path / "none.txt"))


def test_review_json_points_into_the_record(tmp_path):
    moves = played_record("random", "greedy")["moves"]
    mistakes = json.loads(run("review", write_game(tmp_path), "--json").stdout)["mistakes"]
    assert len(mistakes) > 3 and mistakes == sorted(mistakes, key=lambda mistake: -mistake["loss"])
    for mistake in mistakes:
        game = Game.from_record(played_record("random", "greedy", moves=mistake["index"]))
        assert (mistake["seat"], mistake["played"]) == (game.to_move, moves[mistake["index"]])
        assert mistake["better"] == mistake["better_line"][0] and mistake["better_line"] != mistake["played_line"]
        for move in mistake["better_line"]:
            game.apply(move)


def test_review_of_one_seat(tmp_path):
    found = json.loads(run("review", write_game(tmp_path), "--seat", 1, "--json").stdout)
    assert {mistake["seat"] for mistake in found["mistakes"]} == {1}
    assert [player["mean_loss"] is None for player in found["players"]] == [True, False]


def test_the_last_game_is_reviewed_and_its_figure_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert "no saved game yet" in refusal(run("review"))
    remember_place(write_game(tmp_path, bots=[None, "greedy"], started="2025-01-01T20:00:00"))
    text = run("review").stdout
    own, bots = next(past_games()).saved.mean_loss
    assert float(re.search(r"^You .* (\d+\.\d) ", text, re.M)[1]) == pytest.approx(own, abs=0.06)
    assert " 1. Turn " in text and "    Better: " in text and ". That loses " in text
    assert bots is None and "Greedy (move" not in text  # the game goes on, so the bot's hand stays secret


def test_a_bare_record_is_left_as_it_is(tmp_path):
    before = write_game(tmp_path, moves=20).read_bytes()
    assert run("review", tmp_path / "game.json").exit_code == 0
    assert (tmp_path / "game.json").read_bytes() == before


@pytest.mark.parametrize("moves", [0, 1, 2, 3])
def test_a_game_that_has_hardly_begun(tmp_path, moves):
    result = run("review", write_game(tmp_path, moves), "--html", tmp_path / "review.html")
    assert result.stdout.startswith("The game is not finished.")
    assert (tmp_path / "review.html").read_text().endswith("</html>\n")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_names_stay_text(tmp_path):
    path = write_game(tmp_path, names=[ODD_NAME, "</svg><script>"])
    report = run("review", path, "--html", tmp_path / "review.html").stdout
    page = Page(tmp_path / "review.html")
    assert {"svg", "polyline", "article"} <= page.tags and not {"b", "script", "link", "img"} & page.tags
    links = [value for name, value in page.attributes if name in ("href", "src")]
    assert links and all(("id", link.removeprefix("#")) in page.attributes for link in links)
    for text in (page.text, report):
        assert "[red]<b>\\x1b[2J" in text and "</svg><script>" in text and "\x1b" not in text
    assert "\x1b" not in run("advise", path).stdout


def test_review_names_what_is_wrong_and_loses_nothing(tmp_path):
    before = (path := write_game(tmp_path)).read_bytes()
    assert "--seat must be a whole number from 0 to 1" in refusal(run("review", path, "--seat", 2))
    assert "looks like a game" in refusal(run("review", path, "--html", path))
    assert "there is no folder" in refusal(run("review", path, "--html", tmp_path / "none" / "page.html"))
    assert "is not JSON" in refusal(run("review", "-", stdin=before[:100]))
    assert path.read_bytes() == before


def test_a_failing_bot_ends_the_review_with_a_message(tmp_path):
    (tmp_path / "bot.py").write_text("class Bot:\n    def choose(self, view):\n        return 1 / 0\n")
    assert "ZeroDivisionError" in refusal(run("review", write_game(tmp_path), bot=f"py:{tmp_path / 'bot.py'}:Bot"))


@pytest.mark.parametrize("command", ["advise", "review"])
def test_ukrainian_changes_the_report_but_not_the_json(tmp_path, command):
    path = write_game(tmp_path, moves=30)
    assert run(command, path, "--json", "--lang", "uk").stdout == run(command, path, "--json").stdout
    words = set(re.findall("[a-z]{3,}", run(command, path, "--lang", "uk").stdout))
    assert words <= {"advise", "html", "seat"}


def test_the_bots_mistakes_are_not_counted_as_more_of_the_persons(tmp_path):
    path = write_game(tmp_path, moves=None, bots=["random", None])
    seats = [mistake["seat"] for mistake in json.loads(run("review", path, "--json").stdout)["mistakes"]]
    text = run("review", path).stdout
    assert f"Random made {seats.count(0)} mistakes: see --seat 0." in text
    assert re.findall(r"(\d+) smaller mistake", text) == [str(seats.count(1) - 10)] * (seats.count(1) > 10)
