"""The course of a game as pictures: the scores, and the chance of winning."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from rich.style import Style

from forest_shuffle.ui.terminal.board import look
from forest_shuffle.ui.terminal.board.canvas import Canvas, cut
from forest_shuffle.ui.terminal.board.spots import Hotspot, Rect

SEAT_STYLES = [Style(color=colour) for colour in (look.LEAF, look.GOLD, look.FROST, look.EMBER, "#c9a7f5")]
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # a Braille cell's bits, by column and row
_BLOCKS = " ▁▂▃▄▅▆▇█"
_AXIS = 5  # columns


def _at(values: Sequence[float], share: float) -> float:
    place = share * (len(values) - 1)
    low = int(place)
    return values[low] + (place - low) * (values[min(low + 1, len(values) - 1)] - values[low])


def draw_scores(canvas: Canvas, scores: Sequence[Sequence[int]], names: Sequence[str]) -> None:
    """A line for each seat, with its name at its end. `scores` has an entry for each turn."""
    label = min(max(map(len, names)) + 6, canvas.width // 4)
    width, height = canvas.width - _AXIS - label, canvas.height
    if width < 2 or height < 2:
        return
    bottom, top = min(0, *map(min, scores)), max(1, *map(max, scores))
    _draw_axis(canvas, height, {0: str(top), height - 1: str(bottom)})
    free_rows, cells = list(range(height)), dict[tuple[int, int], int]()
    for seat in sorted(range(len(names)), key=lambda seat: -scores[-1][seat]):
        values = [(turn[seat] - bottom) / (top - bottom) for turn in scores]
        dots = [round((1 - _at(values, x / (2 * width - 1))) * (4 * height - 1)) for x in range(2 * width)]
        _draw_line(canvas, dots, SEAT_STYLES[seat], cells)
        if free_rows:
            free_rows.remove(row := min(free_rows, key=lambda row: abs(row - dots[-1] // 4 - 0.1)))
            canvas.put(_AXIS + width + 1, row, cut(f"{scores[-1][seat]} {names[seat]}", label - 1), SEAT_STYLES[seat])


def _draw_line(canvas: Canvas, dots: Sequence[int], style: Style, cells: dict[tuple[int, int], int]) -> None:
    """`cells` has the dots of the lines so far, which stay where this one crosses them."""
    for x, (before, y) in enumerate(pairwise([dots[0], *dots])):
        for dot in range(min(y, before + 1), max(y, before - 1) + 1):
            column, row = x // 2, dot // 4
            bits = cells[column, row] = cells.get((column, row), 0) | _DOTS[x % 2][dot % 4]
            canvas.put(_AXIS + column, row, chr(0x2800 + bits), style)


def _draw_axis(canvas: Canvas, height: int, labels: dict[int, str]) -> None:
    for y in range(height):
        canvas.put(0, y, f"{labels.get(y, ''):>{_AXIS - 1}}", look.QUIET)
        canvas.put(_AXIS - 1, y, "┤" if y in labels else "│", look.FAINT)


def draw_chances(canvas: Canvas, chances: Sequence[float], current: int, marks: dict[int, str]) -> None:
    """A bar for each position, between a free line and the marks. A bar's spot has its index as `tree`."""
    width, height, n = canvas.width - _AXIS - 1, canvas.height - 2, len(chances)
    if width < 1 or height < 1:
        return
    _draw_axis(canvas, height + 1, {height: "0%", 1: "100%"})
    here = (2 * current + 1) * width // (2 * n)
    for column in range(width):
        index = current if column == here else column * n // width
        eighths = max(round(chances[index] * 8 * height), 1)
        style = look.ACCENT if index == current else SEAT_STYLES[0 if chances[index] >= 0.5 else 3]
        for y in range(height):
            block = _BLOCKS[max(0, min(8, eighths - 8 * (height - 1 - y)))]
            canvas.put(_AXIS + column, y + 1, "┊" if block == " " and column == here else block, style)
        first = canvas.spots.get(spot := Hotspot("graph", tree=index), Rect(_AXIS + column, 0, 0))
        canvas.spots[spot] = Rect(first.x, 0, _AXIS + column + 1 - first.x, canvas.height)
    for index, mark in marks.items():
        canvas.put(_AXIS + (2 * index + 1) * width // (2 * n), height + 1, mark, look.WARNING)
    canvas.put(_AXIS + here, height + 1, "▲", look.QUESTION)


def sparkline(values: Sequence[float]) -> str:
    top = max(values) or 1
    return "".join(_BLOCKS[max(1, round(8 * value / top))] for value in values)
