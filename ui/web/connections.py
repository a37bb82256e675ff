"""The WebSockets: taps come in one at a time, and replies go out in order."""

from __future__ import annotations

import asyncio
import contextlib
import json
from collections import Counter
from collections.abc import Callable

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.text.language import _
from forest_shuffle.ui.web.limits import GUEST_PAGES, HOST_PAGES
from forest_shuffle.ui.web.taps import Attendant, Post, Reply, Tap, not_understood


class Connections:
    def __init__(self) -> None:
        self._pages: Counter[bool] = Counter()  # by whether they are the host's

    async def serve(self, socket: WebSocket, attend: Callable[[Post], Attendant]) -> None:
        """Until the page goes. If `attend` refuses, the page is told why."""
        is_host, outbox = socket.user.is_host, asyncio.Queue[Reply]()
        await socket.accept()
        self._pages[is_host] += 1
        writer = asyncio.create_task(_write(socket, outbox))
        try:
            if self._pages[is_host] > (limit := HOST_PAGES if is_host else GUEST_PAGES):
                raise ForestShuffleError(
                    _("{limit} pages are open, which is the limit. Close one first.").format(limit=limit)
                )
            with contextlib.closing(attend(outbox.put_nowait)) as attendant:
                await _read(socket, attendant, outbox)
        except ForestShuffleError as error:
            outbox.put_nowait({"failure": str(error)})
            await outbox.join()
        finally:
            self._pages[is_host] -= 1
            writer.cancel()


async def _read(socket: WebSocket, attendant: Attendant, outbox: asyncio.Queue[Reply]) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            if (tap := Tap.model_validate_json(message.get("text") or "")).do != "ping":
                attendant.take(tap)
        except ValidationError:
            outbox.put_nowait({"refusal": str(not_understood())})
        except ForestShuffleError as error:
            outbox.put_nowait({"refusal": str(error)})
        outbox.put_nowait({"answered": True})
        await outbox.join()  # so a page that does not read cannot pile replies up


async def _write(socket: WebSocket, outbox: asyncio.Queue[Reply]) -> None:
    while True:
        text = json.dumps(await outbox.get(), separators=(",", ":"))
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # the page has gone, which `_read` will see
            await socket.send_text(text)
        outbox.task_done()
