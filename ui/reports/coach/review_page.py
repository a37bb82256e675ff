"""A review as one HTML page, which needs no network and runs no script."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from html import escape

from forest_shuffle.coach.judgements import Judgement
from forest_shuffle.coach.rating import scale_note
from forest_shuffle.coach.wording import chance_text, points_text
from forest_shuffle.play.reviewed import ReviewedGame, better_text, graded_text, grades_note, played_text
from forest_shuffle.text.language import _, current_language, ngettext
from forest_shuffle.text.tables import table_text

_OPEN = 10  # mistakes; the rest are folded away
_WIDTH, _HEIGHT = 780, 220  # of the graph's plot, in its own units
_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --faint: #8884; --quiet: #78808c; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 54rem; margin: 2rem auto; padding: 0 1rem; }
h1, h3, p, td { overflow-wrap: break-word; }
h2 { margin: 2.2rem 0 .5rem; }
h3, p { margin: .25rem 0; font-size: 1rem; }
small, summary { color: var(--quiet); }
summary { cursor: pointer; }
pre { white-space: pre-wrap; font-size: .85rem; }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .7rem; border-bottom: 1px solid var(--faint); text-align: right; vertical-align: top; }
th:first-child, td:first-child, .plays :is(th, td):nth-child(2) { text-align: left; }
article { border-left: 5px solid var(--seat); background: #8881; padding: .5rem 1rem; margin: .8rem 0; }
article:target { outline: 2px solid var(--seat); }
article h3 span { float: right; }
svg text { fill: currentColor; font-size: 12px; text-anchor: middle; }
svg a text { fill: white; font-size: 10px; font-weight: bold; }
.reason { display: grid; grid-template-columns: 3rem 1fr; gap: .7rem; } .reason strong { text-align: right; }
.grid { stroke: var(--faint); }
.line { fill: none; stroke: var(--seat); stroke-width: 2.2; stroke-linejoin: round; stroke-dasharray: var(--dashes); }
circle { fill: var(--seat); stroke: Canvas; }
.key { margin-right: 1.2rem; }
.seat0 { --seat: #1b8258; --dashes: none; } .seat1 { --seat: #c9560f; --dashes: 7 3; }
.seat2 { --seat: #3576d4; --dashes: 2 3; } .seat3 { --seat: #b04aa0; --dashes: 9 3 2 3; }
.seat4 { --seat: #8c7a14; --dashes: 14 5; }
</style>"""


def review_page(game: ReviewedGame) -> str:
    title = _("Review: {names}").format(names=", ".join(game.names))
    mistakes = game.mistakes
    parts = [
        f'<!doctype html>\n<html lang="{current_language()}">',
        _HEAD,
        _element("title", title),
        _element("h1", title),
        _element("p", " ".join(game.outcome())),
        _table(game.rows()),
        _element("small", f"{grades_note()} {scale_note()}"),
        *_graph(game, mistakes),
        *_margin_graph(game, game.learners[0]),
        *_mistakes(game, mistakes),
        *_plays(game),
        "</html>\n",
    ]
    return "\n".join(parts)


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>"


def _table(rows: Sequence[Sequence[str]], kind: str = "players") -> str:
    cells = [[_element("td" if number else "th", cell) for cell in row] for number, row in enumerate(rows)]
    return "\n".join([f'<table class="{kind}">', *(f"<tr>{''.join(row)}</tr>" for row in cells), "</table>"])


def _point(game: ReviewedGame, moment: int, seat: int) -> tuple[str, str]:
    course = game.review.course
    x, y = _WIDTH * moment / (len(course) - 1), _HEIGHT * (1 - game.review.chance(seat, course[moment].index))
    return f"{x:.1f}", f"{y:.1f}"


def _graph(game: ReviewedGame, mistakes: Sequence[Judgement]) -> Iterator[str]:
    moments, title = len(game.review.course), _("The chance of winning, turn by turn")
    if moments < 2:
        return
    yield _element("h2", title)
    yield f'<svg role="img" aria-label="{escape(title)}" viewBox="-46 -14 {_WIDTH + 62} {_HEIGHT + 42}">'
    yield from _axes(game, [chance_text(quarter / 4) for quarter in range(5)])
    for seat in range(len(game.names)):
        points = " ".join(",".join(_point(game, moment, seat)) for moment in range(moments))
        yield f'<polyline class="line seat{seat}" points="{points}"/>'
    for number, mistake in reversed(list(enumerate(mistakes[:_OPEN], 1))):  # the worst is drawn last, on top
        x, y = _point(game, max(mistake.play.turn - 1, 0), mistake.play.seat)
        yield f'<a href="#mistake-{number}" class="seat{mistake.play.seat}">{_element("title", game.title(mistake))}'
        yield f'<circle cx="{x}" cy="{y}" r="9"/><text x="{x}" y="{y}" dy="3.5">{number}</text></a>'
    yield "</svg>\n<p>"
    yield from (_key(seat, name) for seat, name in enumerate(game.names))
    yield "</p>"


