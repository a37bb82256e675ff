"""Which language a request is answered in."""

from __future__ import annotations

from starlette.requests import HTTPConnection

from forest_shuffle.text.language import card_languages, known_language, locale_language


def language_of(request: HTTPConnection) -> str:
    """The one that the page asks for, else the first of the browser's that we have, else the locale's."""
    accepted = [it.partition(";")[0] for it in request.headers.get("accept-language", "").split(",")]
    return next(filter(None, map(known_language, [request.query_params.get("lang", ""), *accepted])), locale_language())


def card_language_of(request: HTTPConnection) -> str | None:
    return code if (code := request.query_params.get("names")) in card_languages() else None
