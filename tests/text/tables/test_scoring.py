import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from worded import EXAMPLE, TESTS, in_english, reference  # noqa: F401

from forest_shuffle.engine.cards import SPECIES
from forest_shuffle.text.language import languages, using_language
from forest_shuffle.text.names import species_name
from forest_shuffle.text.printed_names import EDITIONS, printed_names
from forest_shuffle.text.tables import TABLE_LIMIT, TableError, score_table, table_view
from forest_shuffle.text.tables.faults import MOST_FAULTS, Faults
from forest_shuffle.text.tables.scoring import score_sheet
from forest_shuffle.text.tables.syntax import read_sheet
from forest_shuffle.text.tables.tongues import Tongues
from forest_shuffle.text.tables.words import KEYWORDS, keyword_of, keyword_text, species_fitting


def scores(text):
    return [player.score for player in score_table(text, "table").players]


def faults(text):
    with pytest.raises(TableError) as caught:
        score_table(text, "table")
    return caught.value.faults


@pytest.mark.parametrize("case", reference("tables"), ids=lambda case: case["name"])
def test_reference_tables(case):
    assert scores(case["table"]) == case["scores"]


@pytest.mark.parametrize("case", reference("typed-tables"), ids=lambda case: case["why"])
def test_tables_as_people_type_them(case):
    assert scores(case["table"]) == scores(case["same_as"]) == case["scores"]


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        (TESTS / "samples" / "table-uk.txt").read_text(encoding="utf-8"),
        EXAMPLE.upper(),
        EXAMPLE.lower(),
        EXAMPLE.replace(",", ";"),
        EXAMPLE.replace(" ", " \t\u00a0"),
        EXAMPLE.replace(", ", ",").replace(": ", ":").replace(" (", "("),
        EXAMPLE.replace("\n", ",,\r\n\r\n"),
        EXAMPLE.replace("\n", "\r"),
        "\ufeffFriday's game\nPlayers: Anna, Ben\nWinter game 2026\n=====\n" + EXAMPLE,
    ],
)
def test_the_example_however_it_is_typed(text):
    assert scores(text) == [16, 8]
    assert table_view(text, "table").view == table_view(EXAMPLE, "table").view


@pytest.mark.parametrize(
    ("forest", "score"),
    [
        ("Birch: Jay, Moss", 4),
        ("Birch: left hare x3, Fox", 16),
        ("Birch: Lynx x2", 1),
        ("Birch: left 2 hares", 5),
        ("Birch top Jay left Bechstein’s bat", 4),
        ("Birch:topJay,rightRedFox", 4),
        ("Birch\n  top: Jay\n  bottom: none", 4),
        ("Birch: Jay (top), Badger on the left", 6),
        ("Birch #1: top Jay  # the old one", 4),
        ("Silver-Fir: top SilverWashed Fritillary", 2),
        ("Birch x3\nSaplings ×2\n2x Oak\nSycamore (x2)", 21),
        ("1. Birch\n- Birch", 2),
        ("Дуб: зверху бiлка; ліворуч заєць х2", 9),  # with a Latin i and a Cyrillic х
        ("cave: 3 cards\nextra -4\nextra +10", 9),
        ("Birch: left Roe Deer", 4),  # Linden or Silver Fir: the same either way
        ("Birch: left Roe Deer (Linden), right Wolf", 9),
        ("Birch: left Roe Deer (Linden), right Lynx/Roe Deer", 17),
        ("Birch: left Roe Deer\nBirch: left Roe Deer", 8),  # one of each, in either order
        ("Birch: left Wildcat, right Squeaker (Woodland Edge)", 4),
        ("Birch: left Wildcat, right Squeaker (Oak)", 3),
        ("Birch: left Bison, top Bullfinch", 3),
        ("Sapling: left Squeaker, right Squeaker\nSapling: left Squeaker, right Squeaker\nSapling: left Squeaker", 5),
        ("Beech x10\nhand: Beech", 50),
        ("Birch: Lynx", 1),
        ("Birch: left hare\nLarch", 5),  # either hare scores 1
        ("Birch: top Butterfly", 1),
        ("3 Birch", 3),
        ("two birches, 2 lindens and a sycamore", 13),
        ("Birch – three hares – fox", 16),
        ("Birch -> left 3x rabbit; right fox", 16),
        ("Birch\n7 cards in the cave", 8),
        ("Maple tree: hawk", 4),
        ("Bouleau: left Lièvre d’Europe x3, right Renard roux", 16),
        ("Brzoza: Sojka zwyczajna", 4),
        ("Birke: links 3 Feldhasen, rechts Fuchs\nHoehle: 2", 18),
        ("Birch: left Roe Deer (Linden), right Lynx\nsymbols Linden 2", 17),
        ("Birch: left Roe Deer (Linden), right Lynx\n1 Linden symbol", 14),
    ],
)
def test_other_ways_to_type_a_forest(forest, score):
    assert scores(f"player Anna\n{forest}") == [score]


