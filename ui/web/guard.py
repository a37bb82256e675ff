"""What every request must pass, whether for a file, a route or a WebSocket, and the headers of every reply."""

from __future__ import annotations

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from forest_shuffle.text.language import _, using_language
from forest_shuffle.ui.web.limits import BODY_LIMIT
from forest_shuffle.ui.web.tongues import card_language_of, language_of
from forest_shuffle.ui.web.visitors import COOKIE, Keyring, Visitor

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _own_hosts(scope: Scope) -> set[str]:
    """The address that the connection came in on. No other name is ours, which defeats DNS rebinding."""
    address, port = scope["server"]
    return {f"{name}:{port}".removesuffix(":80") for name in (address, "localhost")}


def _refusal(request: HTTPConnection, visitor: Visitor | None) -> tuple[str, int] | None:
    headers = request.headers
    host, length = headers.get("host", "").lower(), headers.get("content-length", "0")
    if host not in _own_hosts(request.scope) or headers.get("origin", f"http://{host}") != f"http://{host}":
        return _("This server answers only its own page, at the address that it printed."), 403
    if visitor is None:
        return _("Open the whole address that “forest-shuffle web” printed, or ask the host for an invitation."), 403
    if "transfer-encoding" in headers or int(length) > BODY_LIMIT:
        return _("That is too large: the limit is {size} kB.").format(size=BODY_LIMIT // 2**10), 413
    return None


class Guard:
    """It leaves the `Visitor` in the scope, as its "user"."""

    def __init__(self, app: ASGIApp, keyring: Keyring) -> None:
        self._app, self._keyring = app, keyring

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        key = request.query_params.get("key", "")
        scope["user"] = visitor = self._keyring.identify(key, request.cookies.get(COOKIE, ""))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "private, no-cache" if scope["path"].startswith("/page/") else "no-store"
                if key and visitor and not refusal:
                    headers.setdefault("Set-Cookie", self._keyring.set_cookie(visitor))
            await send(message)

        with using_language(language_of(request), card_language_of(request)):
            if (refusal := _refusal(request, visitor)) is None:
                await self._app(scope, receive, send_with_headers)
            elif scope["type"] == "websocket":
                await send({"type": "websocket.close"})  # before it is accepted, that is a 403
            else:
                await PlainTextResponse(*refusal)(scope, receive, send_with_headers)
