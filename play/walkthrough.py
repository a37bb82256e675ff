"""Stepping through a review, play by play."""

from __future__ import annotations

from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.coach.margins import Margin
from forest_shuffle.coach.wording import chance_text, points_text
from forest_shuffle.engine.core import View
from forest_shuffle.play.controller import NotNowError
from forest_shuffle.play.new_games import branch
from forest_shuffle.play.outcome import result_text
from forest_shuffle.play.reviewed import ReviewedGame, heading
from forest_shuffle.play.seats import fill_seats
from forest_shuffle.play.sight import Sight
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.storage.settings import DEFAULT_OPPONENT
from forest_shuffle.text.language import _


class Walkthrough:
    """Its positions are those before each play that was judged, and the game's last."""

    def __init__(self, game: ReviewedGame) -> None:
        self.game, self._judgements = game, game.review.judgements
        self.position, self.last = 0, len(self._judgements)

    def go_to(self, position: int) -> None:
        self.position = max(0, min(position, self.last))

    def position_of(self, judgement: Judgement) -> int:
        return self._judgements.index(judgement)

    @property
    def judgement(self) -> Judgement | None:
        """Of the play that is made here."""
        return self._judgements[self.position] if self.position < self.last else None

    @property
    def own_mistakes(self) -> list[int]:
        """The positions in which a learner went wrong."""
        return [at for at, it in enumerate(self._judgements) if it.is_mistake and it.play.seat in self.game.learners]

    @property
    def next_mistake(self) -> int | None:
        """After the last comes the first."""
        own = self.own_mistakes
        return next((at for at in own if at > self.position), own[0] if own else None)

    def sight(self) -> Sight:
        return Sight.of(self.game.saved.game(self._index(self.position)), self._viewer, self.game.names)

    def chances(self) -> list[float]:
        """By position: the chance of winning of the learner who is followed."""
        seat = self._followed
        return [self.game.review.chance(seat, self._index(position)) for position in range(self.last + 1)]

    def chance_title(self) -> str:
        chance = chance_text(self.game.review.chance(self._followed, self._index(self.position)))
        return _("{name}: chance of winning {chance}").format(name=self.game.names[self._followed], chance=chance)

    def heading(self, judgement: Judgement) -> str:
        return heading(self.game.names, judgement)

    def margins(self) -> list[Margin]:
        """By position, for the same learner. Empty if the margin cannot be split."""
        return self.game.margins(self._followed, map(self._index, range(self.last + 1)))

    def ending(self) -> str:
        """What the last position has in place of a judgement."""
        game = self.game.saved.game()
        return result_text(game.scores(), self.game.names) if game.is_over else _("The game stands here.")

    def summary(self) -> list[str]:
        game = self.game
        losses = zip(game.names, game.review.mean_loss, strict=True)
        means = "; ".join(f"{name}: {points_text(loss)}" for name, loss in losses if loss is not None)
        texts = [text for seat in game.learners for text in (game.rating_text(seat), game.margin_text(seat))]
        texts.append(means and _("Points lost in a turn, on average: {losses}.").format(losses=means))
        return [*filter(None, texts)]

    def view_to_advise(self) -> View:
        if not self.judgement:
            raise NotNowError(self.ending())
        return self.judgement.play.view

    def play_on(self) -> SavedGame:
        """A new game from this position. If the record seats no person, the viewer plays the usual opponent."""
        saved = branch(self.game.saved, self._index(self.position))
        if saved.game().is_over:
            raise NotNowError(_("The game is over here. Step back to play on."))
        if not saved.seated or None not in saved.bots:
            saved.bots, saved.seated = fill_seats(saved.start.players, self._viewer, [DEFAULT_OPPONENT]), True
        return saved

    @property
    def _viewer(self) -> int:
        return self.judgement.play.seat if self.judgement else self.game.learners[0]

    @property
    def _followed(self) -> int:
        return self._viewer if self._viewer in self.game.learners else self.game.learners[0]

    def _index(self, position: int) -> int:
        """How many moves lie before the position."""
        return self._judgements[position].play.index if position < self.last else len(self.game.saved.moves)