@pytest.mark.parametrize(
    ("forest", "line", "words"),
    [
        ("Beech\n" * 11, 12, "one too many: the boxes hold 10"),
        ("Birch: bottom Chaffinch", 2, "cannot go on that side, only top"),
        ("Chaffinch", 2, "is no tree or shrub"),
        ("Birch: left Beech", 2, "needs a line of its own"),
        ("Birch: left deer", 2, "Red Deer or Roe Deer"),
        ("Birch: top Butterfly\nBirch: top Peacock", 2, "could be Camberwell Beauty"),
        ("Birch: top Highland Cow", 2, "add its points by hand: “extra 5”"),
        ("Birch\nBrich\nOak", 3, "Did you mean Birch?"),
        ("Birch: right Roe Deer\nsymbols Oak 2", 3, "cannot show that many"),
        ("Birch: top Chafinch", 2, "Did you mean Chaffinch?"),
        ("Birch: bottom Mosss", 2, "Did you mean Moss"),
        ("Береза: зверху Зяблік", 2, "Did you mean Chaffinch?"),
        ("Birch: botom Moss", 2, "Did you mean “bottom”?"),
        ("cav 3", 2, "Did you mean “cave”?"),
        ("expansions none\nBirch: left Marmot", 3, "comes with Alpine"),
        ("Birch: bottom Toad x3", 2, "Up to 2"),
        ("Birch: top Peacock, top Emperor", 2, "Stinging Nettle"),
        ("Birch: top Peacock, top Emperor, bottom Netle", 2, "Did you mean Stinging Nettle?"),
        ("Birch: left Mountain Hare x2", 2, "cannot share"),
        ("Birch: left Roe Deer (Birch)", 2, "(Linden) or (Silver Fir)"),
        ("Oak: left Gnat\nOak: right Bee\nOak: right Bee", 4, "one too many"),  # one card holds a Gnat and a Bee
        ("Oak\n2 Birch", 3, "line's number, or how many"),
        ("Birch x2: top Jay", 2, "without a count"),
        ("Birch x99999999999", 2, "from 1 to 230"),
        ("Sapling x230\nSapling", 3, "more trees than"),
        ("Birch: left Lynx (Linden", 2, "bracket"),
        ("Birch: top", 2, "no card for it"),
        ("cave 3.5", 2, "whole number"),
        ("extra - 3", 2, "whole number"),
        ("cave 3\ncave 4", 3, "already given on line 2"),
        ("player Anna", 2, "has this name too"),
        ("player B\nplayer C\nplayer D\nplayer E\nplayer F", 6, "at most 5"),
    ],
)
def test_a_fault_has_its_line_and_cause(forest, line, words):
    ((found, sentence),) = faults(f"player Anna\n{forest}")
    assert found == line
    assert words in sentence


