"""A game play by play, with the chance of winning and the coach's judgements."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from threading import Event

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center, Vertical, VerticalScroll
from textual.widgets import ProgressBar, Static

from forest_shuffle.coach.grades import MARKS
from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.coach.wording import points_text
from forest_shuffle.engine.core import Move
from forest_shuffle.play.reviewed import (
    ReviewedGame,
    better_text,
    found_so_far,
    found_text,
    graded_text,
    played_text,
    review_game,
)
from forest_shuffle.play.seats import seat_names
from forest_shuffle.play.sight import Sight
from forest_shuffle.play.walkthrough import Walkthrough
from forest_shuffle.storage.saves import SavedGame
from forest_shuffle.text.language import _
from forest_shuffle.ui.terminal.board import cursor, look
from forest_shuffle.ui.terminal.board.board import Board
from forest_shuffle.ui.terminal.board.canvas import Canvas
from forest_shuffle.ui.terminal.board.graphs import draw_chances, draw_scores
from forest_shuffle.ui.terminal.board.panels import draw_rule
from forest_shuffle.ui.terminal.board.spots import Button, Rect
from forest_shuffle.ui.terminal.screens.board_page import BoardPage
from forest_shuffle.ui.terminal.screens.dialogs import Help, ListDialog, Reading, figured
from forest_shuffle.ui.terminal.screens.hint import HintDialog, why
from forest_shuffle.ui.terminal.screens.picture import Picture
from forest_shuffle.ui.terminal.screens.readings import review_keys

_LISTED, _FOUND = 20, 5  # mistakes: in the end, and while the work goes on
_CURSOR_KEYS = {"up": "up", "down": "down", "shift+left": "left", "shift+right": "right"}
_OTHER_KEYS = {"home": "first", "end": "last", "f": "forest", "i": "inspect", "k": "known", "l": "log", "?": "help"}


class ReviewScreen(BoardPage):
    def __init__(self, saved: SavedGame, path: Path | None) -> None:
        self._saved, self._path, self._stop = saved, path, Event()
        self.walk: Walkthrough | None = None  # once the coach is done; until then the board is hidden
        self._shows_luck = False
        super().__init__(Board(Sight.of(saved.start, 0, seat_names(saved)), looking_only=True))

    def compose(self) -> ComposeResult:
        with Vertical(id="waiting"):
            yield Static(Text(_("The coach is going through the game…"), justify="center"))
            yield Center(ProgressBar(show_eta=False))
            yield Static(id="found")
        with Vertical(id="reviewed"):
            yield self.picture
            yield Picture(self._draw_chances, id="chances")
            yield VerticalScroll(Static(), id="judgement", can_focus=False)
        yield self.button_bar()

    def on_mount(self) -> None:
        bar, found = self.query_one(ProgressBar), self.query_one("#found", Static)

        def show_progress(done: Sequence[Judgement], total: int) -> None:
            texts = (found_text(self._saved, it) for it in found_so_far(self._saved, done)[:_FOUND])
            self.call_later(bar.update, total=total, progress=len(done))
            self.call_later(found.update, Text("\n".join(texts), look.QUIET))

        self.in_background(
            lambda: review_game(self._saved, self._path, progress=show_progress, stop=self._stop), self._begin
        )

    def on_unmount(self) -> None:
        self._stop.set()

    def _begin(self, game: ReviewedGame) -> None:
        self.walk = Walkthrough(game)
        self.query_one("#waiting").display, self.query_one("#reviewed").display = False, True
        self._go_to(0)
        self.run("mistakes")

    @property
    def _walk(self) -> Walkthrough:
        assert self.walk
        return self.walk

    def _go_to(self, position: int | None) -> None:
        if position is None:
            return
        self._walk.go_to(position)
        self.board.show(self._walk.sight())
        judgement = self._walk.judgement
        if judgement and (move := judgement.play.moves[0]).card:
            self.board.point_at_card(move.card, move.side)
        self.query_one("#judgement Static", Static).update(self._judgement_text(judgement))
        self.redraw()

    def _draw_chances(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height)
        if (walk := self.walk) and self._shows_luck and (margins := walk.margins()):
            draw_scores(canvas, [(round(it.play), round(it.luck)) for it in margins], [_("play"), _("luck")])
        elif walk:
            marks = {at: MARKS[walk.game.review.judgements[at].grade or ""] for at in walk.own_mistakes}
            draw_chances(canvas, walk.chances(), walk.position, marks)
            legend = [("? ", look.WARNING), (_("mistake"), look.QUIET)]
            draw_rule(canvas, Rect(0, 0, width), [(walk.chance_title(), look.HEADING)], legend)
        return canvas

    def _played(self, judgement: Judgement) -> Text:
        return Text.assemble((self._walk.heading(judgement), look.STRONG), " ", played_text(judgement))

    @staticmethod
    def _better(judgement: Judgement) -> Text:
        return Text(_("Better: {line}").format(line=better_text(judgement)), look.HEADING)

    def _judgement_text(self, judgement: Judgement | None) -> Text:
        if judgement is None:
            return Text(self._walk.ending())
        played, cost = self._played(judgement), graded_text(judgement)
        if not judgement.is_mistake:
            return Text.assemble(played, "\n", (cost, look.QUIET))
        first = "".join(reason.text for reason in self._walk.game.reasons(judgement)[:1])
        return Text.assemble(played, " ", (cost, look.WARNING), "\n", self._better(judgement), " ", first)

    def _explanation(self, mistake: Judgement, sequel: Sequence[str] = ()) -> RenderableType:
        texts = self._played(mistake), self._better(mistake), Text(graded_text(mistake), look.QUIET)
        return Group(*texts, why(self._walk.game.reasons(mistake), sequel))

    def buttons(self) -> list[Button]:
        if not self.walk:
            return [Button("back", "Esc", _("Cancel"), True)]
        return [
            Button("earlier", "←", "", True),
            Button("later", "→", "", True),
            Button("mistakes", "m", _("Mistakes"), True),
            *[Button("why", "w", _("Why"), True)] * bool(self.walk.judgement and self.walk.judgement.is_mistake),
            Button("best_lines", "b", _("Best plays"), True),
            Button("back", "Esc", _("Back")),
            Button("help", "?", _("Help")),
            Button("play_on", "p", _("Play from here")),
            Button("graph", "g", _("Play and luck")),
            Button("next_mistake", "n", _("Next mistake")),
            Button("forest", "f", _("Forests")),
        ]

    def take_key(self, key: str) -> bool:
        self.board.hover = None
        if key in _CURSOR_KEYS:
            cursor.move_cursor(self.board, self.picture.canvas, _CURSOR_KEYS[key])
        elif key == "tab":
            cursor.next_zone(self.board, self.picture.canvas, 1)
        elif key in _OTHER_KEYS and self.walk:
            self.run(_OTHER_KEYS[key])
        elif not super().take_key("escape" if key == "q" else key):
            return False
        self.picture.redraw()
        return True

    def take_click(self, message: Picture.Pressed) -> None:
        if message.spot.zone == "graph":
            self._go_to(message.spot.tree)
        else:
            super().take_click(message)

    def do_earlier(self) -> None:
        self._go_to(self._walk.position - 1)

    def do_later(self) -> None:
        self._go_to(self._walk.position + 1)

    def do_first(self) -> None:
        self._go_to(0)

    def do_last(self) -> None:
        self._go_to(self._walk.last)

    def do_next_mistake(self) -> None:
        self._go_to(self._walk.next_mistake)

    def do_mistakes(self) -> None:
        entries: list[tuple[RenderableType, object]] = []
        for mistake in self._walk.game.mistakes[:_LISTED]:
            figure = f"{points_text(-mistake.loss):>5}"
            entries.append((figured(figure, self._explanation(mistake)), self._walk.position_of(mistake)))
        note = Text("\n".join(self._walk.summary()), look.QUESTION)
        if not entries:
            note.append("\n" * bool(note) + _("No mistake stands out from the coach's own noise."), look.HEADING)
        self.app.push_screen(_Mistakes(_("The costliest mistakes"), note, entries), self._go_to)

    def do_why(self) -> None:
        if mistake := self._walk.judgement:
            self.app.push_screen(Reading(_("Why"), self._explanation(mistake, self._walk.game.sequel(mistake)), "w"))

    def do_best_lines(self) -> None:
        def point(line: Sequence[Move] | None) -> None:
            if line and line[0].card:
                self.board.point_at_card(line[0].card, line[0].side)
                self.redraw()

        self.app.push_screen(HintDialog(self._walk.view_to_advise(), (), self._walk.game.names), point)

    def do_graph(self) -> None:
        self._shows_luck = not self._shows_luck
        self.redraw()

    def do_play_on(self) -> None:
        self.navigator.start(self._walk.play_on(), [_("This is a new game from that position. The old one is kept.")])

    def do_help(self) -> None:
        self.app.push_screen(Help(review_keys()))

    def do_back(self) -> None:
        self.dismiss(None)


class _Mistakes(ListDialog):
    def buttons(self) -> list[Button]:
        go = [Button("choose", "Enter", _("Show it on the table"), True)] if self._entries else []
        return [*go, Button("close", "Esc", _("Step through the game"), True)]
