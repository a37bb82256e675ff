"""What there is to read on request: keys and rules, known cards, the log, and points by card."""

from __future__ import annotations

from itertools import groupby

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from forest_shuffle.play.knowledge import faces_by_place, rival_hands, unseen_note
from forest_shuffle.play.rules import rules_summary
from forest_shuffle.play.sight import Sight
from forest_shuffle.text.language import _
from forest_shuffle.text.names import points_count
from forest_shuffle.text.points import group_name
from forest_shuffle.ui.terminal.board import look
from forest_shuffle.ui.terminal.board.buttons import TOOLS


def _glossary(rows: list[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style=look.QUESTION, max_width=24)
    table.add_column()
    for term, meaning in rows:
        table.add_row(Text(term), Text(meaning))
    return table


def _keys_page(keys: list[tuple[str, str]]) -> RenderableType:
    signs = _("◆ cost in cards, ↑↓←→ side of a tree, ★ bonus, • new since your last move")
    return Group(_glossary(keys), Text(), Text(signs, look.QUIET))


def _tool_keys(*commands: str) -> list[tuple[str, str]]:
    return [(TOOLS[command][0].upper(), _(TOOLS[command][2])) for command in commands]


def game_keys() -> RenderableType:
    keys = [
        ("← ↑ → ↓ Tab", _("Point at a card to read it, as the mouse does")),
        ("Enter", _("Pick, take, tick or confirm, as a click does")),
        ("1 … 0", _("Pick or tick a card of the hand, or a tree with a lit place")),
        ("D", _("Draw from the deck")),
        ("C", _("Point at the next card of the clearing")),
        ("S O", _("Plant the card as a sapling; take its other half")),
        ("Y N Esc", _("Yes, no, cancel the play")),
        *_tool_keys(*(command for command in TOOLS if command not in ("help", "menu"))),
        ("M Q", _("Menu, quit; every move is saved")),
    ]
    return _keys_page(keys)


def review_keys() -> RenderableType:
    keys = [
        ("← → Home End", _("Step from play to play; a click on the graph jumps there")),
        ("M", _("The costliest mistakes")),
        ("N", _("Next mistake")),
        ("W", _("Why a mistake costs")),
        ("B", _("Best plays")),
        ("G", _("Play and luck")),
        ("P", _("Play from here")),
        ("↑ ↓ Shift+← → Tab", _("Point at a card to read it, as the mouse does")),
        *_tool_keys("forest", "known", "log", "inspect"),
        ("Esc Q", _("Back")),
    ]
    return _keys_page(keys)


def rules_page() -> RenderableType:
    return _glossary(rules_summary())


def known_cards(sight: Sight) -> RenderableType:
    parts: list[RenderableType] = [_glossary(rival_hands(sight)), Text(), Text(unseen_note(sight), look.QUIET)]
    for heading, counts in faces_by_place(sight.view.unseen):
        cells = [Text.assemble((f"{count:>2} ", look.ACCENT), name) for name, count in counts]
        parts += [Text(), Text(heading, look.HEADING), Columns(cells, equal=True, column_first=True)]
    return Group(*parts)


def whole_log(sight: Sight) -> RenderableType:
    text = Text()
    for _turn, entries in groupby(sight.log_from(0), lambda entry: entry.turn):
        for index, entry in enumerate(entries):
            text.append("  " if index else "› ", look.HEADING if entry.seat == sight.view.seat else look.ACCENT)
            text.append(f"{entry.text}\n", look.WINTER if entry.kind == "winter" else None)
    text.rstrip()
    return text


def points_table(sight: Sight, seat: int) -> RenderableType:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(justify="right", width=4)
    table.add_column(ratio=1)
    total = points_count(sight.view.scores()[seat])
    for group, grouped in groupby(sight.points_rows(seat), lambda row: row.group):
        rows = list(grouped)
        table.add_row(Text(str(sum(row.points for row in rows)), look.HEADING), Text(group_name(group), look.HEADING))
        for row in rows:
            table.add_row(Text(str(row.points)), Text.assemble(row.name, (f": {row.reason}", look.QUIET)))
    return Group(Text.assemble((sight.names[seat], look.STRONG), (f" {total}", look.QUESTION)), table)


def all_points(sight: Sight, columns: int = 1) -> RenderableType:
    """The best score first."""
    scores = sight.view.scores()
    tables = [points_table(sight, seat) for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat])]
    grid = Table.grid(padding=(1, 2), expand=True)
    for _column in range(columns := min(columns, len(tables))):
        grid.add_column(ratio=1)
    for first in range(0, len(tables), columns):
        grid.add_row(*tables[first : first + columns])
    return grid
