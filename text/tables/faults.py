"""A table's faults, gathered so that one message can report them all."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.text.language import _, ngettext, printable

TABLE_LIMIT = 2**18  # characters; a finished five-player game takes about 6,000
MOST_FAULTS = 200
_LONGEST_QUOTE = 60


class TableError(ForestShuffleError):
    """A typed table that cannot be used. `faults` holds each line number (0 for the whole table) and sentence."""

    faults: Sequence[tuple[int, str]] = ()


class LineError(Exception):
    """One fault, raised where its line is not at hand. `meant` are the species that a name may stand for."""

    def __init__(self, text: str, name: str = "", meant: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.name, self.meant = name, meant


class Faults:
    def __init__(self, source: str) -> None:
        self.source = source
        self.found: dict[tuple[int, str], None] = {}
        self.slips: list[tuple[int, LineError]] = []  # those that a choice of species would mend

    def add(self, line: int, text: str) -> None:
        self.found[line, text] = None
        if len(self.found) == MOST_FAULTS:
            raise self._error(_("{file} has too many faults to list. The first {n}:"))

    @contextlib.contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Notes a LineError, and goes on after the block."""
        try:
            yield
        except LineError as error:
            self.add(line, str(error))
            self.slips += [(line, error)] * bool(error.meant)

    def raise_any(self) -> None:
        if n := len(self.found):
            raise self._error(ngettext("{file} has {n} fault:", "{file} has {n} faults:", n))

    def _error(self, heading: str) -> TableError:
        faults = sorted(self.found, key=lambda fault: fault[0])
        lines = [_("line {line}: {fault}").format(line=line, fault=text) if line else text for line, text in faults]
        error = TableError("\n  ".join([heading.format(file=printable(self.source), n=len(faults)), *lines]))
        error.faults = faults
        return error


def typed(text: str) -> str:
    """A user's words as a fault quotes them."""
    words = " ".join(text.split())
    return _("“{text}”").format(text=printable(words[:_LONGEST_QUOTE]) + "…" * (len(words) > _LONGEST_QUOTE))


def one_of(choices: Sequence[str], most: int = 12) -> str:
    """As in "A, B or C"."""
    if len(choices) > most:
        return ", ".join([*choices[:most], "…"])
    if len(choices) < 2:
        return "".join(choices)
    return _("{several} or {last}").format(several=", ".join(choices[:-1]), last=choices[-1])


def not_known(text: str, meant: Sequence[str]) -> str:
    if not meant:
        return _("{text} is not known. `forest-shuffle cards` lists the names.").format(text=typed(text))
    return _("{text} is not known. Did you mean {choices}?").format(text=typed(text), choices=one_of(meant))
