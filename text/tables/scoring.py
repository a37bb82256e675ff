"""The scores of a typed table: exact, or as ranges with the questions that would settle them."""

from __future__ import annotations

import copy
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forest_shuffle.engine import core
from forest_shuffle.engine.colours import Doubts, doubts_of, mark_of
from forest_shuffle.engine.position import Forest, Points
from forest_shuffle.text.language import _
from forest_shuffle.text.names import listed, side_name, species_name
from forest_shuffle.text.points import PointsRow, points_rows
from forest_shuffle.text.tables.faults import Faults, one_of
from forest_shuffle.text.tables.items import Item
from forest_shuffle.text.tables.questions import Question, fewest_questions
from forest_shuffle.text.tables.reading import MatchedSheet, read_table
from forest_shuffle.text.tables.syntax import Sheet, read_sheet
from forest_shuffle.text.tables.words import Meant

_MOST_READINGS = 64  # of names that fit several species


class PlayerScore(NamedTuple):
    name: str
    score: int  # the least that it can be
    rows: list[PointsRow]
    most: int
    questions: Sequence[Question] = ()
    doubts: Doubts | None = None

    @property
    def figure(self) -> str:
        return f"{self.score}–{self.most}" if self.doubts else str(self.score)


class Scores(NamedTuple):
    players: list[PlayerScore]
    expansions: tuple[str, ...]
    titles: Sequence[str] = ()  # lines above the first player that were read as no part of the table

    @property
    def questions(self) -> list[Question]:
        return [question for player in self.players for question in player.questions]

    @property
    def winners(self) -> list[str]:
        """None while that rests on an open question."""
        best = max(player.score for player in self.players)
        ahead = [player for player in self.players if player.most >= best]
        return [] if len(ahead) > 1 and any(it.doubts for it in ahead) else [player.name for player in ahead]


def counts_marks(row: Points) -> bool:
    return bool(mark_of(row.cards[0].face(row.side))) if row.tree else False


def _player_score(name: str, points: list[Points], cave: int, extra: int, doubts: Doubts | None = None) -> PlayerScore:
    rows = points_rows([row for row in points if not (doubts and counts_marks(row))], cave, extra)
    if doubts:
        names = listed([*dict.fromkeys(species_name(row.species) for row in points if counts_marks(row))])
        reason = _("from {low} to {high}, by the colours").format(low=doubts.low, high=doubts.high)
        rows.append(PointsRow(names, reason, doubts.low, "open"))
    score = sum(row.points for row in rows)
    return PlayerScore(name, score, rows, score + (doubts.high - doubts.low if doubts else 0), (), doubts)


def player_scores(names: Sequence[str], forests: Sequence[Forest], caves: Sequence[int]) -> list[PlayerScore]:
    return [*map(_player_score, names, core.points_by_card(forests, caves), caves, [0] * len(names))]


def _check_sides(table: MatchedSheet) -> None:
    """Only cards that may share a side can lie in ways that are more than mirror images."""

    def points(forests: Sequence[Forest]) -> list[int]:
        rows = core.points_by_card(forests, [0] * len(forests))
        return [sum(row.points for row in own if not counts_marks(row)) for own in rows]

    if not any(
        it.has_open_side and table.matching.face(at).species.sharing for at, it in enumerate(table.matching.claims)
    ):
        return
    usual = points(table.forests())
    for unsure, other in table.matching.other_layouts():
        if other.face(unsure[0]).species.sharing and points(table.forests(other)) != usual:
            table.faults.add(table.mentions[unsure[0]].line, side_fault(other.face(unsure[0]).name))


def side_fault(species: str) -> str:
    sides = one_of([side_name("left"), side_name("right")])
    return _("Name the side, {sides}, for {cards}.").format(sides=sides, cards=species_name(species))


def scores_of(table: MatchedSheet) -> Scores:
    """It raises the table's faults, if it has any."""
    if not table.ran_short:  # what is left may not even be a legal forest
        _check_sides(table)
    table.faults.raise_any()
    players, scores = table.sheet.players, []
    caves = [player.numbers.get("cave", 0) for player in players]
    for seat, points in enumerate(core.points_by_card(table.forests(), caves)):
        player, doubts = players[seat], doubts_of(table.matching, seat, players[seat].counts)
        score = _player_score(player.name, points, caves[seat], player.numbers.get("extra", 0), doubts)
        scores.append(score._replace(questions=fewest_questions(table, seat, doubts) if doubts else ()))
    return Scores(scores, table.expansions, table.sheet.titles)


def _readings(sheet: Sheet, unclear: Sequence[tuple[Item, Sequence[str]]]) -> Iterator[Sheet]:
    if math.prod(len(choices) for _item, choices in unclear) > _MOST_READINGS:
        return
    for chosen in itertools.product(*(choices for _item, choices in unclear)):
        reading = copy.deepcopy(sheet, {id(item): item for item in sheet.items()})
        for (item, _choices), species in zip(unclear, chosen, strict=True):
            face = item.faces[0]
            reading.replace(item, item._replace(faces=(face._replace(name=Meant.of(face.name, {species})),)))
        yield reading


def score_sheet(sheet: Sheet, faults: Faults) -> Scores:
    """A name that fits several species passes if all that it could mean give the same scores."""
    before = dict(faults.found)
    table = read_table(sheet, faults, forests_only=True)
    found = []
    for reading in _readings(sheet, table.unclear) if table.unclear and not before else ():
        other = read_table(reading, Faults(faults.source), forests_only=True, boxes=table.expansions)
        if not other.faults.found:
            found.append(scores_of(other))
    if len({tuple(it.figure for it in scores.players) for scores in found}) == 1 and not found[0].questions:
        return found[0]
    return scores_of(table)


def score_table(text: str, source: str) -> Scores:
    """`source` names the file in the TableError that lists all its faults."""
    faults = Faults(source)
    return score_sheet(read_sheet(text, faults), faults)