@pytest.mark.parametrize("text", ["Oak\nplayer Anna", "expansons alpine\nplayer Anna", "dek 40\nplayer Anna"])
def test_a_part_of_the_table_is_not_taken_for_a_title(text):
    assert [line for line, _ in faults(text)] == [1]


@pytest.mark.parametrize(
    ("forest", "low", "high", "questions"),
    [
        ("Birch: right Roe Deer", 4, 7, ["Which colour does Roe Deer show?"]),
        ("Birch: left Roe Deer (Linden)\nBirch: right Lynx", 15, 18, ["Which colour does Lynx show?"]),
        ("Birch: left Wildcat, right Squeaker", 3, 4, ["Which colour does Squeaker show?"]),
        (
            "Birch: left Roe Deer (Linden), right Lynx, top Tawny Owl\nBirch: right Fox, bottom Moss, left hare x3",
            35,
            44,
            ["How many Linden symbols are in your forest?"],
        ),
    ],
)
def test_missing_colours_give_a_range_that_the_answers_settle(forest, low, high, questions):
    text = f"player Anna\n{forest}"
    [player] = score_table(text, "table").players
    assert (player.score, player.most, [it.text for it in player.questions]) == (low, high, questions)
    settled = set()
    for choice in range(len(player.questions[0].choices)):
        sheet = read_sheet(text, Faults("table"))
        score_sheet(sheet, Faults("table")).questions[0].answer(sheet, choice)
        [answered] = score_sheet(sheet, Faults("table")).players
        assert not answered.questions
        settled.add(answered.score)
    assert (min(settled), max(settled)) == (low, high)


@pytest.mark.parametrize("code", EDITIONS)
def test_every_printed_name_means_its_species_among_others_of_its_language(code):
    names = {species: name for species, name in printed_names(code).items() if name}
    for spell in (str, lambda name: unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode()):
        kept = {species: spell(name) for species, name in names.items() if not {*name} & {*"łŁßœ"}}
        tongues = Tongues(kept.values())
        assert {species: {*tongues.meant(name).species} for species, name in kept.items()} == {it: {it} for it in kept}


def test_all_faults_come_at_once():
    text = "expansions edgy\nplayer A\nBrich: top Chafinch\ncave x\nOak: bottom Jay\nOak: Lynx (Oak)\ngone: Oka"
    assert [line for line, _ in faults(text)] == [1, 3, 3, 4, 5, 6, 7]


def test_limits():
    assert len(faults("player A\n" + "Okk\n" * 1000)) == MOST_FAULTS
    assert faults("player A\n" + "gone: Oak x100\n" * 50) == [(22, "A table names at most 2000 cards.")]
    assert "at most 262,144" in faults("#" * (TABLE_LIMIT + 1))[0][1]


def test_equal_scores_share_the_win():
    assert score_table("player A\nBirch\nplayer B\nplayer C\nextra 1", "table").winners == ["A", "C"]


@pytest.mark.parametrize("code", languages())
def test_every_name_and_keyword_reads_back_as_itself(code):
    with using_language(code):
        assert all(species_fitting(species_name(name)) == {name} for name in SPECIES)
        assert all(keyword_of(keyword_text(keyword)) == keyword for keyword in KEYWORDS)


PIECES = [*EXAMPLE.split("\n", 3)[3].split(" "), *"\n\n\n:,()/#-x0", "player", "hand", "drawn 1", "x200", "Squeaker"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 60), st.sampled_from(PIECES) | st.text(max_size=3)), max_size=4))
def test_a_damaged_table_gives_a_playable_view_or_our_error(edits):
    words = EXAMPLE.split("\n", 3)[3].split(" ")
    for place, piece in edits:
        words[place % len(words)] = piece
    try:
        view = table_view(" ".join(words), "table").view
    except TableError as error:
        assert error.faults
    else:
        assert view.sample(1).legal_moves()
