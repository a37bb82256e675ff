"""What `habits` prints."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import click

from forest_shuffle.coach import habit_texts
from forest_shuffle.coach.habits import Habit
from forest_shuffle.play.pupil import Pupil
from forest_shuffle.text.language import _, printable
from forest_shuffle.ui.reports.arena.figures import table
from forest_shuffle.ui.reports.coach.layout import bars, paragraph, width
from forest_shuffle.ui.reports.coach.review_report import rating_json


def habits_report(pupil: Pupil) -> str:
    habits = pupil.habits
    head = [click.style(printable(pupil.name), bold=True)] * bool(pupil.name) + [
        paragraph(habit_texts.headline(habits))
    ]
    if len(ratings := [it.rating for it in habits.trend][-width() // 2 :]) > 1:
        head += [f"{ratings[0]} {bars(ratings, min(ratings), max(ratings))} {ratings[-1]}"]
    blocks = [[*head, paragraph(habit_texts.trend_text(habits))]]
    for rows in habit_texts.tables(habits):
        heading, *lines = table(rows, "<>>>"[: len(rows[0])])
        blocks.append([click.style(heading, bold=True), *lines])
    advice = _("To retry your mistakes: {command}").format(command="forest-shuffle drill") * bool(pupil.drills)
    blocks.append([paragraph(habit_texts.notes()), paragraph(advice)])
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks)


def habits_json(pupil: Pupil) -> dict[str, Any]:
    def listed(found: Iterable[Habit]) -> list[dict[str, Any]]:
        return [
            it._asdict() | {"points": round(it.points, 2), "lately": it.lately and round(it.lately, 2)} for it in found
        ]

    habits = pupil.habits
    return {
        "name": pupil.name or None,
        "games": habits.games,
        **rating_json(habits.rating),
        "trend": [it.rating for it in habits.trend],
        "kinds": listed(habits.kinds),
        "cards": listed(habits.cards),
    }
