"""Reads a table's lines into a sheet: who has what, with the cards' names still as they were typed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from forest_shuffle.engine.cards import CARDS, EXPANSIONS, SIDES
from forest_shuffle.engine.colours import Counts, Mark
from forest_shuffle.engine.setup_rules import HAND_LIMIT, MAX_PLAYERS, WINTERS
from forest_shuffle.text.language import _
from forest_shuffle.text.tables.faults import TABLE_LIMIT, Faults, LineError, not_known, one_of, typed
from forest_shuffle.text.tables.items import Item, read_items, read_mark, whole_number
from forest_shuffle.text.tables.players import bare_name, find_players
from forest_shuffle.text.tables.tongues import Tongues
from forest_shuffle.text.tables.words import (
    HOSTS,
    is_at_home,
    key,
    keyword_of,
    keyword_text,
    nearest_keywords,
    species_fitting,
)

LONGEST_NAME = 100
MOST_CARDS = 2000  # named in one table; the game has 230
_RANGES = {
    "cave": (0, len(CARDS)),
    "extra": (-9999, 9999),
    "drawn": (0, 1),
    "deck": (0, len(CARDS) + WINTERS),
    "winters": (0, WINTERS),
}
STATEMENTS = ("player", "expansions", "hand", "clearing", "gone", "symbols", *_RANGES)
_OF_A_PLAYER = ("cave", "extra", "hand", "symbols")
_REPEATABLE = ("extra", "gone", "symbols")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))
_COMMENT = re.compile(r"#|^//")
_TREE_NUMBER = re.compile(r"(?<=[^\W\d_]|\)) ?[#№] ?\d{1,3}(?= ?:|$)")  # "Beech #3: ...", as advice names a tree
_COMMENT_AFTER_NAME = re.compile(r"\s#(?!\d)")
_BULLET = re.compile(r"(?:[-–—*•>]+|\d{1,3}[.)])\s*(?=[^\W\d_])")
_DECORATION = " \t-–—=_*~`.,;\"'|"
_FIRST_WORDS = re.compile(r"([^\W\d_]+)(\s+[^\W\d_]+)?")
_AFTER_KEYWORD = re.compile(r"\s*(?:[:=,;]|[-–—](?=\s))?\s*")


@dataclass
class TreeLine:
    line: int
    host: Item | None  # None where it has a fault, and the same for a dweller
    dwellers: list[Item | None]


@dataclass
class TypedPlayer:
    name: str
    line: int
    trees: list[TreeLine] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)  # cave, extra, drawn, and the hand's size if it is not listed
    hand: list[Item | None] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)  # where each keyword stands
    lists_hand: bool = False
    symbols: dict[Mark, tuple[int, int]] = field(default_factory=dict)  # each count's line, and the count

    @property
    def counts(self) -> Counts:
        return {mark: count for mark, (_line, count) in self.symbols.items()}


@dataclass
class Sheet:
    titles: list[str] = field(default_factory=list)
    expansions: tuple[str, ...] | None = None
    players: list[TypedPlayer] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)  # deck, winters, and `drawn` where it is under no player
    lists: dict[str, list[Item | None]] = field(default_factory=lambda: {"clearing": [], "gone": []})
    lines: dict[str, int] = field(default_factory=dict)

    def items(self) -> Iterator[Item]:
        for player in self.players:
            for tree in player.trees:
                yield from filter(None, (tree.host, *tree.dwellers))
            yield from filter(None, player.hand)
        for items in self.lists.values():
            yield from filter(None, items)

    def change(self, changed: Callable[[Item], Item]) -> None:
        trees = [tree for player in self.players for tree in player.trees]
        for tree in trees:
            tree.host = tree.host and changed(tree.host)
        for items in (*(it.dwellers for it in trees), *(it.hand for it in self.players), *self.lists.values()):
            items[:] = [item and changed(item) for item in items]

    def replace(self, old: Item, new: Item) -> None:
        self.change(lambda item: new if item is old else item)

    def rename(self, meant: Callable[[str], str], line: int | None = None) -> None:
        """On that line, or on all."""

        def renamed(item: Item) -> Item:
            faces = tuple(face._replace(name=meant(face.name)) for face in item.faces)
            return item._replace(faces=faces) if line in (None, item.line) else item

        self.change(renamed)


def _one_by_one(items: Iterable[Item | None]) -> list[Item | None]:
    """So that each can be given a colour of its own."""
    return [item and item._replace(copies=1) for item in items for _ in range(item.copies if item else 1)]


def _is_host(item: Item | None) -> bool:
    return bool(item and not item.side and (fit := species_fitting(item.faces[0].name)) and fit <= HOSTS)


def _cleaned(raw: str) -> str:
    raw = raw.translate(_INVISIBLE).strip()
    if raw.startswith('"') and raw.rstrip(",;\t").endswith('"'):
        raw = raw.rstrip(",;\t")[1:-1]  # a spreadsheet's cell
    return raw[bullet.end() :] if (bullet := _BULLET.match(raw)) else raw


def _without_comment(raw: str) -> str:
    return unicodedata.normalize("NFKC", _COMMENT.split(_TREE_NUMBER.sub("", raw, count=1), maxsplit=1)[0])


def _keyword_first(text: str) -> str:
    """As "symbols 5 Linden" for "5 Linden symbols", and "cave 7" for "7 cards in the cave"."""
    words = re.findall(r"\d+|[^\W\d_]+", text)[:8]
    keywords = [*map(keyword_of, words)]
    if "symbols" in keywords[1:] and any(map(str.isdecimal, words)):
        return " ".join([words.pop(keywords.index("symbols")), *words])
    is_cave = re.fullmatch(r"\d+\s+[^\d:,;]+", text.strip()) and keywords[-1] == "cave" and len(words) <= 5
    return f"{words[-1]} {words[0]}" if is_cave and not any(map(species_fitting, words[1:-1])) else text


def _split_keyword(text: str) -> tuple[str | None, str]:
    if found := _FIRST_WORDS.match(text):
        for end in (found.end(), found.end(1)):
            if keyword := keyword_of(text[:end]):
                return keyword, text[end:]
    return None, text


def _value(rest: str) -> str:
    found = _AFTER_KEYWORD.match(rest)
    return rest[found.end() if found else 0 :].rstrip(" \t,;")


def _number(keyword: str, rest: str) -> int:
    # After `extra` a dash may be a minus, so there it is never taken for a mere separator.
    text = rest.lstrip(" \t:=,;") if keyword == "extra" else _value(rest)
    digits, _space, unit = " ".join(text.replace("−", "-").replace("–", "-").split()).rstrip(" .,;").partition(" ")
    if keyword_of(digits) == "none" and not unit:
        return 0
    is_plain = not unit or keyword_of(unit) == "cards"
    return whole_number(digits if is_plain else "", *_RANGES[keyword], typed(keyword_text(keyword)))


def read_expansions(text: str) -> tuple[str, ...]:
    named: set[str | None] = set()
    for word in filter(key, re.findall(r"[^\W_]+|\S", text)):
        keyword = keyword_of(word)
        if keyword not in (*EXPANSIONS, "none", "base", "both", "and"):
            known = one_of([keyword_text(keyword) for keyword in ("none", *EXPANSIONS, "both")])
            raise LineError(_("{text} is no expansion. Write {choices}.").format(text=typed(word), choices=known))
        named |= {*EXPANSIONS} if keyword == "both" else {keyword}
    chosen = tuple(name for name in EXPANSIONS if name in named)
    if chosen and "none" in named:
        raise LineError(_("This line names an expansion and also says that there are none."))
    return chosen


class _Reader:
    def __init__(self, faults: Faults) -> None:
        self.sheet, self.faults = Sheet(), faults
        self.line = self.cards = 0
        self.player: TypedPlayer | None = None
        self.tree: TreeLine | None = None  # that a line starting with a side goes on with
        self.is_counted = False  # whether that is one of several on its line

    def read(self, raw: str) -> None:
        keyword, rest = _split_keyword(raw)
        if keyword == "player":
            self.begin_player(_value(_COMMENT_AFTER_NAME.split(rest, maxsplit=1)[0]))
            return
        text = _keyword_first(_without_comment(raw)) if self.player else _without_comment(raw)
        if not text.strip(_DECORATION):
            return
        keyword, rest = _split_keyword(text)
        if self.player is None and self._is_title(keyword, text, rest):
            self.sheet.titles.append(" ".join(text.split()))
        elif keyword in STATEMENTS:
            self.tree = None
            self._statement(keyword, rest)
        else:
            self._tree(text, goes_on=keyword in SIDES)

    def _is_title(self, keyword: str | None, text: str, rest: str) -> bool:
        """Above the first player anything may stand, except what looks meant as a part of the table."""
        if keyword in STATEMENTS:
            return keyword == "symbols" or (keyword in _RANGES and not re.match(r"[-+]?\d{1,3}(?!\d)", _value(rest)))
        first, _space, others = " ".join(text.replace(":", " ").split()).partition(" ")
        if is_at_home(re.split(r"[:(,;]", text)[0]):
            return False
        says_boxes = keyword_of(others.replace(",", " ").partition(" ")[0]) in (*EXPANSIONS, "none", "both")
        if (says_boxes or others.isdigit()) and (meant := nearest_keywords(first, STATEMENTS)):
            raise LineError(no_keyword(first, meant))
        return True

    def begin_player(self, name: str) -> None:
        players = self.sheet.players
        name = " ".join(name.removesuffix(":").split()) or _("Player {number}").format(number=len(players) + 1)
        self.player, self.tree = TypedPlayer(name, self.line), None
        if len(players) == MAX_PLAYERS:
            raise LineError(_("A table has at most {n} players.").format(n=MAX_PLAYERS))
        players.append(self.player)
        if len(name) > LONGEST_NAME:
            raise LineError(_("A name has at most {n} letters.").format(n=LONGEST_NAME))
        if twin := next((other for other in players[:-1] if other.name == name), None):
            raise LineError(_("The player on line {line} has this name too.").format(line=twin.line))

    def _current_player(self) -> TypedPlayer:
        if self.player is None:
            # The lines that follow are still checked, without repeating this fault.
            self.player = TypedPlayer("", self.line)
            self.sheet.players.append(self.player)
            example = typed(keyword_text("player") + " " + _("Anna"))
            self.faults.add(self.line, _("A line such as {example} must come before this.").format(example=example))
        return self.player

    def _statement(self, keyword: str, rest: str) -> None:
        sheet = self.sheet
        # `drawn` is a player's, unless it stands among the lines about the whole table.
        in_player = self.player is not None and self.player.line > max(sheet.lines.values(), default=0)
        owner = self._current_player() if keyword in _OF_A_PLAYER or (keyword == "drawn" and in_player) else sheet
        if owner.lines.setdefault(keyword, self.line) != self.line and keyword not in _REPEATABLE:
            message = _("{keyword} was already given on line {line}.")
            raise LineError(message.format(keyword=typed(keyword_text(keyword)), line=owner.lines[keyword]))
        if keyword in _RANGES:
            owner.numbers[keyword] = owner.numbers.get(keyword, 0) + _number(keyword, rest)
        elif keyword == "expansions":
            sheet.expansions = read_expansions(rest)
        elif keyword == "symbols":
            self._symbols(self._current_player(), rest)
        elif keyword == "hand":
            self._hand(self._current_player(), _value(rest))
        else:
            sheet.lists[keyword] += self._cards(_value(rest))

    def _symbols(self, player: TypedPlayer, text: str) -> None:
        digits = re.findall(r"[-+]?\d[\d.]*", text.replace(" - ", " "))
        count = whole_number("".join(digits[:1] * (len(digits) == 1)), 0, len(CARDS), typed(keyword_text("symbols")))
        words = ("," if keyword_of(it) in ("or", "and") else it for it in re.findall(r"[^\W\d_]+|[,;/+]", text))
        mark = frozenset(read_mark(it) for it in re.split("[,;/+]", " ".join(words)) if key(it)) or {read_mark("")}
        if (earlier := player.symbols.setdefault(frozenset(mark), (self.line, count))[0]) != self.line:
            message = _("{keyword} was already given on line {line}.")
            raise LineError(message.format(keyword=typed(keyword_text("symbols")), line=earlier))

    def _items(self, text: str, has_host: bool = False) -> list[Item | None]:
        items = read_items(self.line, text, self.faults, has_host)
        self.cards += sum(item.copies if item else 1 for item in items)
        if self.cards > MOST_CARDS:
            self.faults.add(self.line, _("A table names at most {n} cards.").format(n=MOST_CARDS))
            self.faults.raise_any()
        return items

    def _cards(self, text: str) -> list[Item | None]:
        return [] if text == "0" else self._items(text)

    def _hand(self, player: TypedPlayer, text: str) -> None:
        size = re.match(r"[-+]?\d+(?!\d|\s*[xXхХ×*])", text)
        if size is None:
            player.lists_hand, player.hand = True, self._cards(text)
            return
        player.numbers["hand"] = whole_number(size[0], 0, HAND_LIMIT, typed(keyword_text("hand")))
        rest = text[size.end() :]
        for optional in ("cards", "with"):
            keyword, after = _split_keyword(rest.lstrip(" \t,;:"))
            rest = after if keyword == optional else rest
        player.hand = self._cards(_value(rest))

    def _tree(self, text: str, goes_on: bool) -> None:
        player = self._current_player()
        if goes_on:
            if self.tree and self.is_counted:
                raise LineError(_("Give a tree that holds cards a line of its own, without a count."))
            if self.tree is None:
                raise LineError(_("A line starts with its tree, shrub or sapling."))
            self.tree.dwellers += _one_by_one(self._items(text))
            return
        items = self._items(text, has_host=True)
        if not items:
            return
        host, dwellers = items[0], _one_by_one(items[1:])
        if host and host.may_be_numbered and host.copies == len({it.line for it in player.trees}) + 1:
            message = _(
                "Is {n} this line's number, or how many there are? Write “{n}.” before the name, or x{n} after it."
            )
            raise LineError(message.format(n=host.copies))
        if ":" not in text and all(map(_is_host, items)):
            player.trees += [TreeLine(self.line, it, []) for it in _one_by_one(items)]
        else:
            player.trees.append(TreeLine(self.line, host, dwellers))
        self.tree = player.trees[-1]
        self.is_counted = sum(it.copies if it else 1 for it in items) > 1 and not self.tree.dwellers


def no_keyword(word: str, meant: list[str]) -> str:
    return not_known(word, [typed(keyword_text(keyword)) for keyword in meant])


def read_sheet(text: str, faults: Faults) -> Sheet:
    if len(text) > TABLE_LIMIT:
        faults.add(0, _("A table has at most {n} characters.").format(n=f"{TABLE_LIMIT:,}"))
        faults.raise_any()
    reader = _Reader(faults)
    lines = [line and _cleaned(line) for line in re.split(r"\r\n|[\n\r\x85\u2028\u2029]", text)]
    bare = [line and _without_comment(line) for line in lines]
    players = find_players(bare)
    for reader.line, line in enumerate(lines, 1):
        if line:
            with faults.at(reader.line):
                if (doubt := players.get(reader.line - 1)) is None:
                    reader.read(line)
                elif doubt:
                    raise LineError(doubt)
                else:
                    reader.begin_player(bare_name(bare[reader.line - 1]))
    reader.sheet.rename(cache(Tongues(face.name for item in reader.sheet.items() for face in item.faces).meant))
    if not reader.sheet.players:
        faults.add(0, _("The table has no players. `forest-shuffle score --example` prints one to start from."))
    return reader.sheet
