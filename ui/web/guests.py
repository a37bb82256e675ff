"""Which seats are played from friends' own phones, and by whom."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from forest_shuffle.engine.setup_rules import MAX_PLAYERS
from forest_shuffle.storage.guest_list import GuestList, write_guest_list
from forest_shuffle.ui.web.visitors import Keyring, Visitor

FREE = ""  # in place of a guest: the seat waits for one


class Guests:
    """`lan_origin` is where phones reach the server. Without one there are no guests, and the host has every seat."""

    def __init__(self, guest_list: GuestList, lan_origin: str | None) -> None:
        self._list, self._origin = guest_list, lan_origin
        self.are_admitted = lan_origin is not None
        self.keyring = Keyring(guest_list.secret, self.are_admitted)

    def lan_address(self, key: str) -> str:
        return f"{self._origin}/?key={key}"

    def phones(self, game: str) -> dict[int, str]:
        """The guest, or FREE, of each seat that is not played at the host's screen."""
        seats = self._list.games.get(game, []) if self.are_admitted else []
        return {seat: guest for seat, guest in enumerate(seats) if guest is not None}

    def set_phones(self, game: str, phones: Mapping[int, str]) -> None:
        if phones == self.phones(game):
            return
        games = {other: seats for other, seats in self._list.games.items() if other != game}
        changed = GuestList(self._list.secret, {**games, game: [phones.get(seat) for seat in range(MAX_PLAYERS)]})
        write_guest_list(changed)
        self._list = changed

    def seats_of(self, visitor: Visitor, game: str, people: Sequence[int]) -> list[int]:
        phones = self.phones(game)
        return [seat for seat in people if phones.get(seat) == visitor.guest]

    def may_reach(self, visitor: Visitor, game: str) -> bool:
        return visitor.is_host or visitor.guest in self.phones(game).values()

    def latest_game(self, visitor: Visitor) -> str | None:
        """Of those in which the guest has a seat."""
        return next((game for game in reversed(self._list.games) if self.may_reach(visitor, game)), None)
