"""The score pad, on a phone."""

import pytest
from browsing import Thumb, Typist
from coached import played_game

from forest_shuffle.engine.cards import COLOURS
from forest_shuffle.play.pad.planting import ROUND
from forest_shuffle.text.tables.words import SAPLING

CARDS = 40


def a_real_forest(expansions):
    """The first of 40 cards or more that slow bots grow, with its points."""
    for seed in range(100):
        game = played_game("greedy", "greedy", expansions=expansions, seed=seed).game()
        view = game.view(0)
        if sum(1 + len([*tree.dwellers()]) for tree in view.forests[0]) >= CARDS:
            return view.forests[0], view.caves[0], game.scores()[0]
    raise AssertionError("no forest is large enough")


class Scorer:
    """Taps what is in sight. For any other card it taps the search box and a letter at a time, and each counts."""

    def __init__(self, person):
        self.person, self.keys = person, 0

    def is_in_sight(self, selector):
        return self.person.page.locator(selector).evaluate_all("""([offer]) => {
            const box = offer?.getBoundingClientRect();
            return !!box && offer.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
        }""")

    def put(self, species):
        offer, letters = f'.offers [data-key="{species}"]', iter(species.split()[-1])
        if not self.is_in_sight(offer):
            self.person.press(".picker input")
        while not self.is_in_sight(offer):
            self.person.page.keyboard.type(next(letters))
            self.keys += 1
        self.person.use(offer)

    def plant(self, number, tree):
        if self.person.page.locator(".new-tree").count():
            self.person.use(".new-tree")
        self.put(tree.face.name if tree.face else SAPLING)
        for side in ROUND[1:]:
            for card in getattr(tree, side):
                if not self.person.page.locator(cell := f'[data-tree="{number}"] [data-side="{side}"].current').count():
                    self.person.use(cell.removesuffix(".current"))
                self.put(card.face(side).name)

    def answer(self, forest):
        faces = [tree.face for tree in forest if tree.face]
        faces += [card.face(side) for tree in forest for side, card in tree.dwellers()]
        while (asked := self.person.page.locator(".panel > .asking")).count():
            text, _, place = asked.first.locator("p").inner_text().partition("?")
            if text.startswith("How many"):
                marks = [it for it in COLOURS if it in text] + ["edge"] * ("Edge" in text)
                answer = sum(face.colour in marks or face.box in marks for face in faces)
            else:
                tree = forest[int(place.rpartition("#")[2]) - 1]
                sides = [it for it in ROUND[1:] if it in place.lower().replace("below", "bottom")]
                answer = (getattr(tree, sides[0])[0].face(sides[0]) if sides else tree.face).colour
            self.person.use(f'.panel > .asking button:text-matches("^{answer}(,|$)")')


@pytest.mark.parametrize("expansions", [(), ("alpine", "edge")])
def test_forty_cards_take_at_most_a_hundred_taps(visit, host, expansions):
    forest, cave, score = a_real_forest(expansions)
    name = host.post("pads", {}).json["pad"]
    host.post(f"pads/{name}/text", {"text": f"expansions {','.join(expansions) or 'none'}\nplayer A\ncave {cave}"})
    person = visit(Thumb, f"pad/{name}")
    person.see(".offers")
    scorer = Scorer(person)
    for number, tree in enumerate(forest):
        scorer.plant(number, tree)
    person.check_access()
    person.press('.tool[data-key="crown"]')
    scorer.answer(forest)
    person.check_access()
    taps, cards = person.page.evaluate("clicks") + scorer.keys, sum(1 + len([*it.dwellers()]) for it in forest)
    print(f"{taps} taps for {cards} cards")
    assert taps <= 100 * cards / CARDS
    person.page.reload()
    assert person.text(".forester b") == str(score)


@pytest.mark.usefixtures("quick_coach")
def test_typing_a_few_letters_and_asking_for_advice(visit):
    person = visit(Typist)
    person.press(".pad-start")
    for letters in ("buche", "chaf"):
        person.page.get_by_label("Find a card").fill(letters)
        person.key("Enter")
    assert person.text(".forester b") == "5"
    person.press('.tool[data-key="hint"]')
    person.use(".to-hand")
    person.page.locator("dialog input").fill("wolf/gnat")
    person.use("dialog .spread button")
    person.check_access()
    person.key("Escape")
    person.check_access()
    person.press(".pad-sheet .main")
    person.see("dialog :text('Draw')")
