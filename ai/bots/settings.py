"""A bot's setting, declared once: `bots` lists it, specs are checked against it and `tune` reads its range."""

from __future__ import annotations

from typing import NamedTuple

Value = int | float | str


class Setting(NamedTuple):
    """A key of a spec. One with a `tune` range is a tunable, and that range holds every bot's default."""

    name: str
    type: type[int] | type[float] | type[str]
    default: Value | None  # None: not set
    meaning: str
    limits: tuple[float, float] | None = None  # what a spec may give
    tune: tuple[float, float] | None = None  # what `tune` tries when it is given no range
    log: bool = False  # whether that range is logarithmic
    evaluators: tuple[str, ...] = ()  # it applies only with these: "rollout", "net" or "py"; empty for all
    algorithms: tuple[str, ...] = ()  # likewise
    choices: tuple[str, ...] = ()  # for a text: the words that it may be, if not any
    needs_search: bool = False  # it does nothing at iterations=0
    modes: tuple[int, ...] = ()  # values that stand for a way of working, not for an amount
    for_wins: bool = False  # it gives up lead for wins, so lead cannot judge it

    def applies_with(self, evaluators: set[str | None], algorithm: str | None) -> bool:
        """A search by rollouts may use the network too."""
        return bool(evaluators & {*(self.evaluators or evaluators)}) and algorithm in (self.algorithms or [algorithm])
