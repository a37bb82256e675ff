"""One page at a score pad. The host may change anything, and a guest their own forest."""

from __future__ import annotations

from typing import Any

from forest_shuffle.coach.advice import with_extra_points
from forest_shuffle.engine.core import Move, View
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.setup_rules import HAND_LIMIT, MAX_PLAYERS, WINTERS, checked_expansions
from forest_shuffle.play.opening import game_from_table
from forest_shuffle.play.pad import following, planting
from forest_shuffle.play.pad.planting import Spot
from forest_shuffle.play.pad.table import Forester, PadTable
from forest_shuffle.storage.saves import NAME_LIMIT
from forest_shuffle.text.language import _, current_scope
from forest_shuffle.text.tables import TableError, TableView, score_table, table_view
from forest_shuffle.text.tables.questions import ColourQuestion
from forest_shuffle.ui.web.consulting import Consultation
from forest_shuffle.ui.web.guests import Guests
from forest_shuffle.ui.web.pads import Pads
from forest_shuffle.ui.web.replies.links import link_reply
from forest_shuffle.ui.web.replies.pad import hands_reply, pad_reply, place_label, question_key, questions_of, spot_of
from forest_shuffle.ui.web.searches import Searches
from forest_shuffle.ui.web.shelf import OutOfReachError, no_such_game
from forest_shuffle.ui.web.starting import start_game, usual_rival
from forest_shuffle.ui.web.taps import Attendant, Post, Tap, not_understood
from forest_shuffle.ui.web.visitors import Visitor

_OF_A_FOREST = ("put", "remove", "cave", "extra", "name", "answer", "forget")
_SOURCES, _TARGETS = ("deck", "hand", "clearing"), ("deck", "hand", "clearing", "cave", "sapling", "gone")


