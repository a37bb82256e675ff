"""The routes. Those under /private serve the page alone, and may change in any release."""

import mimetypes
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, Depends, FastAPI, Request, Response, WebSocket
from fastapi import Path as PathPart
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.setup_rules import MAX_PLAYERS, MIN_PLAYERS, checked_expansions
from forest_shuffle.play.pad.table import read_pad
from forest_shuffle.play.uploads import uploaded_game
from forest_shuffle.storage.json_files import holds_json
from forest_shuffle.storage.text_files import decode
from forest_shuffle.text.language import _, current_language, known_language, using_language
from forest_shuffle.ui.web.at_pad import PadAttendant
from forest_shuffle.ui.web.at_table import TableAttendant
from forest_shuffle.ui.web.connections import Connections
from forest_shuffle.ui.web.friends import DoorAttendant, take_seat
from forest_shuffle.ui.web.guard import Guard
from forest_shuffle.ui.web.guests import Guests
from forest_shuffle.ui.web.pads import Pads, start_pad
from forest_shuffle.ui.web.pupils import PupilAttendant
from forest_shuffle.ui.web.replies.cards import cards_reply
from forest_shuffle.ui.web.replies.guide import guide_reply
from forest_shuffle.ui.web.replies.links import link_reply
from forest_shuffle.ui.web.replies.start import past_reply, setup_reply
from forest_shuffle.ui.web.replies.words import words_reply
from forest_shuffle.ui.web.reviews import ReviewAttendant, Reviews
from forest_shuffle.ui.web.rooms import Rooms
from forest_shuffle.ui.web.searches import Searches
from forest_shuffle.ui.web.shelf import OutOfReachError, game_path, no_such_game, whole_game
from forest_shuffle.ui.web.starting import (
    GameChoice,
    PlayerName,
    remember,
    settings_or_fault,
    start_again,
    start_chosen,
    start_game,
)
from forest_shuffle.ui.web.taps import Attendant, Post, Reply, not_understood
from forest_shuffle.ui.web.tongues import card_language_of
from forest_shuffle.ui.web.visitors import Visitor

PAGE = Path(__file__).with_name("page")


def _check_host(visitor: Visitor) -> None:
    if not visitor.is_host:
        raise OutOfReachError(_("Only the host can do that."))


async def _require_host(request: Request) -> None:
    _check_host(request.user)


def _host_routes(rooms: Rooms, pads: Pads) -> APIRouter:
    """A route that touches the rooms is `async`, which keeps it on the event loop's thread."""
    routes, guests = APIRouter(dependencies=[Depends(_require_host)]), rooms.guests

    @routes.get("/start")
    def start() -> Reply:
        settings, fault = settings_or_fault()
        phone = link_reply(guests.lan_address(guests.keyring.host_key)) if guests.are_admitted else None
        return {"setup": setup_reply(settings, guests.are_admitted), "fault": fault, "phone": phone}

    @routes.get("/games")
    def past() -> Reply:
        return past_reply()

    @routes.post("/language")
    async def language(code: Annotated[str, Body(embed=True)]) -> Reply:
        settings, _fault = settings_or_fault()
        settings.language = known_language(code)
        remember(settings)
        return {}

    @routes.post("/games")
    async def new_game(choice: GameChoice) -> Reply:
        return {"game": start_chosen(rooms, choice)}

    @routes.post("/games/{game}/again")
    async def again(game: str, same_deal: Annotated[bool, Body(embed=True)]) -> Reply:
        return {"game": start_again(rooms, game, same_deal)}

    @routes.post("/uploads")
    async def upload(request: Request) -> Reply:
        if not holds_json(text := decode(data := await request.body(), "the file")):
            return {"pad": await run_in_threadpool(start_pad, text), "note": _("The table is added.")}
        saved, note = await run_in_threadpool(uploaded_game, data)
        return {"game": start_game(saved), "note": note or _("The game is added.")}

    @routes.post("/pads")
    def new_pad() -> Reply:
        return {"pad": start_pad()}

    @routes.get("/pads/{pad}/text")
    async def pad_text(pad: str) -> Response:
        headers = {"Content-Disposition": f'attachment; filename="forest-shuffle-{pad}.txt"'}
        return PlainTextResponse(pads.of(pad).table.text().encode(errors="backslashreplace"), headers=headers)

    @routes.post("/pads/{pad}/text")
    async def retype_pad(pad: str, text: Annotated[str, Body(embed=True)]) -> Reply:
        table = await run_in_threadpool(read_pad, text, _("The table"))
        (opened := pads.of(pad)).change(None, table)
        opened.changed()
        return {}

    return routes


