"""Who is asking. Keys and cookies are signed with the server's secret, so they outlive the process."""

from __future__ import annotations

import hmac
import secrets
from typing import NamedTuple

COOKIE = "forest_shuffle"
_COOKIE_SECONDS = 365 * 24 * 3600
_SIGNATURE_DIGITS = 32


class Visitor(NamedTuple):
    guest: str | None = None  # None for the host, who started the server
    invited_to: str = ""  # a game; empty for a guest who came by the printed address and has not yet sat down

    @property
    def is_host(self) -> bool:
        return self.guest is None


class Keyring:
    """Without `admits_guests`, only the host's key and cookie count."""

    def __init__(self, secret: str, admits_guests: bool) -> None:
        self._secret, self._admits_guests = secret.encode(), admits_guests

    @property
    def host_key(self) -> str:
        return self._signed("host")

    def invitation(self, game: str = "") -> str:
        """A key to the free seats of that game, or of whichever waits for friends."""
        return self._signed("join", game)

    def set_cookie(self, visitor: Visitor) -> str:
        """The value of a Set-Cookie header."""
        value = self.host_key if visitor.guest is None else self._signed("guest", visitor.invited_to, visitor.guest)
        return f"{COOKIE}={value}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"

    def identify(self, key: str, cookie: str) -> Visitor | None:
        """A key counts before a cookie, but a guest who brings an invitation stays the same guest."""
        match self._opened(key) or self._opened(cookie), self._opened(cookie):
            case ["host"], _:
                return Visitor()
            case _ if not self._admits_guests:
                return None
            case ["join" | "guest", game, *_], ["guest", _, guest]:
                return Visitor(guest, game)
            case ["join", game], _:
                return Visitor(secrets.token_hex(16), game)
        return None

    def _signed(self, *parts: str) -> str:
        text = ".".join(parts)
        return f"{text}.{hmac.new(self._secret, text.encode(), 'sha256').hexdigest()[:_SIGNATURE_DIGITS]}"

    def _opened(self, token: str) -> list[str]:
        """The parts of a token that we signed; none of any other."""
        parts = token.split(".")[:-1]
        return parts if token.isascii() and hmac.compare_digest(token, self._signed(*parts)) else []
