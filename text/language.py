"""The language that people read, through gettext. Each file `locale/CODE.mo` is one more language.

The language is English until `set_language` is called, so translate when showing a text, not on import. Within
`using_language`, a thread or task has a language of its own.
"""

from __future__ import annotations

import contextlib
import gettext
import locale
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, partial

from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.text.printed_names import EDITIONS

ENGLISH = "en"
FOLDER = os.path.join(os.path.dirname(__file__), "locale")
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass
class _Scope:
    """Shared by the tasks that start within it, so that one of them can change the language for all."""

    language: str = ENGLISH
    cards: str | None = None  # the language of the species' names, if that is another


_PROCESS = _Scope()
_scope = ContextVar("language", default=_PROCESS)


@cache
def languages() -> tuple[str, ...]:
    """The codes that `set_language` takes, English first."""
    files = os.listdir(FOLDER) if os.path.isdir(FOLDER) else []
    return (ENGLISH, *sorted(name.removesuffix(".mo") for name in files if name.endswith(".mo")))


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    with open(os.path.join(FOLDER, f"{code}.mo"), "rb") as file:
        return gettext.GNUTranslations(file)


def known_language(name: str) -> str | None:
    """The code for a name such as `uk` or `uk_UA.UTF-8`, if we have that language."""
    full = name.strip().lower().replace("-", "_").partition(".")[0].partition("@")[0]
    short = full.partition("_")[0]
    codes = {code.lower(): code for code in languages()}
    return codes.get(full) or codes.get(short)


def locale_language() -> str:
    """The first language that the user's locale asks for and that we have, else English."""
    chosen = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG")
    if not chosen and sys.platform == "win32":
        import ctypes

        chosen = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    wanted = [*os.environ.get("LANGUAGE", "").split(":"), chosen or ""]
    return next(filter(None, map(known_language, wanted)), ENGLISH)


def set_language(code: str | None) -> None:
    """Until the end of the `using_language` that it is called in, or else for the process. None follows the locale."""
    known = locale_language() if code is None else known_language(code)
    if known is None:
        raise ForestShuffleError(f"unknown language {quoted(code)}; the languages are {', '.join(languages())}")
    _scope.get().language = known


def set_card_language(code: str | None) -> None:
    """For as long as `set_language`. None follows the language of the rest."""
    if code is not None and code not in card_languages():
        raise ForestShuffleError(f"no card names in {quoted(code)}; there are {', '.join(card_languages())}")
    _scope.get().cards = code


def card_languages() -> list[str]:
    return sorted({*languages(), *EDITIONS})


def card_language() -> str | None:
    scope = _scope.get()
    return None if scope.cards == scope.language else scope.cards


def current_language() -> str:
    return _scope.get().language


@contextlib.contextmanager
def using_language(code: str, cards: str | None = None) -> Iterator[None]:
    """For one of several readers, or for text that must not follow the user's language, such as JSON."""
    token = _scope.set(_Scope())
    try:
        set_language(code)
        set_card_language(cards)
        yield
    finally:
        _scope.reset(token)


def current_scope() -> Callable[[], contextlib.AbstractContextManager[None]]:
    """To speak later, or in another thread, as is spoken here and now."""
    return partial(using_language, current_language(), card_language())


def language_name(code: str) -> str:
    """What a language calls itself."""
    if code in EDITIONS:
        return EDITIONS[code]
    with using_language(code):
        return pgettext("the name of your language", "English")


def _(message: str) -> str:
    return catalogue(current_language()).gettext(message) if message else ""


def ngettext(singular: str, plural: str, n: int) -> str:
    return catalogue(current_language()).ngettext(singular, plural, abs(n))


def pgettext(context: str, message: str) -> str:
    return catalogue(current_language()).pgettext(context, message)


def npgettext(context: str, singular: str, plural: str, n: int) -> str:
    return catalogue(current_language()).npgettext(context, singular, plural, abs(n))


def N_(message: str) -> str:  # noqa: N802
    """Marks a text for the translators; `_` translates it later."""
    return message


def printable(text: str) -> str:
    """A user's text on one line, with whatever could steer a terminal written as an escape. Markup is left as it is."""
    return "".join(
        ascii(c)[1:-1] if c in _BIDI_CONTROLS or unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c
        for c in text
    )
