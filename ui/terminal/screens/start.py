"""The start screen: a new game, or a past one to continue or review."""

from __future__ import annotations

from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, OptionList, Static

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.setup_rules import MAX_PLAYERS, MIN_PLAYERS
from forest_shuffle.play.new_games import from_settings
from forest_shuffle.play.seats import RIVAL_NAMES, bot_name, chosen_rating
from forest_shuffle.storage.past_games import PastGame, past_games
from forest_shuffle.storage.saves import NAME_LIMIT
from forest_shuffle.storage.settings import DEFAULT_OPPONENT, Settings, read_settings, write_settings
from forest_shuffle.text.language import _, current_language, language_name, languages, printable, set_language
from forest_shuffle.text.names import box_name, capitalised
from forest_shuffle.ui.terminal.board import look
from forest_shuffle.ui.terminal.board.spots import Button
from forest_shuffle.ui.terminal.screens.coach import CoachDialog
from forest_shuffle.ui.terminal.screens.dialogs import Help
from forest_shuffle.ui.terminal.screens.history import game_entry, record_text
from forest_shuffle.ui.terminal.screens.option_row import OptionRow
from forest_shuffle.ui.terminal.screens.page import Page
from forest_shuffle.ui.terminal.screens.readings import game_keys

_GROVE = ("  ▄█▄   ▄  ", " ▟███▙ ▟█▙ ", "   ┃    ┃  ")


def _title() -> Text:
    lines = ("", _("Forest Shuffle"), _("an unofficial table"))
    width = max(map(len, lines)) + 6
    text = Text(justify="center", no_wrap=True)
    for row, (trees, words) in enumerate(zip(_GROVE, lines, strict=True)):
        left, right = (look.BARK, look.BARK) if row == 2 else (look.tinted("Beech"), look.tinted("Horse Chestnut"))
        text.append(trees, left).append(words.center(width), look.QUIET if row == 2 else look.QUESTION)
        text.append(trees[::-1].translate(str.maketrans("▟▙", "▙▟")).replace(" ", "\u00a0") + "\n" * (row < 2), right)
    return text


class _Games(OptionList):
    def action_cursor_up(self) -> None:
        if self.highlighted:
            super().action_cursor_up()
        else:
            self.screen.focus_previous()


