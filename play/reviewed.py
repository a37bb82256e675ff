"""A game with its review, and the words that every form of the review shares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from forest_shuffle.coach.analyst import BOT
from forest_shuffle.coach.explanations import likely_sequel, mistake_reasons
from forest_shuffle.coach.grades import GRADES, MARKS, grade_name
from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.coach.margins import Margin
from forest_shuffle.coach.rating import Rating, rated_loss, rating_of, rating_text
from forest_shuffle.coach.reason_texts import ReasonText
from forest_shuffle.coach.review import Progress, Review, review, store_review, unhelped
from forest_shuffle.coach.wording import cost_text, points_text
from forest_shuffle.engine.leads import lead_of
from forest_shuffle.play.outcome import result_text
from forest_shuffle.play.seats import people, seat_names
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.text.language import _
from forest_shuffle.text.lines import line_text


@dataclass(frozen=True)
class ReviewedGame:
    saved: SavedGame
    review: Review
    _ratings: dict[int, Rating | None] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def names(self) -> list[str]:
        return seat_names(self.saved)

    @property
    def learners(self) -> list[int]:
        """The seats that the reader cares about: the people among those judged, or else all of those."""
        return [seat for seat in self.review.seats if self.saved.bots[seat] is None] or list(self.review.seats)

    @property
    def mistakes(self) -> list[Judgement]:
        """The learners' own come first, and the worst first among them."""
        return sorted(self.review.mistakes, key=lambda mistake: mistake.play.seat not in self.learners)

    def outcome(self) -> list[str]:
        game = self.saved.game()
        sentences = [result_text(game.scores(), self.names) if game.is_over else _("The game is not finished.")]
        if self.saved.hints or self.saved.undos:
            sentences.append(_("It was played with hints or with moves taken back."))
        return sentences

    def rating(self, seat: int) -> Rating | None:
        if seat not in self._ratings:
            self._ratings[seat] = rating_of([*map(rated_loss, unhelped(self.saved, self.review, seat))])
        return self._ratings[seat]

    def rows(self) -> list[list[str]]:
        """A heading, then a row for each seat."""
        review, rows = (
            self.review,
            [[_("Player"), _("Points"), *reversed(MARKS.values()), _("Loss a turn"), _("Rating")]],
        )
        for seat, (name, loss) in enumerate(zip(self.names, review.mean_loss, strict=True)):
            grades, rating = Counter(it.grade for it in review.mistakes if it.play.seat == seat), self.rating(seat)
            counts = ["-" if loss is None else str(grades[grade]) for grade in reversed(MARKS)]
            figures = "-" if loss is None else points_text(loss), rating_text(rating) if rating else "-"
            rows.append([name, str(review.course[-1].scores[seat]), *counts, *figures])
        return rows

    def margins(self, seat: int, indexes: Iterable[int]) -> list[Margin]:
        """Empty if the margin cannot be split."""
        return [margin for index in indexes if (margin := self.review.margin(seat, index))]

    def margin_text(self, seat: int) -> str:
        if not (margin := self.review.margin(seat, len(self.saved.moves))):
            return ""
        total, parts = int(lead_of(self.review.course[-1].scores, seat)), [*map(round, margin)]
        text = _(
            "{name}: a final margin of {total} = own mistakes {0}, the rival's mistakes {1}, luck of the cards {2},"
            " not traced {3}."
        )
        figures = (f"{it:+}" for it in (*parts, total - sum(parts)))
        return text.format(*figures, name=self.names[seat], total=f"{total:+}")

    def rating_text(self, seat: int) -> str:
        if not (rating := self.rating(seat)):
            return ""
        return _("{name}: played like a rating of {rating}.").format(name=self.names[seat], rating=rating_text(rating))

    def reasons(self, mistake: Judgement, digits: int = 1) -> list[ReasonText]:
        return mistake_reasons(mistake.play.view, mistake, self.names, digits)

    def sequel(self, mistake: Judgement) -> list[str]:
        """Of the better line."""
        return likely_sequel(mistake.play.view, mistake.best.moves, self.names)

    def title(self, judgement: Judgement) -> str:
        play = judgement.play
        template = _("Turn {number}, {name} (move {index})") if play.turn else _("The deal, {name} (move {index})")
        return template.format(number=play.own_turn, name=self.names[play.seat], index=play.index)


def grades_note() -> str:
    text = _("{mark} {grade}: from {points} points")
    notes = (text.format(mark=MARKS[it], grade=grade_name(it), points=f"{GRADES[it]:g}") for it in GRADES)
    return "; ".join(reversed([*notes])) + "."


def found_text(saved: SavedGame, mistake: Judgement) -> str:
    """One line, for a review that is still under way."""
    return f"{heading(seat_names(saved), mistake)} {played_text(mistake)} ({points_text(-mistake.loss)})"


def found_so_far(saved: SavedGame, judgements: Iterable[Judgement]) -> list[Judgement]:
    """The people's mistakes, or everybody's if only bots played. The worst first."""
    seats = people(saved) or range(saved.start.players)
    return sorted((it for it in judgements if it.is_mistake and it.play.seat in seats), key=lambda it: -it.loss)


def heading(names: list[str], judgement: Judgement) -> str:
    play = judgement.play
    template = _("Turn {number}, {name}:") if play.turn else _("The deal, {name}:")
    return template.format(number=play.own_turn, name=names[play.seat])


def graded_text(judgement: Judgement) -> str:
    """What a play cost, with its grade if it has one."""
    return f"{grade_name(grade)}. {cost_text(judgement)}" if (grade := judgement.grade) else cost_text(judgement)


def played_text(judgement: Judgement) -> str:
    return line_text(judgement.play.view, judgement.play.moves)


def better_text(judgement: Judgement) -> str:
    return line_text(judgement.play.view, judgement.best.moves)


def review_game(
    saved: SavedGame,
    path: str | Path | None = None,
    bot: str = BOT,
    *,
    seat: int | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> ReviewedGame:
    """While the game can go on, its bots' hands stay secret unless `seat` names one. Its file gets the mean losses."""
    seats = [seat] if seat is not None else None if saved.game().is_over else people(saved) or None
    result = review(saved, bot, seats=seats, progress=progress, stop=stop)
    if path is not None:
        store_review(path, result)
    return ReviewedGame(saved, result)