def _key(style: int, name: str) -> str:
    sample = '<svg width="34" height="10"><path class="line" d="M0 5h34"/></svg>'
    return f'<span class="key seat{style}">{sample}&nbsp;{escape(name)}</span>'


def _margin_graph(game: ReviewedGame, seat: int) -> Iterator[str]:
    if not (margins := game.margins(seat, (moment.index for moment in game.review.course))):
        return
    lines = {_("Points from play"): [it.play for it in margins], _("Points from luck"): [it.luck for it in margins]}
    reach = 10 * math.ceil(max(1, *(abs(it) for line in lines.values() for it in line)) / 10)
    yield _element("h2", title := _("Play and luck"))
    yield from (_element("p", game.margin_text(it)) for it in game.learners)
    yield f'<svg role="img" aria-label="{escape(title)}" viewBox="-46 -14 {_WIDTH + 62} {_HEIGHT + 42}">'
    yield from _axes(game, [f"{reach * half // 2:+}" for half in range(-2, 3)])
    for style, line in enumerate(lines.values(), 2):
        points = (f"{_point(game, at, seat)[0]},{_HEIGHT * (1 - it / reach) / 2:.1f}" for at, it in enumerate(line))
        yield f'<polyline class="line seat{style}" points="{" ".join(points)}"/>'
    yield from ("</svg>\n<p>", *(_key(style, name) for style, name in enumerate(lines, 2)), "</p>")


def _axes(game: ReviewedGame, labels: Sequence[str]) -> Iterator[str]:
    """The turns are numbered as the first learner counts them."""
    for quarter, label in enumerate(labels):
        y = _HEIGHT * (1 - quarter / 4)
        yield f'<path class="grid" d="M0 {y}h{_WIDTH}"/><text x="-27" y="{y + 4}">{label}</text>'
    own = [at for at, moment in enumerate(game.review.course[:-1]) if moment.seat == game.learners[0]]
    stride = next((stride for stride in (1, 2, 5, 10, 20) if len(own) <= 16 * stride), 50)
    for turn in range(stride, len(own) + 1, stride):
        yield f'<text x="{_point(game, own[turn - 1], 0)[0]}" y="{_HEIGHT + 23}">{turn}</text>'


def _mistakes(game: ReviewedGame, mistakes: Sequence[Judgement]) -> Iterator[str]:
    articles = ["\n".join(_mistake(game, number, judgement)) for number, judgement in enumerate(mistakes, 1)]
    yield _element("h2", _("The costliest mistakes"))
    yield _element("small", _("Each play is judged only by what its player could know then."))
    yield from articles[:_OPEN] or [_element("p", _("No mistake stands out from the coach's own noise."))]
    if n := len(articles[_OPEN:]):
        summary = ngettext("{n} more mistake", "{n} more mistakes", n).format(n=n)
        yield from ("<details>", _element("summary", summary), *articles[_OPEN:], "</details>")


def _mistake(game: ReviewedGame, number: int, judgement: Judgement) -> Iterator[str]:
    yield f'<article id="mistake-{number}" class="seat{judgement.play.seat}">'
    yield f"<h3>{number}. {escape(game.title(judgement))} {_element('span', points_text(-judgement.loss))}</h3>"
    yield _element("p", _("Played: {line}").format(line=played_text(judgement)))
    yield "<p>" + _element("strong", _("Better: {line}").format(line=better_text(judgement))) + "</p>"
    yield _element("p", graded_text(judgement))
    yield from (
        f'<p class="reason">{_element("strong", it.figure)}{_element("span", it.text)}</p>'
        for it in game.reasons(judgement)
    )
    yield from (f"<p>{_element('small', text)}</p>" for text in game.sequel(judgement))
    position = table_text(judgement.play.view, game.names)
    yield "<details>" + _element("summary", _("The position, as that player saw it")) + _element("pre", position)
    yield "</details></article>"


def _plays(game: ReviewedGame) -> Iterator[str]:
    rows = [
        [game.title(judgement), played_text(judgement), points_text(-judgement.loss) if judgement.is_mistake else ""]
        for judgement in game.review.judgements
    ]
    if rows:
        yield _element("h2", _("The whole game"))
        yield "<details>" + _element("summary", _("Every play that was judged"))
        yield _table([[_("Player"), _("What was played"), _("Points")], *rows], "plays") + "</details>"