def _shared_routes(rooms: Rooms, pads: Pads) -> APIRouter:
    routes, guests = APIRouter(), rooms.guests
    connections, reviews = Connections(), Reviews(rooms.searches)

    def reached(visitor: Visitor, game: str) -> str:
        if not guests.may_reach(visitor, game):
            raise no_such_game()
        return game

    @routes.get("/words")
    def words(request: Request) -> Reply:
        chosen = settings_or_fault()[0].language if request.user.is_host else None
        with using_language(known_language(chosen or "") or current_language(), card_language_of(request)):
            return {**words_reply(), **cards_reply(), "is_host": request.user.is_host}

    @routes.get("/games/{game}/record")
    def download(request: Request, game: str) -> Response:
        saved = whole_game(game_path(reached(request.user, game)), request.user.is_host)
        record = saved.to_json().encode(errors="backslashreplace")
        headers = {"Content-Disposition": f'attachment; filename="forest-shuffle-{game}.json"'}
        return Response(record, media_type="application/json", headers=headers)

    @routes.post("/games/{game}/seats/{seat}")
    async def sit_down(
        request: Request, response: Response, game: str, seat: int, name: Annotated[PlayerName, Body(embed=True)]
    ) -> Reply:
        take_seat(rooms, request.user, game, seat, name)
        response.headers["Set-Cookie"] = guests.keyring.set_cookie(request.user._replace(invited_to=game))
        return {"game": game}

    @routes.get("/guide/{players}/{boxes}")
    def card_guide(players: Annotated[int, PathPart(ge=MIN_PLAYERS, le=MAX_PLAYERS)], boxes: str) -> Reply:
        return guide_reply(players, checked_expansions({*boxes.split("+")} - {"none"}))

    @routes.websocket("/coach")
    async def coach(socket: WebSocket) -> None:
        def attend(post: Post) -> Attendant:
            _check_host(socket.user)
            return PupilAttendant(rooms.searches, post)

        await connections.serve(socket, attend)

    @routes.websocket("/pads/{pad}")
    async def score_pad(socket: WebSocket, pad: str) -> None:
        await connections.serve(socket, lambda post: PadAttendant(pads, guests, rooms.searches, pad, socket.user, post))

    @routes.websocket("/door")
    async def door(socket: WebSocket) -> None:
        await connections.serve(socket, lambda post: DoorAttendant(rooms, socket.user, post))

    @routes.websocket("/games/{game}/table")
    async def table(socket: WebSocket, game: str) -> None:
        await connections.serve(socket, lambda post: TableAttendant(rooms, game, socket.user, post))

    @routes.websocket("/games/{game}/review")
    async def review(socket: WebSocket, game: str) -> None:
        def attend(post: Post) -> Attendant:
            is_host = socket.user.is_host
            return ReviewAttendant(reviews.of(reached(socket.user, game), is_host), is_host, rooms.searches, post)

        await connections.serve(socket, attend)

    return routes


async def _refuse(request: Request, error: Exception) -> Response:
    message = str(error if isinstance(error, ForestShuffleError) else not_understood())
    status = 403 if isinstance(error, OutOfReachError) else 400
    return PlainTextResponse(message.encode(errors="backslashreplace"), status)


def make_app(guests: Guests) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and modules would not load
    app, rooms, pads = FastAPI(openapi_url=None), Rooms(guests, Searches()), Pads()
    app.add_exception_handler(ForestShuffleError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_api_route("/", lambda: FileResponse(PAGE / "index.html"))
    app.mount("/page", StaticFiles(directory=PAGE))
    app.include_router(_host_routes(rooms, pads), prefix="/private")
    app.include_router(_shared_routes(rooms, pads), prefix="/private")
    return Guard(GZipMiddleware(app), guests.keyring)
