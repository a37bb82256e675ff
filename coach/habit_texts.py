"""A player's habits in words, for any screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from forest_shuffle.coach.habits import KINDS, RATED_GAMES, Habit, Habits
from forest_shuffle.coach.rating import rating_text, scale_note
from forest_shuffle.coach.wording import points_text
from forest_shuffle.text.language import _, ngettext
from forest_shuffle.text.names import species_name

_CARDS = 8


def headline(habits: Habits) -> str:
    if not habits.rating:
        return _("There is no rating yet. Finish a game with few hints or undos.")
    n = min(habits.games, RATED_GAMES)
    text = ngettext("Rating {rating}, from {n} game.", "Rating {rating}, from {n} games.", n)
    return text.format(rating=rating_text(habits.rating), n=n)


def trend_text(habits: Habits) -> str:
    if not habits.halves:
        return ""
    earlier, later = habits.halves
    text = _("From {earlier} in the earlier games to {later} in the later ones.")
    text = text.format(earlier=earlier.rating, later=later.rating)
    is_clear = not (earlier.low <= later.rating <= earlier.high or later.low <= earlier.rating <= later.high)
    return text if is_clear else " ".join([text, _("That may be chance.")])


def notes() -> str:
    return " ".join([scale_note(), _("Turns with a hint or an undo are left out.")])


def tables(habits: Habits) -> list[list[list[str]]]:
    """Each is a heading and its rows."""

    def table(title: str, found: Sequence[Habit], name: Callable[[str], str]) -> list[list[str]]:
        rows = [[title, _("Times"), _("Points a game"), *[_("Lately")] * (found[0].lately is not None)]]
        for habit in found:
            figures = (it for it in (habit.points, habit.lately) if it is not None)
            rows.append([name(habit.name), str(habit.mistakes), *map(points_text, figures)])
        return rows

    kinds = _("What costs most"), habits.kinds, lambda kind: _(KINDS[kind])
    cards = _("With which cards"), habits.cards[:_CARDS], lambda card: "/".join(map(species_name, card.split("/")))
    return [table(*it) for it in (kinds, cards) if it[1]]
