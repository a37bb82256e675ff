"""Two ways to work the real page: by touch alone on a phone, and by keys alone on a large screen."""

from functools import cache
from pathlib import Path

from playing import any_line
from serving import on_disk

from forest_shuffle.play.draft import TICKING

_PAST_A_DOUBLE_TAP = """([x, y]) => {
    const last = window.lastClick;
    return !last || Math.hypot(last.x - x, last.y - y) > 22 || performance.now() - last.timeStamp > 360;
}"""
_SERIOUS_FINDINGS = """async () => (await axe.run()).violations
    .filter((it) => ["serious", "critical"].includes(it.impact))
    .map((it) => [it.id, it.nodes.slice(0, 3).map((node) => [node.html.slice(0, 150), node.failureSummary])])"""
_KEY_TOWARD = """(target) => {
    if (target === document.activeElement) return null;
    const isAfter = document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
    return isAfter ? "Tab" : "Shift+Tab";
}"""


@cache
def _axe():
    return (Path(__file__).parent / "browser/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def half(card, side):
    return f'.hand [data-card="{card}"] .{side or "whole"}'


class Person:
    def __init__(self, page):
        self.page = page

    @property
    def game(self):
        return self.page.url.rpartition("/")[2]

    @property
    def hand(self):
        return self.page.eval_on_selector_all(".hand .card", "(cards) => cards.map((card) => +card.dataset.card)")

    def see(self, selector):
        self.page.wait_for_selector(selector, state="attached")

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def settle(self):
        """Until every tap is answered, and every move that has come is shown."""
        self.see('main[data-busy="false"]')

    def until_asked(self):
        self.see('main[data-busy="false"] :is(.asked, .answers .tool, .poster)')

    def check_access(self):
        self.page.evaluate(f"window.axe || ((() => {{ {_axe()} }})(), 0)")
        assert not (findings := self.page.evaluate(_SERIOUS_FINDINGS)), findings

    def make(self, line, step):
        """Checks that the game took just those moves."""
        start, first = len(on_disk(self.game).moves), line[0]
        is_play = step not in ("pay", *TICKING) and first.kind in ("plant", "place", "sapling")
        if is_play:
            self.pick(first)
        if is_play or step in ("pay", *TICKING):
            for card in (move.card for move in line[is_play:] if move.card):
                if not self.page.locator(f'.hand .ticked[data-card="{card}"]').count():
                    self.tick(card)
            self.answer("confirm")
        elif first.card:
            self.take(first.card)
        else:
            self.answer(first.kind)
        made = on_disk(self.game).moves[start : start + len(line)]
        assert sorted(map(str, made)) == sorted(map(str, line)), (made, line, self.text(".prompt"))

    def decide(self, rng):
        """Says whether there was anything left to decide."""
        self.until_asked()
        game = on_disk(self.game).game()
        if not game.is_over:
            view = game.view(game.to_move)
            assert self.hand == list(view.hand)
            self.make(any_line(view, rng), view.step.kind)
        return not game.is_over


class Thumb(Person):
    CONTEXT = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}  # noqa: RUF012

    def centre(self, selector):
        """Of an element that a finger there would reach."""
        return self.page.locator(selector).first.evaluate("""(target) => {
            target.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = target.getBoundingClientRect();
            const point = [x + width / 2, y + height / 2];
            if (!target.contains(document.elementFromPoint(...point))) throw new Error("something covers it");
            return point;
        }""")

    def press(self, selector):
        point = self.centre(selector)
        while not self.page.evaluate(_PAST_A_DOUBLE_TAP, point):
            self.page.wait_for_timeout(30)
        taps = self.page.evaluate("window.clicks ?? 0")
        self.page.touchscreen.tap(*point)
        self.page.wait_for_function("(taps) => window.clicks > taps", arg=taps)

    def use(self, selector):
        self.press(selector)
        self.settle()

    def pick(self, move):
        self.use(half(move.card, move.side or move.card.faces[0].side))
        if move.kind == "sapling":
            self.answer("sapling")
        elif self.page.locator(".place").count():
            self.use(f'[data-tree="{move.tree}"] .place')

    def tick(self, card):
        self.use(half(card, card.faces[-1].side))

    def take(self, card):
        self.use(f'.clearing [data-card="{card}"]')

    def answer(self, name):
        is_second = name == "draw" and self.page.locator('[data-step="second_draw"]').count()
        self.use(".deck" if is_second else f'.answers [data-key="{name}"]')


class Typist(Person):
    CONTEXT = {"viewport": {"width": 1920, "height": 1080}}  # noqa: RUF012

    def key(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def press(self, selector):
        target = self.page.locator(selector).first
        for _attempt in range(100):
            if not (key := target.evaluate(_KEY_TOWARD)):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {selector}")

    def use(self, selector):
        self.press(selector)
        self.settle()

    def pick(self, move):
        self.tick(move.card)
        if move.kind == "sapling":
            return self.key("s")
        if not self.page.locator(half(move.card, move.side) + ".picked").count():
            self.key("o")
        if self.page.locator(".place").count():
            self.use(f'[data-tree="{move.tree}"] .place')

    def tick(self, card):
        self.key(str((self.hand.index(card) + 1) % 10))

    def take(self, card):
        while not self.page.locator(f'.clearing [data-card="{card}"]:focus').count():
            self.page.keyboard.press("c")
        self.key("Enter")

    def answer(self, name):
        is_led_there = name == "confirm" and self.page.locator(".hand .card.picked").count()
        self.key("Enter" if is_led_there else {"draw": "d", "use": "y", "keep": "y", "confirm": "y"}.get(name, "n"))
