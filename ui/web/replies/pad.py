"""The score pad, as one person sees it. Hands and the clearing are for the host alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from forest_shuffle.engine.cards import EXPANSIONS
from forest_shuffle.engine.core import points_by_card
from forest_shuffle.engine.setup_rules import MAX_PLAYERS
from forest_shuffle.play.outcome import result_text
from forest_shuffle.play.pad.pad import Pad
from forest_shuffle.play.pad.planting import ROUND, Spot
from forest_shuffle.play.pad.table import PadTable
from forest_shuffle.text.language import _, ngettext
from forest_shuffle.text.names import box_name, numbered_tree, place_text
from forest_shuffle.text.tables import PlayerScore, Scores
from forest_shuffle.text.tables.questions import (
    ColourQuestion,
    CountQuestion,
    Question,
    colour_question,
    look_name,
)
from forest_shuffle.text.tables.reading import MatchedSheet
from forest_shuffle.text.tables.scoring import counts_marks
from forest_shuffle.text.tables.viewing import USUAL_HAND
from forest_shuffle.text.tables.words import SAPLING
from forest_shuffle.ui.web.replies.readings import groups_reply
from forest_shuffle.ui.web.taps import Reply


def spot_of(table: MatchedSheet, claim: int) -> Spot:
    found = table.matching.claims[claim]
    return Spot(found.seat or 0, found.tree or 0, table.matching.face(claim).side)


def place_label(table: MatchedSheet, spot: Spot) -> str:
    trees = table.forests()[spot.seat]
    if spot.tree >= len(trees):
        return _("A new tree, shrub or sapling")
    host = numbered_tree(trees[spot.tree], spot.tree + 1)
    return place_text(spot.side, host) if spot.side else str(host)


def _plots(pad: PadTable, table: MatchedSheet, seat: int, is_open: bool) -> Iterator[list[Reply | None]]:
    """For each tree, a cell for it and for each side."""
    forests, matching = table.forests(), table.matching
    rows = {card: row for row in points_by_card(forests, [0] * len(forests))[seat] for card in row.cards}
    claims = {tree: [*it] for tree, it in groupby(matching.members(seat), lambda it: matching.claims[it].tree)}
    for number, plot in enumerate(pad.players[seat].plots):
        entries = [it for it in (plot.host, *plot.dwellers) if it.species != SAPLING]
        cells: dict[str | None, Reply] = {
            None: {"species": SAPLING, "tags": [], "copies": 1, "points": "", "looks": []}
        }
        for side in ROUND:
            if there := [
                it for it in zip(claims.get(number, []), entries, strict=True) if matching.face(it[0]).side == side
            ]:
                own = [rows[matching.cards[claim]] for claim, _entry in there]
                points = f"Σ{own[-1].points}" if len(own[-1].cards) > 1 else str(sum(row.points for row in own))
                cells[side] = {
                    "species": there[-1][1].species,
                    "tags": matching.face(there[-1][0]).tags,
                    "copies": len(there),
                    "points": "?" if is_open and counts_marks(own[-1]) else points,
                    "looks": [look_name(entry.look) for _claim, entry in there if entry.look],
                }
        yield [cells.get(side) for side in ROUND]


def questions_of(table: MatchedSheet, seat: int, score: PlayerScore) -> tuple[Sequence[Question], Sequence[Question]]:
    """The fewest, and the other way to settle it."""
    if not (doubts := score.doubts):
        return (), ()
    if isinstance(score.questions[0], CountQuestion):
        return score.questions, [colour_question(table, seat, index) for index in doubts.cards]
    return score.questions, [CountQuestion(seat, 0, *it) for it in doubts.counts.items() if len(doubts.cards) > 1]


def question_key(question: Question) -> str:
    return str(question.claim) if isinstance(question, ColourQuestion) else ",".join(sorted(question.mark))


def _question(table: MatchedSheet, question: Question) -> Reply:
    is_card = isinstance(question, ColourQuestion)
    note = place_label(table, spot_of(table, question.claim)) if isinstance(question, ColourQuestion) else ""
    return {
        "key": question_key(question),
        "text": question.text,
        "note": note if is_card else _("Count the trees too."),
        "choices": question.choices,
        "colours": [look[0] for look in question.looks] if isinstance(question, ColourQuestion) else [],
    }


def _player(pad: PadTable, table: MatchedSheet, seat: int, score: PlayerScore) -> Reply:
    player, (fewest, others) = pad.players[seat], questions_of(table, seat, score)
    return {
        "seat": seat,
        "name": score.name,
        "score": score.figure,
        "cave": player.cave,
        "extra": player.extra,
        "plots": [*_plots(pad, table, seat, bool(score.doubts))],
        "groups": groups_reply(score.rows),
        "questions": [_question(table, it) for it in fewest],
        "other_questions": [_question(table, it) for it in others],
        "has_answers": bool(player.symbols)
        or any(it.look for plot in player.plots for it in (plot.host, *plot.dwellers)),
    }


def pad_reply(pad: PadTable, table: MatchedSheet, scores: Scores) -> Reply:
    names = [it.name for it in scores.players]
    return {
        "players": [_player(pad, table, seat, score) for seat, score in enumerate(scores.players)],
        "order": sorted(range(len(names)), key=lambda seat: -scores.players[seat].score),
        "result": result_text([it in scores.winners for it in names], names)
        if scores.winners and len(names) > 1
        else "",
        "expansions": pad.expansions,
        "boxes": {box: box_name(box) for box in EXPANSIONS},
        "is_full": len(names) == MAX_PLAYERS,
    }


def hands_reply(pad: Pad) -> Reply:
    table, (drawn, revealed) = pad.table, pad.unnamed
    notes = [
        drawn
        and ngettext("Add the {n} card that you drew.", "Add the {n} cards that you drew.", drawn).format(n=drawn),
        revealed and _("Add what was turned into the clearing."),
    ]
    return {
        "advised": table.advised or 0,
        "hands": [it.hand for it in table.players],
        "sizes": [USUAL_HAND if it.hand_size is None else it.hand_size for it in table.players],
        "clearing": table.clearing,
        "deck": table.deck,
        "winters": table.winters,
        "drawn": table.drawn,
        "is_in_play": table.is_in_play,
        "note": " ".join(it for it in notes if it),
    }
