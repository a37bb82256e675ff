"""Measures the guide to the cards, in games of `net` at all 16 tables.

python -m forest_shuffle.coach.studies.guide
"""

from __future__ import annotations

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.ai.search.core import MoveScorer, judge_mixture
from forest_shuffle.ai.search.mixtures import Mixture
from forest_shuffle.coach.analyst import explaining_scorer
from forest_shuffle.coach.guide import PARTNERS, STAGES, WORTHS, boxes_key
from forest_shuffle.coach.plays import decisions
from forest_shuffle.coach.studies.games import played, side_by_side
from forest_shuffle.engine.cards import SPECIES
from forest_shuffle.engine.core import View
from forest_shuffle.engine.leads import lead_of
from forest_shuffle.engine.setup_rules import HAND_LIMIT, MIXES, TABLES
from forest_shuffle.storage.files import write_atomically

_SEED, _GAMES = 730_000, 600  # at each table
_FEWEST = 20  # positions, for a figure
_MOST_PARTNERS, _LEAST_GAIN = 3, 0.5
_NAMES = [*SPECIES]
_Numbers = NDArray[np.float64]


class Observed(NamedTuple):
    """By position, then by species. A game gives one position for each stage, so those of a stage are independent."""

    stages: NDArray[np.int64]
    worths: _Numbers  # not a number where no such card is unseen
    played: _Numbers  # whether one that is held was later played as that species; not a number if none is held
    planted: _Numbers  # 1 if it is in the seat's forest


def _row(values: dict[str, list[float]]) -> list[float]:
    return [sum(values[name]) / len(values[name]) if name in values else np.nan for name in _NAMES]


def worths_at(scorer: MoveScorer, view: View) -> dict[str, list[float]]:
    """By species: for each unseen card of it, the lead with that card in hand less the lead without."""
    bare, worths = Mixture.of(view), defaultdict(list)
    without = lead_of(judge_mixture(scorer, view, bare), view.seat)
    for card in view.unseen:
        worth = lead_of(judge_mixture(scorer, view, bare._replace(hand=(*view.hand, card))), view.seat) - without
        for face in card.faces:
            worths[face.name].append(worth)
    return worths


def _observe(table: tuple[int, tuple[str, ...]]) -> Observed:
    scorer, rows = explaining_scorer(parse_spec("net")), []
    for seed in range(_SEED, _SEED + _GAMES):
        saved, turns = played(["net"] * table[0], table[1], seed), defaultdict(list)
        steps, deck = [*decisions(saved)], saved.start.view(0).deck_size
        for index, (view, _move, begins_turn) in enumerate(steps):
            if begins_turn and len(view.hand) < HAND_LIMIT:
                turns[min(len(STAGES) * (deck - view.deck_size) // deck, len(STAGES) - 1)].append(index)
        for stage, indexes in turns.items():
            view = steps[index := Random(seed).choice(indexes)][0]
            fates = {move.card: move for _view, move, _turn in reversed(steps[index:]) if move.card in view.hand}
            held = defaultdict(list)
            for card in view.hand:
                for face in card.faces:
                    fate = fates.get(card)
                    held[face.name].append(
                        float(bool(fate and fate.kind in ("plant", "place") and fate.side == face.side))
                    )
            faces = [it.face for it in view.forests[view.seat] if it.face]
            faces += [card.face(side) for tree in view.forests[view.seat] for side, card in tree.dwellers()]
            planted = {face.name for face in faces}
            rows.append((stage, _row(worths_at(scorer, view)), _row(held), [float(it in planted) for it in _NAMES]))
    return Observed(*map(np.array, zip(*rows, strict=True)))


def _known(values: _Numbers) -> _Numbers:
    return values[~np.isnan(values)]


def _worth_rows(players: int, boxes: str, seen: Observed) -> Iterator[Sequence[object]]:
    for (column, name), stage in product(enumerate(_NAMES), range(len(STAGES))):
        worths, fates = (_known(it[seen.stages == stage, column]) for it in (seen.worths, seen.played))
        if len(worths) >= _FEWEST:
            share = (fates.sum() + 2) / (len(fates) + 4)  # Agresti and Coull's interval
            reach = 196 * (share * (1 - share) / (len(fates) + 4)) ** 0.5
            shares = (f"{100 * fates.mean():.0f}", f"{reach:.0f}") if len(fates) >= _FEWEST / 2 else ("", "")
            yield players, boxes, name, stage, f"{worths.mean():.1f}", f"{_reach(worths):.1f}", *shares


def _reach(values: _Numbers) -> float:
    return max(1.96 * float(values.std(ddof=1)) / len(values) ** 0.5, 0.1)


def _partner_rows(boxes: str, tables: Sequence[Observed]) -> Iterator[Sequence[object]]:
    """A regression on all species in the forest at once, or each would get the credit for those that it comes with."""
    groups = np.concatenate([len(STAGES) * number + it.stages for number, it in enumerate(tables)])
    planted, worths = (np.concatenate([it[part] for it in tables]) for part in (3, 1))
    for column, name in enumerate(_NAMES):
        if (rows := ~np.isnan(worths[:, column])).sum() < 10 * _FEWEST:
            continue
        partners = np.flatnonzero(planted[rows].sum(0) >= _FEWEST)
        design = np.hstack([planted[rows][:, partners], np.eye(groups.max() + 1)[groups[rows]]])
        solver = np.linalg.pinv(design)
        gains = solver @ worths[rows, column]
        reaches = 1.96 * np.sqrt(solver**2 @ (worths[rows, column] - design @ gains) ** 2)  # White's errors
        for it in np.argsort((reaches - gains)[: len(partners)])[:_MOST_PARTNERS]:
            if gains[it] - reaches[it] >= _LEAST_GAIN:
                yield boxes, name, _NAMES[partners[it]], f"{gains[it]:.1f}", f"{max(reaches[it], 0.1):.1f}"


def _write(path: Path, heading: str, rows: Iterable[Sequence[object]]) -> None:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([heading.split(), *rows])
    write_atomically(path, text.getvalue())


def main() -> None:
    seen = dict(zip(TABLES, side_by_side(_observe, TABLES), strict=True))
    worths = (row for (players, boxes), it in seen.items() for row in _worth_rows(players, boxes_key(boxes), it))
    _write(WORTHS, "players boxes species stage worth worth_reach played played_reach", worths)
    by_boxes = {boxes_key(boxes): [it for table, it in seen.items() if table[1] == boxes] for boxes in MIXES}
    partners = (row for boxes, its in by_boxes.items() for row in _partner_rows(boxes, its))
    _write(PARTNERS, "boxes species partner gain gain_reach", partners)


if __name__ == "__main__":
    main()
