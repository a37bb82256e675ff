"""One page at a game: it works a `Sitting` and a `Selection` by the page's taps, and sends what they show."""

from __future__ import annotations

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.play.controller import NotNowError
from forest_shuffle.play.selection import Selection
from forest_shuffle.play.sight import Sight
from forest_shuffle.play.sitting import Phase, Sitting
from forest_shuffle.text.language import _, current_scope
from forest_shuffle.ui.web.consulting import Consultation
from forest_shuffle.ui.web.friends import change_seat, free_seats, friends_reply
from forest_shuffle.ui.web.replies.choice import choice_reply
from forest_shuffle.ui.web.replies.readings import reading_reply, result_reply
from forest_shuffle.ui.web.replies.table import flights, table_reply
from forest_shuffle.ui.web.rooms import Rooms
from forest_shuffle.ui.web.shelf import no_such_game
from forest_shuffle.ui.web.taps import Attendant, Post, Reply, Tap, work
from forest_shuffle.ui.web.visitors import Visitor


class TableAttendant(Attendant):
    def __init__(self, rooms: Rooms, game: str, visitor: Visitor, post: Post) -> None:
        self._rooms, self._visitor, self._post, self._in_language = rooms, visitor, post, current_scope()
        self._room = rooms.enter(game, visitor)
        self._controller = self._room.controller
        self._coach = Consultation(rooms.searches, post)
        self._sitting: Sitting | None = None  # None for a host whose friends have all the seats
        self._shown: tuple[Sight, Selection] | None = None  # None behind the curtain
        self._revision = (-1, -1)  # that the page was last sent
        self._aside = ""  # a remark on what has just happened
        self._room.onlookers.append(self)
        self._room.changed()

    def close(self) -> None:
        self._coach.drop()
        self._rooms.leave(self._room, self)

    def fail(self, error: ForestShuffleError) -> None:
        self._post({"failure": str(error)})

    def follow(self, game: str) -> None:
        if self._sitting and not self._visitor.is_host:
            self._post({"follow": game})

    def refresh(self) -> None:
        with self._in_language(), self._controller.lock:
            guests, controller = self._rooms.guests, self._controller
            seats = guests.seats_of(self._visitor, self._room.game, controller.people)
            if not self._sitting or seats != self._sitting.seats:
                self._sitting, self._shown = Sitting(controller, seats) if seats else None, None
                self._coach.drop()
            if self._visitor.is_host and guests.are_admitted:
                self._post({"friends": friends_reply(self._rooms, self._room)})
            if self._sitting:
                self._show(self._sitting)
            elif self._visitor.is_host:
                self._post({"unseated": {"over": controller.game.is_over}})
            else:
                self.fail(no_such_game())

    def _show(self, sitting: Sitting) -> None:
        """Before the curtain falls, the person who has just moved sees what came of it."""
        before, self._revision = self._revision, self._controller.revision
        if self._shown or sitting.phase is not Phase.CURTAIN:
            sight, last = sitting.sight(), self._shown
            is_same = last is not None and before == self._revision
            if not is_same:
                self._coach.drop()
            self._shown = sight, last[1] if last and is_same else Selection(sight.view)
            news = sight.events[len(last[0].events) :] if last and before[0] == self._revision[0] else []
            table = table_reply(sight) | {"at": self._revision, "flights": flights(news)}
            result = result_reply(self._controller.saved, sight, sitting.has_everybody) if sight.view.is_over else None
            self._post({"table": table, "choice": self._choice(sitting, self._shown), "result": result})
        if sitting.phase is Phase.CURTAIN:
            self._shown = None
            self._post({"curtain": {"name": self._controller.names[sitting.next_person], "at": self._revision}})

    def _choice(self, sitting: Sitting, shown: tuple[Sight, Selection]) -> Reply:
        sight, selection = shown
        choice = choice_reply(selection, sight.names)
        choice |= {"aside": self._aside, "can_undo": sitting.has_everybody, "can_hurry": sitting.phase is Phase.BOT}
        if (seat := sight.view.to_move) in free_seats(self._rooms, self._room):
            choice["prompt"] = _("{name}: nobody has taken this seat yet.").format(name=sight.names[seat])
        if fault := self._controller.save_fault:
            choice["notice"] = _("The last moves are not saved: {reason}").format(reason=fault)
        return choice

    def take(self, tap: Tap) -> None:
        """A tap on a table that has changed since is dropped. That is what keeps a move from being made twice."""
        with self._controller.lock:
            sitting, revision = self._sitting, self._controller.revision
            is_current = tap.at == revision == self._revision
            if tap.do == "seat" and self._visitor.is_host:
                change_seat(self._rooms, self._room, tap.number, tap.word)
            elif not sitting:
                raise no_such_game()
            elif not self._shown:
                if tap.do == "lift" and is_current:
                    sitting.lift_curtain()
                    self.refresh()
            elif tap.do == "read":
                self._post({"reading": reading_reply(self._shown[0], tap.word)})
            elif tap.do == "undo":
                if tap.at and tap.at[0] == revision[0]:  # bots may have moved since, but nobody has undone
                    self._tell_everybody(sitting.undo())
            elif is_current and tap.do != "lift":
                self._act(tap, sitting, self._shown)

    def _act(self, tap: Tap, sitting: Sitting, shown: tuple[Sight, Selection]) -> None:
        selection = shown[1]
        if tap.do in ("hint", "worth"):
            if tap.do == "worth" and not selection.draft:
                raise NotNowError(_("Pick a card of your hand first."))
            self._rooms.searches.check_coach()  # first, since a hint that is refused must not mark the game
            own = selection.draft.moves if selection.draft and tap.do == "worth" else []
            self._coach.ask(sitting.consult_coach(), own, shown[0].names)
        elif moves := work(selection, tap):
            self._tell_everybody("".join(sitting.play(moves)[-1:]) or sitting.make_lone_draw())
        else:
            self._post({"choice": self._choice(sitting, shown)})

    def _tell_everybody(self, aside: str) -> None:
        self._aside = aside
        self._room.changed()
        self._aside = ""
