"""What is on the pad, and its way to and from a typed table."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from forest_shuffle.engine.cards import Card, Face, cards_in
from forest_shuffle.engine.colours import Mark
from forest_shuffle.engine.position import Cards
from forest_shuffle.text.language import ENGLISH, using_language
from forest_shuffle.text.names import species_name
from forest_shuffle.text.tables.faults import Faults
from forest_shuffle.text.tables.questions import look_name, looks_of
from forest_shuffle.text.tables.reading import MatchedSheet, read_table
from forest_shuffle.text.tables.syntax import read_sheet
from forest_shuffle.text.tables.words import SAPLING, keyword_text
from forest_shuffle.text.tables.writing import cards_list, counted_names, distinct_names

_IN_PLAY = "# in play"  # a comment, so that the table still reads anywhere


class Entry(NamedTuple):
    species: str
    side: str | None = None  # None for a host, and for a dweller whose side was not typed
    look: tuple[str, ...] = ()  # its colour, and perhaps its box


class Plot(NamedTuple):
    host: Entry
    dwellers: tuple[Entry, ...] = ()


class Forester(NamedTuple):
    name: str = ""
    plots: tuple[Plot, ...] = ()
    cave: int = 0
    extra: int = 0
    symbols: tuple[tuple[Mark, int], ...] = ()
    hand: Cards = ()  # for a rival, those that are known
    hand_size: int | None = None  # of a rival

    def without_looks(self) -> Forester:
        plots = (Plot(it.host._replace(look=()), tuple(d._replace(look=()) for d in it.dwellers)) for it in self.plots)
        return self._replace(plots=tuple(plots), symbols=())


class PadTable(NamedTuple):
    players: tuple[Forester, ...]
    expansions: tuple[str, ...] = ()
    advised: int | None = None
    clearing: Cards = ()
    gone: Cards = ()
    deck: int | None = None
    winters: int | None = None
    drawn: bool = False
    is_in_play: bool = False  # after the first advice: a card that is entered has then come from a hand or the deck

    def with_player(self, seat: int, player: Forester) -> PadTable:
        return self._replace(players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def without_player(self, seat: int) -> PadTable:
        advised = None if self.advised in (None, seat) else (self.advised or 0) - ((self.advised or 0) > seat)
        return self._replace(players=self.players[:seat] + self.players[seat + 1 :], advised=advised)

    @property
    def names(self) -> list[str]:
        return distinct_names([player.name for player in self.players])

    def text(self) -> str:
        """In the current language."""
        return "\n".join(self._lines()) + "\n"

    def stored_text(self) -> str:
        names = self.names  # a nameless player's is in the reader's language
        with using_language(ENGLISH):
            return self._replace(
                players=tuple(it._replace(name=name) for it, name in zip(self.players, names, strict=True))
            ).text()

    def _lines(self) -> Iterator[str]:
        yield from [_IN_PLAY] * self.is_in_play
        yield f"{keyword_text('expansions')} {', '.join(map(keyword_text, self.expansions or ['none']))}"
        for seat, (player, name) in enumerate(zip(self.players, self.names, strict=True)):
            yield f"\n{keyword_text('player')} {name}\n{keyword_text('cave')} {player.cave}"
            yield from [f"{keyword_text('extra')} {player.extra}"] * bool(player.extra)
            yield from map(_plot_line, player.plots)
            yield from (f"{keyword_text('symbols')} {look_name(sorted(mark))} {n}" for mark, n in player.symbols)
            cards = cards_list(player.hand, self.expansions)
            if seat == self.advised:
                yield from [f"{keyword_text('hand')}: {cards}", *[f"{keyword_text('drawn')} 1"] * self.drawn]
            elif player.hand_size is not None:
                yield f"{keyword_text('hand')} {player.hand_size}" + f" {keyword_text('with')} {cards}" * bool(cards)
        if self.advised is not None or self.clearing:
            yield f"\n{keyword_text('clearing')}: {cards_list(self.clearing, self.expansions)}"
        yield from [f"{keyword_text('gone')}: {cards_list(self.gone, self.expansions)}"] * bool(self.gone)
        numbers = {"deck": self.deck, "winters": self.winters}
        yield from (f"{keyword_text(word)} {n}" for word, n in numbers.items() if n is not None)


def _entry_text(entry: Entry) -> str:
    side = f"{keyword_text(entry.side)} " if entry.side else ""
    return side + species_name(entry.species) + f" ({look_name(entry.look)})" * bool(entry.look)


def _plot_line(plot: Plot) -> str:
    dwellers = ", ".join(counted_names(map(_entry_text, plot.dwellers)))
    return _entry_text(plot.host) + f": {dwellers}" * bool(dwellers)


@lru_cache(maxsize=512)
def faces_of(species: str, side: str | None, expansions: tuple[str, ...]) -> dict[Card, Face]:
    """For no side, those on any."""
    cards = cards_in(expansions)
    return {card: it for card in cards for it in card.faces if it.name == species and side in (None, it.side)}


def entry_for(face: Face, expansions: tuple[str, ...]) -> Entry:
    """With its colour, unless all are alike."""
    looks = looks_of([*faces_of(face.name, None, expansions).values()])
    return Entry(face.name, face.side, (face.colour, face.box)[: len(looks[0])] if len(looks) > 1 else ())


def matched(text: str, source: str, forests_only: bool = False) -> MatchedSheet:
    faults = Faults(source)
    table = read_table(read_sheet(text, faults), faults, forests_only)
    faults.raise_any()
    return table


def _plots(table: MatchedSheet, seat: int) -> tuple[Plot, ...]:
    plots, matching = [Plot(Entry(SAPLING))] * table.sizes[seat], table.matching
    for index in matching.members(seat):
        claim, face, item = matching.claims[index], matching.face(index), table.mentions[index].item
        entry, number = entry_for(face, table.expansions), claim.tree or 0
        is_told = (len(item.faces) > 1 or item.faces[0].notes) and len(looks_of([*claim.faces.values()])) == 1
        boxes = {it.box for it in claim.faces.values()}
        look = entry.look if is_told else (*boxes,) if item.faces[0].notes and len(boxes) == 1 else ()
        entry = Entry(face.name, None if claim.has_open_side else face.side, look)
        plot = plots[number]
        plots[number] = plot._replace(dwellers=(*plot.dwellers, entry)) if face.side else plot._replace(host=entry)
    return tuple(plots)


def read_pad(text: str, source: str) -> PadTable:
    table = matched(text, source)
    sheet, players = table.sheet, []
    advised = next((seat for seat, it in enumerate(sheet.players) if it.lists_hand), None)
    for seat, it in enumerate(sheet.players):
        hand, (cave, extra) = table.cards_in("hand", seat), (it.numbers.get(word, 0) for word in ("cave", "extra"))
        size = len(hand) if it.lists_hand and seat != advised else it.numbers.get("hand")
        players.append(Forester(it.name, _plots(table, seat), cave, extra, (*it.counts.items(),), hand, size))
    return PadTable(
        tuple(players),
        table.expansions,
        advised,
        table.cards_in("clearing"),
        table.cards_in("gone"),
        sheet.numbers.get("deck"),
        sheet.numbers.get("winters"),
        any(numbers.get("drawn") for numbers in (sheet.numbers, *(it.numbers for it in sheet.players))),
        text.startswith(_IN_PLAY),
    )
