"""Entering a forest: what fits at a spot, the likely first, and putting it there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from forest_shuffle.coach.guide import guide
from forest_shuffle.engine.assign import Claim, Matching, may_share
from forest_shuffle.engine.cards import SPECIES
from forest_shuffle.engine.colours import Mark, shows
from forest_shuffle.engine.setup_rules import MIN_PLAYERS
from forest_shuffle.play.pad.table import Entry, Forester, PadTable, Plot, entry_for, faces_of, matched
from forest_shuffle.text.tables.words import HOSTS, SAPLING

ROUND = (None, "top", "left", "right", "bottom")  # the order in which a tree is entered
_ANY_CARD, _PARTNER = 15, 30  # added to a species' per cent of plays: people play more kinds than the bots do


class Spot(NamedTuple):
    seat: int
    tree: int  # index from 0; one past the last for a new tree
    side: str | None = None


def within(table: PadTable, spot: Spot) -> Spot:
    """The nearest spot that there is."""
    seat = max(min(spot.seat, len(table.players) - 1), 0)
    trees = len(table.players[seat].plots)
    return Spot(seat, spot.tree, spot.side) if 0 <= spot.tree < trees else Spot(seat, trees)


def _plot(table: PadTable, spot: Spot) -> Plot | None:
    return next(iter(table.players[spot.seat].plots[spot.tree :]), None)


def _on_side(table: PadTable, spot: Spot) -> list[Entry]:
    plot = _plot(table, spot)
    return [] if plot is None else [it for it in plot.dwellers if it.side == spot.side] if spot.side else [plot.host]


def joins(table: PadTable, spot: Spot, species: str) -> bool:
    """Whether it would share the side with what is there, and not take its place."""
    if not spot.side or not (there := _on_side(table, spot)):
        return False
    below = _on_side(table, spot._replace(side="bottom"))
    return may_share(
        [SPECIES[it] for it in (*(it.species for it in there), species)], [SPECIES[it.species] for it in below]
    )


def _recounted(
    player: Forester, entries: Iterable[Entry], change: int, boxes: tuple[str, ...]
) -> Iterator[tuple[Mark, int]]:
    """A count of symbols is kept unless one of those cards may or may not show its colour."""
    faces = [
        [face for face in faces_of(it.species, it.side, boxes).values() if {*it.look} <= {face.colour, face.box}]
        for it in entries
    ]
    for mark, count in player.symbols:
        showing = [{shows(face, mark) for face in own} for own in faces]
        if all(len(it) < 2 for it in showing):
            yield mark, count + change * showing.count({True})


def _with_plot(
    table: PadTable, spot: Spot, plot: Plot | None, added: Iterable[Entry], removed: Iterable[Entry]
) -> PadTable:
    player = table.players[spot.seat]
    for entries, change in ((added, 1), (removed, -1)):
        player = player._replace(symbols=(*_recounted(player, entries, change, table.expansions),))
    plots = (*player.plots[: spot.tree], *filter(None, [plot]), *player.plots[spot.tree + 1 :])
    return table.with_player(spot.seat, player._replace(plots=plots))


def emptied(table: PadTable, spot: Spot) -> PadTable:
    """A host becomes a sapling, so that its dwellers stay."""
    if not (plot := _plot(table, spot)):
        return table
    there = _on_side(table, spot)
    left = plot._replace(dwellers=tuple(it for it in plot.dwellers if it not in there))
    return _with_plot(table, spot, left if spot.side else plot._replace(host=Entry(SAPLING)), (), there)


def removed(table: PadTable, spot: Spot) -> PadTable:
    """The last card of a side, or a tree with all on it."""
    if not (plot := _plot(table, spot)) or not (there := _on_side(table, spot)):
        return table
    if not spot.side:
        return _with_plot(table, spot, None, (), (plot.host, *plot.dwellers))
    last = max(at for at, it in enumerate(plot.dwellers) if it.side == spot.side)
    rest = plot.dwellers[:last] + plot.dwellers[last + 1 :]
    return _with_plot(table, spot, plot._replace(dwellers=rest), (), there[-1:])


def with_entry(table: PadTable, spot: Spot, entry: Entry) -> PadTable:
    table = table if joins(table, spot, entry.species) else emptied(table, spot)
    plot = _plot(table, spot) or Plot(entry)
    plot = plot._replace(dwellers=(*plot.dwellers, entry)) if spot.side else plot._replace(host=entry)
    return _with_plot(table, spot, plot, [entry], ())


def planted(table: PadTable, spot: Spot, species: str) -> PadTable:
    """While the game is in play, a card at a free spot has come from its player's hand."""
    entry, player = Entry(species, spot.side), table.players[spot.seat]
    if table.is_in_play and (not _on_side(table, spot) or joins(table, spot, species)):
        faces = faces_of(species, spot.side, table.expansions)
        if held := next((card for card in player.hand if card in faces), None):
            entry = entry_for(faces[held], table.expansions)
        hand = tuple(card for card in player.hand if card != held)
        size = player.hand_size and max(player.hand_size - 1, len(hand))
        table = table.with_player(spot.seat, player._replace(hand=hand, hand_size=size))
    return with_entry(table, spot, entry)


