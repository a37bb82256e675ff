"""The seats of a game with friends in it: what the host may do with them, and how a guest takes one."""

from __future__ import annotations

from forest_shuffle.play.controller import NotNowError
from forest_shuffle.storage.settings import DEFAULT_OPPONENT
from forest_shuffle.text.language import _, current_scope
from forest_shuffle.ui.web.guests import FREE
from forest_shuffle.ui.web.replies.links import link_reply
from forest_shuffle.ui.web.rooms import Room, Rooms
from forest_shuffle.ui.web.taps import Attendant, Post, Reply, Tap, not_understood
from forest_shuffle.ui.web.visitors import Visitor


def free_seats(rooms: Rooms, room: Room) -> list[int]:
    phones, controller = rooms.guests.phones(room.game), room.controller
    return [] if controller.game.is_over else [seat for seat in controller.people if phones.get(seat) == FREE]


def friends_reply(rooms: Rooms, room: Room) -> Reply:
    """For the host: the game's invitation, and where each person plays."""
    guests, names = rooms.guests, room.controller.names
    phones = guests.phones(room.game)
    places = {None: "here", FREE: "free"}
    return {
        "invitation": link_reply(guests.lan_address(guests.keyring.invitation(room.game))),
        "seats": [
            {"seat": seat, "name": names[seat], "place": places.get(phones.get(seat), "taken")}
            for seat in room.controller.people
        ],
    }


def change_seat(rooms: Rooms, room: Room, seat: int, place: str) -> None:
    """A person's seat is played "here" from now on, or is "free" for a guest, or goes to a "bot"."""
    controller = room.controller
    if not rooms.guests.are_admitted or seat not in controller.people or place not in ("here", "free", "bot"):
        raise not_understood()
    if controller.game.is_over:
        raise NotNowError(_("The game is over."))
    if place == "bot":
        controller.hand_over(seat, DEFAULT_OPPONENT)
    others = {it: guest for it, guest in rooms.guests.phones(room.game).items() if it != seat}
    rooms.set_phones(room, others | ({seat: FREE} if place == "free" else {}))


def _inviting_room(rooms: Rooms, visitor: Visitor) -> Room | None:
    """The one game in which this guest may take a seat."""
    waiting = (room for room in reversed(rooms.open.values()) if free_seats(rooms, room))
    room = next((room for room in waiting if visitor.invited_to in ("", room.game)), None)
    return None if room is None or rooms.guests.may_reach(visitor, room.game) else room


def take_seat(rooms: Rooms, visitor: Visitor, game: str, seat: int, name: str) -> None:
    room = _inviting_room(rooms, visitor)
    if not (visitor.guest and room and room.game == game and seat in free_seats(rooms, room)):
        raise NotNowError(_("That seat is not free."))
    if name:
        room.controller.rename(seat, name)
    rooms.set_phones(room, rooms.guests.phones(game) | {seat: visitor.guest})


class DoorAttendant(Attendant):
    """A guest's first page: the free seats, as they come and go."""

    def __init__(self, rooms: Rooms, visitor: Visitor, post: Post) -> None:
        self._rooms, self._visitor, self._post, self._in_language = rooms, visitor, post, current_scope()
        rooms.at_the_door.append(self._refresh)
        self._refresh()

    def take(self, tap: Tap) -> None:
        raise not_understood()

    def close(self) -> None:
        self._rooms.at_the_door.remove(self._refresh)

    def _refresh(self) -> None:
        door: Reply = {"own": self._rooms.guests.latest_game(self._visitor), "game": None, "seats": []}
        if room := _inviting_room(self._rooms, self._visitor):
            with self._in_language():
                seats = [{"seat": it, "name": room.controller.names[it]} for it in free_seats(self._rooms, room)]
            door |= {"game": room.game, "seats": seats}
        self._post({"door": door})
