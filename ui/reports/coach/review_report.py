"""What `review` prints."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.coach.rating import Rating, scale_note
from forest_shuffle.play.reviewed import ReviewedGame, better_text, graded_text, grades_note, played_text
from forest_shuffle.text.language import _, ngettext
from forest_shuffle.ui.reports.arena.figures import table
from forest_shuffle.ui.reports.coach.layout import bars, paragraph, width

_LISTED = 10


def review_report(game: ReviewedGame) -> str:
    heading, *rows = table(game.rows(), "<>>>>>>")
    summary = [click.style(heading, bold=True), *rows, paragraph(grades_note()), paragraph(scale_note())]
    margins = [paragraph(text) for seat in game.learners if (text := game.margin_text(seat))]
    blocks = [[paragraph(" ".join(game.outcome()))], summary, margins, [*_graphs(game)], *_mistakes(game)]
    return "\n\n".join(filter(None, map("\n".join, blocks)))


def _graphs(game: ReviewedGame) -> Iterator[str]:
    seat, course = game.learners[0], game.review.course
    if (columns := min(len(course), width())) < 2:
        return
    indexes = [course[round(column * (len(course) - 1) / (columns - 1))].index for column in range(columns)]
    yield _("{name}: the chance of winning, from first turn to last").format(name=game.names[seat])
    yield bars([game.review.chance(seat, index) for index in indexes], 0, 1)
    if margins := game.margins(seat, indexes):
        reach = math.ceil(max(1, *(abs(it) for margin in margins for it in (margin.play, margin.luck))))
        yield _("Points from play, and below from luck, between -{reach} and +{reach}").format(reach=reach)
        yield bars([it.play for it in margins], -reach, reach)
        yield bars([it.luck for it in margins], -reach, reach)


def _mistakes(game: ReviewedGame) -> Iterator[list[str]]:
    mistakes = [judgement for judgement in game.review.mistakes if judgement.play.seat in game.learners]
    if not mistakes:
        yield [_("No mistake stands out from the coach's own noise.")]
    else:
        yield [click.style(_("The costliest mistakes"), bold=True)]
    for number, judgement in enumerate(mistakes[:_LISTED], 1):
        yield [
            click.style(f"{number:>2}. {game.title(judgement)}", bold=True),
            paragraph(_("Played: {line}").format(line=played_text(judgement)), "    "),
            paragraph(_("Better: {line}").format(line=better_text(judgement)), "    "),
            paragraph(graded_text(judgement), "    "),
            *(paragraph(reason.text, f"    {reason.figure:>5} ") for reason in game.reasons(judgement)),
            *(paragraph(text, "    ") for text in game.sequel(judgement)),
        ]
    notes = []
    if n := len(mistakes[_LISTED:]):
        more = ngettext(
            "{n} smaller mistake is not listed: --html FILE shows all.",
            "{n} smaller mistakes are not listed: --html FILE shows all.",
            n,
        )
        notes.append(more.format(n=n))
    others = Counter(it.play.seat for it in game.review.mistakes if it.play.seat not in game.learners)
    for seat, n in sorted(others.items()):
        theirs = ngettext(
            "{name} made {n} mistake: see --seat {seat}.", "{name} made {n} mistakes: see --seat {seat}.", n
        )
        notes.append(theirs.format(name=game.names[seat], n=n, seat=seat))
    if mistakes:
        notes.append(_("For a closer look at a position, give its move's number to `advise RECORD --at`."))
    yield [paragraph(note) for note in notes]


def _mistake_json(game: ReviewedGame, judgement: Judgement) -> dict[str, Any]:
    return {
        "index": judgement.play.index,
        "seat": judgement.play.seat,
        "turn": judgement.play.turn,
        "played": str(judgement.play.moves[0]),
        "better": str(judgement.best.moves[0]),
        "played_line": [str(move) for move in judgement.play.moves],
        "better_line": [str(move) for move in judgement.best.moves],
        "played_text": played_text(judgement),
        "better_text": better_text(judgement),
        "loss": round(judgement.loss, 2),
        "grade": judgement.grade,
        "reasons": [reason._asdict() for reason in game.reasons(judgement, 2)],
        "uncertainty": round(judgement.uncertainty, 2),
        "played_win_probability": round(judgement.own.win_probability, 4),
        "better_win_probability": round(judgement.best.win_probability, 4),
    }


def _player_json(game: ReviewedGame, seat: int) -> dict[str, Any]:
    review, rating = game.review, game.rating(seat)
    return {
        "name": game.saved.names[seat] or game.names[seat],
        "score": review.course[-1].scores[seat],
        "turns": review.turns[seat],
        "mean_loss": (loss := review.mean_loss[seat]) and round(loss, 2),
        "play": None if loss is None else round(-review.losses(seat), 2),
        "luck": round(review.luck[-1][seat], 2) if review.luck else None,
        **rating_json(rating),
    }


def rating_json(rating: Rating | None) -> dict[str, int | None]:
    return dict(zip(("rating", "rating_low", "rating_high"), rating or (None,) * 3, strict=False))


def review_json(game: ReviewedGame) -> dict[str, Any]:
    review = game.review
    return {
        "mistakes": [_mistake_json(game, judgement) for judgement in review.mistakes],
        "players": [_player_json(game, seat) for seat in range(len(game.names))],
        "course": [
            {"index": it.index, "scores": it.scores, "win_probabilities": [round(p, 4) for p in it.win_probabilities]}
            for it in review.course
        ],
    }