def with_sides_fixed(table: PadTable, spot: Spot, matching: Matching) -> PadTable:
    """A typed tree's cards keep the sides on which they are shown, once that tree is changed."""
    if not (plot := _plot(table, spot)):
        return table
    members = (it for it in matching.members(spot.seat) if matching.claims[it].tree == spot.tree)
    sides = filter(None, (matching.face(it).side for it in members))
    dwellers = tuple(entry._replace(side=side) for entry, side in zip(plot.dwellers, sides, strict=True))
    return _with_plot(table, spot, plot._replace(dwellers=dwellers), (), ())


def recoloured(table: PadTable, spot: Spot, nth: int, look: tuple[str, ...]) -> PadTable:
    """`nth` counts a tree's dwellers from 0, and is -1 for its host."""
    player, plot = table.players[spot.seat], table.players[spot.seat].plots[spot.tree]
    entries = [plot.host, *plot.dwellers]
    entries[nth + 1] = entries[nth + 1]._replace(look=look)
    plots = (*player.plots[: spot.tree], Plot(entries[0], (*entries[1:],)), *player.plots[spot.tree + 1 :])
    return table.with_player(spot.seat, player._replace(plots=plots))


def next_spot(table: PadTable, spot: Spot, species: str) -> Spot:
    """The tree's next free side, or a new tree. It stays where more of the same may follow."""
    if species != SAPLING and joins(table, spot, species) and not table.is_in_play:
        return spot
    later = (spot._replace(side=side) for side in ROUND[ROUND.index(spot.side) + 1 :] if not table.is_in_play)
    return next((it for it in later if not _on_side(table, it)), Spot(spot.seat, len(table.players[spot.seat].plots)))


def offers(table: PadTable, spot: Spot, minds_hands: bool) -> list[str]:
    """The species that fit there and are still to be had."""
    player = table.players[spot.seat]._replace(symbols=())
    table = table.with_player(spot.seat, player._replace(hand=()) if table.is_in_play else player)
    whole, bare = (matched(it.text(), "", not minds_hands).matching for it in (table, emptied(table, spot)))
    found = {}
    for name in SPECIES:
        faces = faces_of(name, spot.side, table.expansions) if (name in HOSTS) == (spot.side is None) else {}
        if faces and (whole if joins(table, spot, name) else bare).has_room_for(Claim(faces)):
            found[name] = len(faces) * _likelihood(table, player, name)
    held = {face.name for card in player.hand for face in card.faces} if minds_hands else set()
    ranked = sorted(found, key=lambda name: (not joins(table, spot, name), name not in held, -found[name]))
    return ranked if spot.side else [*ranked, SAPLING]


def _likelihood(table: PadTable, player: Forester, species: str) -> float:
    entry = guide(max(len(table.players), MIN_PLAYERS), table.expansions)[species]
    present = {it.species for plot in player.plots for it in (plot.host, *plot.dwellers)}
    played = fmean([it.played.mean for it in entry.stages if it.played] or [0])
    return _ANY_CARD + played + _PARTNER * sum(name in present for name, _gain in entry.partners)
