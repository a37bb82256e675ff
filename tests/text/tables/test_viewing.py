import pytest
from worded import EXAMPLE, game_at, in_english, reference  # noqa: F401

from forest_shuffle import Game
from forest_shuffle.text.language import using_language
from forest_shuffle.text.tables import TableError, example_text, score_table, table_text, table_view


def read(text):
    return table_view(text, "table")


def shown(view):
    """What a table keeps of a view: which of two cards with the same visible face lies where is lost."""
    forests = [
        [(tree.face, sorted(repr((side, card.face(side))) for side, card in tree.dwellers())) for tree in forest]
        for forest in view.forests
    ]
    rivals = [known for seat, known in enumerate(view.known) if seat != view.seat]
    loose = [sorted(repr(card.faces) for card in cards) for cards in (view.hand, view.clearing, *rivals)]
    return forests, loose, view.seat, view.hand_sizes, view.caves, view.deck_size, view.winters, view.scores()


def test_the_example():
    view, names, extra, _ = read(EXAMPLE)
    assert example_text() == EXAMPLE
    assert (names, extra, view.seat, view.to_move, view.step.kind) == (("Anna", "Ben"), (0, 0), 0, 0, "turn")
    assert (view.hand_sizes, view.caves, view.deck_size, view.winters) == ((2, 5), (3, 0), 61, 0)
    assert [[card.name for card in cards] for cards in (view.hand, view.known[1], view.clearing, view.gone)] == [
        ["Linden", "Goshawk/Moss"],
        ["Oak"],
        ["Birch", "Lynx/Raccoon"],
        ["Sycamore"],
    ]


@pytest.mark.parametrize("text", [EXAMPLE.replace("cave 3", "cave 3\ndrawn 1"), EXAMPLE + "drawn 1"])
def test_after_one_card_only_a_second_is_left(text):
    assert {move.kind for move in read(text).view.legal_moves()} == {"draw", "take"}


def test_what_is_left_out_is_assumed_aloud():
    table = read("player A\nextra 7\nplayer B\nhand: Moss/Goshawk, Blackthorn\ngone: Wolf")
    assert (table.view.seat, table.extra) == (1, (7, 0))
    assert table.assumptions == (
        "The boxes in play: base game and Woodland Edge.",
        "A holds 5 cards.",
        "The cave is empty for A and B.",
        "The clearing is empty.",
        "The deck has 134 cards, winters included.",
        "No winter has come.",
        "Blackthorn on line 4 is Blackthorn (Birch).",
        "Wolf on line 5 is Bechstein's Bat (Oak)/Wolf (Silver Fir).",
    )


@pytest.mark.parametrize(
    ("given", "deck", "winters"), [("deck 45", 45, 0), ("deck 44", 44, 1), ("deck 1", 1, 2), ("winters 2", 43, 2)]
)
def test_the_deck_and_the_winters_follow_from_each_other(given, deck, winters):
    view = read(f"player A\nhand:\nplayer B\n{given}").view
    assert (view.deck_size, view.winters) == (deck, winters)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("hand: Linden, Goshawk/Moss", "hand 2", 0, "List the hand"),
        ("hand 5 with Oak", "hand: Oak", 15, "Only the hand of the player to move"),
        ("hand 5 with Oak", "hand 1 with Oak x2", 15, "More cards are named"),
        ("hand 5 with Oak", "hand 11", 15, "from 0 to 10"),
        ("hand 5 with Oak", "drawn 1", 15, "Only the player whose hand is listed"),
        ("hand: Linden,", "hand: Birch x9, Beech,", 11, "More cards are named"),
        ("hand: Linden, Goshawk/Moss", "hand: Birch x9, Oak\ndrawn 1", 12, "no second card"),
        ("Goshawk/Moss", "Goshawk", 11, "Goshawk/Common Toad, Goshawk/Hedgehog"),
        ("Goshawk/Moss", "Goshawk/Mole", 11, "No card is"),
        ("gone: Sycamore", "gone: Goshawk/Moss", 18, "one too many"),
        ("deck 61", "deck 150", 19, "from 3 to 143"),
        ("deck 61", "deck 2", 19, "from 3 to 143"),
        ("winters 0", "winters 3", 20, "has ended this game"),
        ("Oak\nhand:", "Oak: right Roe Deer (Birch)\nhand:", None, "How many Birch symbols"),
    ],
)
def test_faults_that_matter_to_advice(old, new, line, words):
    with pytest.raises(TableError) as caught:
        read(EXAMPLE.replace(old, new))
    assert all(line in (found, None) and words in sentence for found, sentence in caught.value.faults)


def test_one_player_can_be_scored_but_not_advised():
    with pytest.raises(TableError, match="at least two players"):
        read("player A\nhand: Oak")


@pytest.mark.parametrize(("number", "case"), [*enumerate(reference("games"))][::2])
def test_a_written_position_reads_back(number, case):
    record = case["record"]
    with using_language(("en", "uk")[number // 2 % 2]):
        for index in range(number, len(record["moves"]), 131):
            view = game_at(record, index).view(index % record["players"])
            back = read(table_text(view))
            assert shown(back.view) == shown(view)
            assert back.assumptions == ()
        ended = game_at(record)
        assert [player.score for player in score_table(table_text(ended.view(0)), "table").players] == ended.scores()


def test_names_and_extra_points_read_back():
    view = Game(players=4, seed=1).view(0)
    back = read(table_text(view, ["hard", "hard", "#x\nOak # y", "[red]<b> #2"], [0, -3, 0, 0]))
    assert back.names == ("hard 1", "hard 2", "x\\nOak y 3", "[red]<b> #2 4")
    assert back.extra == (0, -3, 0, 0)