class StartScreen(Page):
    AUTO_FOCUS = "#players"

    def __init__(self) -> None:
        super().__init__()
        self.games: list[PastGame] = []
        self._fault: ForestShuffleError | None = None
        try:
            self.settings = read_settings()
        except ForestShuffleError as error:
            self.settings, self._fault = Settings(), error

    def compose(self) -> ComposeResult:
        with Vertical(id="start"):
            yield Static(_title(), id="title")
            with Vertical(id="new") as form:
                form.border_title = _("New game")
                yield from self._form()
            with Vertical(id="past") as past:
                past.border_title = _("Past games")
                yield Static(id="record")
                yield _Games()
        yield self.button_bar()

    def _form(self) -> ComposeResult:
        settings = self.settings
        counts = [(str(n), n) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
        yield self._row(_("Players"), OptionRow(counts, settings.players, "players"))
        boxes: list[tuple[str, tuple[str, ...]]] = [(capitalised(box_name("base")), ())]
        boxes += [(f"+{box_name(box)}", (box,)) for box in ("alpine", "edge")]
        yield self._row(_("Boxes"), OptionRow([*boxes, (_("All"), ("alpine", "edge"))], settings.expansions, "boxes"))
        kinds = [(_("Person"), None), *((_(name), level) for level, name in RIVAL_NAMES.items())]
        for seat, bot in enumerate(settings.bots):
            options = [*kinds, (bot_name(bot), bot)] if bot and chosen_rating(bot) else kinds
            choice = OptionRow(options, bot if bot in dict(options).values() else DEFAULT_OPPONENT, f"bot{seat}")
            name = printable(settings.names[seat] or "")[:NAME_LIMIT]
            box = Input(name, _("name (Tab)"), max_length=NAME_LIMIT, compact=True, id=f"name{seat}")
            yield self._row(_("Seat {number}").format(number=seat + 1), choice, box, id=f"seat{seat}")
        tongues = [(language_name(code), code) for code in languages()]
        yield self._row(_("Language"), OptionRow(tongues, current_language(), "language"))

    @staticmethod
    def _row(label: str, *fields: OptionRow[Any] | Input, id: str | None = None) -> Horizontal:
        return Horizontal(Static(Text(label), classes="label"), *fields, id=id)

    def on_mount(self) -> None:
        self._show_seats()
        if self._fault:
            self.complain(self._fault)
        self.load_games()

    def load_games(self) -> None:
        self.in_background(lambda: list(past_games()), self._list_games)

    def _list_games(self, games: list[PastGame]) -> None:
        self.games = games
        self.query_one("#record", Static).update(record_text(games) if games else Text(_("None yet."), look.QUIET))
        listing = self.query_one(OptionList).set_options(map(game_entry, games))
        listing.highlighted, listing.display = 0 if games else None, bool(games)
        self.redraw()

    @property
    def _past(self) -> PastGame | None:
        index = self.query_one(OptionList).highlighted if self.games else None
        return None if index is None else self.games[index]

    def buttons(self) -> list[Button]:
        past, in_list = self._past, isinstance(self.focused, OptionList)
        buttons = [Button("new", "n" if in_list else "Enter", _("New game"), True)]
        if past and not past.is_over:
            buttons.append(Button("continue", "c", _("Continue"), True))
        if past and past.saved:
            buttons.append(Button("review", "r", _("Review"), True))
        return [
            *buttons,
            Button("coach", "h", _("Coach"), True),
            Button("quit", "q", _("Quit")),
            Button("help", "?", _("Help")),
        ]

    def take_key(self, key: str) -> bool:
        in_list = isinstance(self.focused, OptionList)
        if key in ("up", "down") and not in_list:
            if isinstance(self.focused, Input):
                self.focus_previous()  # the row's own options, from which the rows are counted
            (self.focus_next if key == "down" else self.focus_previous)("OptionRow, OptionList")
            return True
        if key == "n":
            self.run("new")
        return key == "n" or super().take_key(key)

    def on_descendant_focus(self) -> None:
        self.redraw()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.run("review" if self._past and self._past.is_over else "continue")

    async def on_option_row_changed(self, message: OptionRow.Changed) -> None:
        self._read_form()
        if message.row_id == "language":
            self.settings.language = self._value("language")
            set_language(self.settings.language)
            self._remember()
            await self.recompose()
            self._list_games(self.games)
            self.query_one("#language").focus()
        self._show_seats()

    def _value(self, name: str) -> Any:
        return self.query_one(f"#{name}", OptionRow).value

    def _read_form(self) -> None:
        settings, seats = self.settings, range(MAX_PLAYERS)
        settings.players, settings.expansions = self._value("players"), self._value("boxes")
        settings.bots = [self._value(f"bot{seat}") for seat in seats]
        settings.names = [self.query_one(f"#name{seat}", Input).value.strip() or None for seat in seats]

    def _show_seats(self) -> None:
        for seat in range(MAX_PLAYERS):
            self.query_one(f"#seat{seat}").display = seat < self.settings.players
            self.query_one(f"#name{seat}").display = self._value(f"bot{seat}") is None

    def _remember(self) -> None:
        try:
            if not self._fault:
                write_settings(self.settings)
        except ForestShuffleError as error:
            self.complain(error)

    def do_new(self) -> None:
        self._read_form()
        saved = from_settings(self.settings)
        self._remember()
        self.navigator.start(saved)

    def do_continue(self) -> None:
        if self._past:
            self.navigator.resume(self._past.path)

    def do_review(self) -> None:
        if self._past and self._past.saved:
            self.navigator.review(self._past.saved, self._past.path, self.load_games)

    def do_coach(self) -> None:
        self.app.push_screen(CoachDialog(), self.navigator.drill)

    def do_help(self) -> None:
        self.app.push_screen(Help(game_keys()))
