"""A review as a whole, and one position of it."""

from __future__ import annotations

from forest_shuffle.coach.grades import MARKS
from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.coach.rating import scale_note
from forest_shuffle.coach.wording import points_text
from forest_shuffle.play.reviewed import better_text, graded_text, grades_note, played_text
from forest_shuffle.play.walkthrough import Walkthrough
from forest_shuffle.text.language import _
from forest_shuffle.ui.web.replies.advice import reasons_reply
from forest_shuffle.ui.web.replies.table import table_reply
from forest_shuffle.ui.web.taps import Reply

_LISTED = 20  # mistakes


def _judgement(walk: Walkthrough, judgement: Judgement) -> Reply:
    return {
        "position": walk.position_of(judgement),
        "heading": walk.heading(judgement),
        "played": played_text(judgement),
        "cards": [move.card for move in judgement.play.moves if move.card],
        "cost": graded_text(judgement),
        "grade": judgement.grade,
        "mark": MARKS.get(judgement.grade or ""),
        "reasons": reasons_reply(walk.game.reasons(judgement)),
        "loss": points_text(-judgement.loss),
        "better": _("Better: {line}").format(line=better_text(judgement)) if judgement.is_mistake else "",
    }


def review_reply(walk: Walkthrough) -> Reply:
    return {
        "last": walk.last,
        "summary": walk.summary(),
        "note": f"{grades_note()} {scale_note()}",
        "mistakes": [_judgement(walk, mistake) for mistake in walk.game.mistakes[:_LISTED]],
        "own_mistakes": walk.own_mistakes,
    }


def position_reply(walk: Walkthrough) -> Reply:
    judgement, margins = walk.judgement, walk.margins()
    return {
        "number": walk.position,
        "table": table_reply(walk.sight(), is_seated=False),
        "judgement": judgement and _judgement(walk, judgement),
        "sequel": walk.game.sequel(judgement) if judgement and judgement.is_mistake else [],
        "play": [round(margin.play, 1) for margin in margins],
        "luck": [round(margin.luck, 1) for margin in margins],
        "ending": "" if judgement else walk.ending(),
        "chances": [round(chance, 3) for chance in walk.chances()],
        "chance_title": walk.chance_title(),
        "next_mistake": walk.next_mistake,
    }