class PadAttendant(Attendant):
    def __init__(self, pads: Pads, guests: Guests, searches: Searches, name: str, visitor: Visitor, post: Post) -> None:
        if not (visitor.invited_to == name or guests.may_reach(visitor, name)):
            raise no_such_game()
        self._pad, self._guests, self._name, self._visitor, self._post = pads.of(name), guests, name, visitor, post
        self._coach, self._in_language = Consultation(searches, post), current_scope()
        self._spot = Spot(next(iter(self._seats), 0), -1)
        self._advised: tuple[PadTable, View] | None = None  # what the last advice was about
        self._refresh()
        self._pad.onlookers.append(self._refresh)

    def close(self) -> None:
        self._coach.drop()
        self._pad.onlookers.remove(self._refresh)

    @property
    def _seats(self) -> list[int]:
        """Those that this person may change."""
        seats = range(len(self._pad.table.players))
        return [*seats] if self._visitor.is_host else self._guests.seats_of(self._visitor, self._name, seats)

    def _refresh(self) -> None:
        with self._in_language():
            pad, is_host = self._pad, self._visitor.is_host
            (table, scores), self._spot = pad.counted(), planting.within(pad.table, self._spot)
            shown = planting.with_sides_fixed(pad.table, self._spot, table.matching)
            reply = pad_reply(pad.table, table, scores) | {
                "own": self._seats,
                "taken": [*self._guests.phones(self._name)],
                "can_undo": pad.can_undo(self._visitor.guest),
                "spot": self._spot._asdict() | {"label": place_label(table, self._spot)},
                "offers": planting.offers(shown, self._spot, is_host),
                "hands": hands_reply(pad) if is_host else None,
            }
            if is_host and self._guests.are_admitted:
                address = self._guests.lan_address(self._guests.keyring.invitation(self._name))
                reply["invitation"] = link_reply(f"{address}#/pad/{self._name}")
            self._post({"pad": reply})

    def take(self, tap: Tap) -> None:
        pad, person = self._pad, self._visitor.guest
        if not 0 <= tap.seat < len(pad.table.players) + (tap.do == "sit"):
            raise not_understood()
        if tap.do == "focus":
            self._spot = Spot(tap.seat, tap.number, tap.side)
            return self._refresh()
        if tap.do == "sit" and person:
            self._sit(tap.seat, person)
        elif tap.do == "undo":
            pad.undo(person)
        elif tap.do in _OF_A_FOREST and tap.seat in self._seats:
            self._change_forest(tap)
        elif not self._visitor.is_host:
            raise OutOfReachError(_("Only the host can do that."))
        elif table := self._host_tap(tap):
            pad.change(person, table)
        pad.changed()

    def _sit(self, seat: int, guest: str) -> None:
        """One past the last seat adds a player."""
        phones, table = self._guests.phones(self._name), self._pad.table
        if seat in phones or seat == MAX_PLAYERS:
            raise ForestShuffleError(_("That seat is not free."))
        if seat == len(table.players):
            self._pad.change(None, table.with_player(seat, Forester()))
        self._guests.set_phones(self._name, {at: it for at, it in phones.items() if it != guest} | {seat: guest})
        self._spot = Spot(seat, -1)

    def _change_forest(self, tap: Tap) -> None:
        pad, spot = self._pad, planting.within(self._pad.table, Spot(tap.seat, tap.number, tap.side))
        table, player = pad.table, pad.table.players[tap.seat]
        if tap.do in ("put", "remove"):
            table = planting.with_sides_fixed(table, spot, pad.counted()[0].matching)
            if spot.side != tap.side or (tap.do == "put" and tap.word not in planting.offers(table, spot, False)):
                raise ForestShuffleError(_("That card does not fit there any more."))
            table = planting.planted(table, spot, tap.word) if tap.do == "put" else planting.removed(table, spot)
        elif tap.do == "answer":
            table = self._answered(tap)
        elif tap.do == "forget":
            table = table.with_player(tap.seat, player.without_looks())
        else:
            value: Any = " ".join(tap.word.split())[:NAME_LIMIT] if tap.do == "name" else tap.number
            table = table.with_player(tap.seat, player._replace(**{tap.do: value}))
        pad.change(self._visitor.guest, table)
        if tap.do == "put":
            self._spot = planting.next_spot(table, spot, tap.word)

    def _answered(self, tap: Tap) -> PadTable:
        table, (sheet, scores) = self._pad.table, self._pad.counted()
        questions = (it for way in questions_of(sheet, tap.seat, scores.players[tap.seat]) for it in way)
        question = next((it for it in questions if question_key(it) == tap.word), None)
        if question is None or not 0 <= tap.number < len(question.choices):
            return table  # it has been answered meanwhile
        if isinstance(question, ColourQuestion):
            spot, matching = spot_of(sheet, question.claim), sheet.matching
            earlier = (it for it in matching.members(tap.seat) if it <= question.claim and matching.face(it).side)
            nth = sum(matching.claims[it].tree == spot.tree for it in earlier) - 1
            return planting.recoloured(table, spot, nth, question.looks[tap.number])
        player = table.players[tap.seat]
        symbols = (*player.symbols, (question.mark, question.numbers[tap.number]))
        return table.with_player(tap.seat, player._replace(symbols=symbols))

    def _host_tap(self, tap: Tap) -> PadTable | None:
        table, seat = self._pad.table, tap.seat
        match tap.do:
            case "add_player" if len(table.players) < MAX_PLAYERS:
                return table.with_player(len(table.players), Forester())
            case "drop_player" if len(table.players) > 1:
                phones = self._guests.phones(self._name)
                self._guests.set_phones(self._name, {at - (at > seat): it for at, it in phones.items() if at != seat})
                return table.without_player(seat)
            case "free_seat":
                self._guests.set_phones(
                    self._name, {at: it for at, it in self._guests.phones(self._name).items() if at != seat}
                )
            case "boxes":
                return table._replace(expansions=checked_expansions(tap.line))
            case "advised":
                return following.with_advised(table, seat)
            case _:
                return self._follow(tap, table if table.advised is not None else following.with_advised(table, 0))
        return None

    def _follow(self, tap: Tap, table: PadTable) -> PadTable | None:
        player = table.players[tap.seat]
        match tap.do, tap.line:
            case "cards", _:
                self._post({"free_cards": following.free_cards(table)})
                return None
            case "move", [source, target] if source in _SOURCES and target in _TARGETS:
                return self._moved(table, tap, source, target)
            case "size", _ if len(player.hand) <= tap.number <= HAND_LIMIT and tap.seat != table.advised:
                more = tap.number - (player.hand_size or 0)
                return following.from_deck(table, max(more, 0)).with_player(
                    tap.seat, player._replace(hand_size=tap.number)
                )
            case "deck", _:
                return table._replace(deck=tap.number)
            case "winters", _ if 0 <= tap.number < WINTERS:
                return following.from_deck(table, tap.number - (table.winters or 0))._replace(winters=tap.number)
            case "drawn", _:
                return table._replace(drawn=not table.drawn)
            case "clear", _:
                return table._replace(clearing=(), gone=(*table.gone, *table.clearing))
            case "hint", _:
                seen = _view_of(table)
                self._advised = following.in_play(table, seen.view), with_extra_points(seen)
                self._coach.ask(self._advised[1], (), seen.names)
                return self._advised[0]
            case "played", _ if self._advised and self._advised[0] == table and tap.line:
                table, drawn, revealed = following.after_line(*self._advised, [*map(Move, tap.line)])
                self._pad.unnamed = drawn, revealed
                return table
            case "play_on", _:
                self._post({"follow": start_game(game_from_table(_view_of(table), None, usual_rival()))})
                return None
        raise not_understood()

    def _moved(self, table: PadTable, tap: Tap, source: str, target: str) -> PadTable:
        (drawn, revealed), is_own = self._pad.unnamed, target == "hand" and tap.seat == table.advised
        table = following.moved(table, tap.named_card, source, target, tap.seat)
        if source == "deck":
            self._pad.unnamed = max(drawn - is_own, 0), max(revealed - (target == "clearing"), 0)
        return table._replace(drawn=False) if is_own and table.is_in_play and not drawn else table


def _view_of(table: PadTable) -> TableView:
    try:
        return table_view(table.text(), "")
    except TableError as error:
        is_open = any(it.questions for it in score_table(table.text(), "").players)
        raise ForestShuffleError(
            _("First answer the questions under “Result”.") if is_open else error.faults[0][1]
        ) from None
