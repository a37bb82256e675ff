"""From a sheet of names to a table of distinct cards in legal places."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from forest_shuffle.engine.assign import Claim, Matching, may_share
from forest_shuffle.engine.cards import CARDS, EXPANSIONS, SIDES, Species
from forest_shuffle.engine.colours import with_counts
from forest_shuffle.engine.position import Cards, Forest
from forest_shuffle.text.cards import sharing_text
from forest_shuffle.text.language import _, ngettext
from forest_shuffle.text.names import card_name, side_name, species_name
from forest_shuffle.text.tables.faults import Faults, LineError
from forest_shuffle.text.tables.items import Item
from forest_shuffle.text.tables.naming import (
    ANYWHERE,
    HOST,
    Option,
    UnclearNameError,
    boxes_holding,
    is_sapling,
    options_of,
)
from forest_shuffle.text.tables.syntax import Sheet, TreeLine

_MOST_ARRANGEMENTS = 300  # of the cards on one tree whose sides are not named


class Mention(NamedTuple):
    """Where a claim was typed."""

    line: int
    place: str  # "forest", "hand", "clearing" or "gone"
    name: str
    item: Item


class _Dweller(NamedTuple):
    item: Item
    options: tuple[Option, ...]

    @property
    def sides(self) -> list[str]:
        return [side for side in SIDES if any(face.side == side for _card, face in self.options)]

    def species(self, side: str) -> Species:
        return next(face.species for _card, face in self.options if face.side == side)


def _species_by_side(dwellers: Sequence[_Dweller], sides: Sequence[str]) -> dict[str, list[Species]]:
    placed = list(zip(dwellers, sides, strict=True))
    return {side: [dweller.species(side) for dweller, chosen in placed if chosen == side] for side in SIDES}


def _crowded(dwellers: Sequence[_Dweller], sides: Sequence[str]) -> list[str]:
    by_side = _species_by_side(dwellers, sides)
    return [side for side in SIDES if not may_share(by_side[side], by_side["bottom"])]


def _arrangements(dwellers: Sequence[_Dweller]) -> list[list[str]]:
    """The least crowded ways to give each a side. Those that are alike do not merely swap."""
    alike = defaultdict(list)
    for index, dweller in enumerate(dwellers):
        alike[dweller.options].append(index)
    splits = [[*itertools.combinations_with_replacement(dwellers[it[0]].sides, len(it))] for it in alike.values()]
    if math.prod(map(len, splits)) > _MOST_ARRANGEMENTS:
        splits = [it[:1] for it in splits]  # so many different cards fit no tree
    order = [index for indexes in alike.values() for index in indexes]
    ways = [
        [side for _index, side in sorted(zip(order, itertools.chain(*chosen), strict=True))]
        for chosen in itertools.product(*splits)
    ]
    fewest = min(len(_crowded(dwellers, way)) for way in ways)
    return [way for way in ways if len(_crowded(dwellers, way)) == fewest]


def _crowding(side: str, together: Sequence[Species]) -> str:
    names = ", ".join(species_name(species) for species in together[:5]) + ", …" * (len(together) > 5)
    rule = sharing_text(together[0]) if len({species.sharing for species in together}) == 1 else ""
    message = _("These cannot share one side ({side}): {cards}.").format(side=side_name(side), cards=names)
    return f"{message} {rule}".strip()


class MatchedSheet:
    """A sheet with a card for each name. Whatever has a fault is left out, so that the rest can be checked."""

    def __init__(self, sheet: Sheet, expansions: tuple[str, ...], faults: Faults) -> None:
        self.sheet, self.expansions, self.faults = sheet, expansions, faults
        self.matching = Matching()
        self.mentions: list[Mention] = []  # one for each of the matching's claims
        self.sizes = [0] * len(sheet.players)
        self.ran_short = False
        self.unclear: list[tuple[Item, Sequence[str]]] = []  # names in the forests, and the species that each fits

    def forests(self, matching: Matching | None = None) -> list[Forest]:
        return [(matching or self.matching).forest(seat, size) for seat, size in enumerate(self.sizes)]

    def cards_in(self, place: str, seat: int | None = None) -> Cards:
        held = zip(self.mentions, self.matching.claims, self.matching.cards, strict=True)
        return tuple(sorted(card for mention, claim, card in held if mention.place == place and claim.seat == seat))

    def _options(self, item: Item | None, places: Sequence[str | None]) -> list[Option]:
        if item is not None:
            with self.faults.at(item.line):
                try:
                    return options_of(item, places, ("base", *self.expansions))
                except UnclearNameError as error:
                    self.unclear += [(item, error.meant)] * (places != ANYWHERE and len(item.faces) == 1)
                    raise
        return []

    def _claim(self, claim: Claim, mention: Mention) -> bool:
        rivals = self.matching.add(claim)
        if not rivals:
            self.mentions.append(mention)
            return True
        self.ran_short = True
        lines = sorted({self.mentions[index].line for index in rivals} | {mention.line})
        n = len(claim.faces)
        message = ngettext(
            "{card} is one too many: the boxes hold {n} such card, and it is needed elsewhere (see line {lines}).",
            "{card} is one too many: the boxes hold {n} such cards, and all are needed elsewhere (see lines {lines}).",
            n,
        )
        others = [line for line in lines if line != mention.line] or lines
        self.faults.add(mention.line, message.format(card=mention.name, n=n, lines=", ".join(map(str, others))))
        return False

    def _place(self, item: Item, options: Sequence[Option], seat: int, sides: Collection[str | None]) -> bool:
        faces = {card: face for card, face in options if face.side in sides}
        name, (side, *others) = species_name(next(iter(faces.values()))), sides
        label = f"{name} ({side_name(side)})" if side in SIDES[2:] and not others else name
        return self._claim(Claim(faces, seat, self.sizes[seat] - 1), Mention(item.line, "forest", label, item))

    def add_tree(self, seat: int, tree: TreeLine) -> None:
        host = tree.host
        options = [] if host and is_sapling(host) else self._options(host, HOST)
        copies = host.copies if host else 1
        if host and is_sapling(host) and host.faces[0].notes:
            self.faults.add(tree.line, _("A sapling has no colour or box."))
        if host and host.side:
            self.faults.add(tree.line, _("A side is named, but no card for it."))
        if copies > 1 and tree.dwellers:
            self.faults.add(tree.line, _("Give a tree that holds cards a line of its own, without a count."))
        if self.sizes[seat] + copies > len(CARDS):
            raise LineError(_("This forest has more trees than the game has cards."))
        for _copy in range(copies):
            self.sizes[seat] += 1
            if host and options and not self._place(host, options, seat, HOST):
                break
        self._add_dwellers(seat, tree)

    def _add_dwellers(self, seat: int, tree: TreeLine) -> None:
        dwellers: list[_Dweller] = []
        is_whole = True
        for item in tree.dwellers:
            options = self._options(item, [item.side] if item and item.side else SIDES)
            is_whole &= bool(options)
            dwellers += [_Dweller(item, tuple(options))] if item and options else []
            if len(dwellers) > len(CARDS):
                raise LineError(_("This tree holds more cards than the game has."))
        if not is_whole:  # the card with the fault might have settled a side
            dwellers = [dweller for dweller in dwellers if len(dweller.sides) == 1]
        sides, *other_ways = _arrangements(dwellers)
        crowded, by_side = _crowded(dwellers, sides), _species_by_side(dwellers, sides)
        for side in crowded:
            # A card with a fault may be the one that lets these share.
            if is_whole or not all(species.sharing and species.sharing.above for species in by_side[side]):
                self.faults.add(tree.line, _crowding(side, by_side[side]))
        refused = set(crowded)
        for dweller, side in zip(dwellers, sides, strict=True):
            mates = [at for at, it in enumerate(dwellers) if it.options == dweller.options]
            possible = {side} if crowded else {way[at] for way in (sides, *other_ways) for at in mates}
            if side not in refused and not self._place(dweller.item, dweller.options, seat, possible):
                refused.add(side)

    def check_names(self, items: Sequence[Item | None]) -> None:
        for item in items:
            self._options(item, ANYWHERE)

    def add_cards(self, place: str, items: Sequence[Item | None], seat: int | None = None) -> None:
        for item in items:
            cards = tuple(faces := dict(self._options(item, ANYWHERE)))
            if item is None or not cards:
                continue
            is_named = len({card.name for card in cards}) == 1
            name = card_name(cards[0]) if is_named else species_name(self._options(item, ANYWHERE)[0][1])
            for _copy in range(item.copies):
                if not self._claim(Claim(faces, seat), Mention(item.line, place, name, item)):
                    break

    def meet_counts(self) -> None:
        """Colours the forests so that they show as many symbols as their owners have counted."""
        players = self.sheet.players
        self.matching, unmet = with_counts(self.matching, [player.counts for player in players])
        for seat, mark in unmet:
            self.faults.add(
                players[seat].symbols[mark][0], _("The cards of this forest cannot show that many. Count again.")
            )


def _lay_out(sheet: Sheet, expansions: tuple[str, ...], faults: Faults, forests_only: bool) -> MatchedSheet:
    table = MatchedSheet(sheet, expansions, faults)
    for seat, player in enumerate(sheet.players):
        for tree in player.trees:
            with faults.at(tree.line):
                table.add_tree(seat, tree)
    lists = [("hand", player.hand, seat) for seat, player in enumerate(sheet.players)]
    for place, items, owner in (*lists, *((place, items, None) for place, items in sheet.lists.items())):
        if forests_only:
            table.check_names(items)
        else:
            table.add_cards(place, items, owner)
    if not faults.found:
        table.meet_counts()
    return table


def read_table(sheet: Sheet, faults: Faults, forests_only: bool, boxes: tuple[str, ...] | None = None) -> MatchedSheet:
    """With `forests_only` the other cards' names are checked, but they are given no cards."""
    if (boxes := sheet.expansions if boxes is None else boxes) is not None:
        return _lay_out(sheet, boxes, faults, forests_only)
    holders = {frozenset(it) for item in sheet.items() for it in boxes_holding(item)}
    required = tuple(box for box in EXPANSIONS if frozenset([box]) in holders)
    before = dict(faults.found)
    table = _lay_out(sheet, required, faults, forests_only)
    # A species that two boxes hold can require the second by its number alone, as a fifth Squeaker does.
    for box in EXPANSIONS if table.ran_short else ():
        wider_faults = Faults(faults.source)
        wider = _lay_out(sheet, tuple(b for b in EXPANSIONS if b in (*required, box)), wider_faults, forests_only)
        if not wider_faults.found:
            faults.found, faults.slips, wider.faults = before, [], faults
            return wider
    return table
