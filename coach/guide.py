"""The guide to the cards: what holding each species is worth. `studies/guide.py` measures it."""

from __future__ import annotations

import csv
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from forest_shuffle.coach.wording import points_text
from forest_shuffle.text.language import N_, _
from forest_shuffle.text.names import species_name

WORTHS, PARTNERS = (Path(__file__).with_name("data") / f"{name}.csv" for name in ("worths", "partners"))
STAGES = (N_("Early"), N_("Middle"), N_("Late"))  # by thirds of the deck


class Figure(NamedTuple):
    mean: float
    reach: float  # half the width of its 95% interval


class Standing(NamedTuple):
    """Of one species at one stage."""

    stage: int
    worth: Figure  # points of lead
    played: Figure | None  # per cent of the times that it is held; None if that was too seldom


class Entry(NamedTuple):
    stages: list[Standing]
    partners: list[tuple[str, Figure]]  # species in the forest, and how much more it is then worth


def boxes_key(expansions: tuple[str, ...]) -> str:
    return "+".join(expansions) or "none"


def _rows(path: Path, **wanted: str) -> list[dict[str, str]]:
    with open(path, encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def _figure(row: dict[str, str], name: str) -> Figure:
    return Figure(float(row[name]), float(row[f"{name}_reach"]))


@cache
def guide(players: int, expansions: tuple[str, ...]) -> dict[str, Entry]:
    """By species, for those in the boxes."""
    entries, boxes = defaultdict[str, Entry](lambda: Entry([], [])), boxes_key(expansions)
    for row in _rows(WORTHS, players=str(players), boxes=boxes):
        played = _figure(row, "played") if row["played"] else None
        entries[row["species"]].stages.append(Standing(int(row["stage"]), _figure(row, "worth"), played))
    for row in _rows(PARTNERS, boxes=boxes):
        entries[row["species"]].partners.append((row["partner"], _figure(row, "gain")))
    return dict(entries)


def _text(figure: Figure, signed: bool = False) -> str:
    return f"{points_text(figure.mean, signed)} ± {points_text(figure.reach)}"


def stage_rows(entry: Entry) -> list[list[str]]:
    """A heading, and a row for each stage."""
    rows = [
        [_(STAGES[it.stage]), _text(it.worth), f"{it.played.mean:.0f}% ± {it.played.reach:.0f}" if it.played else "–"]
        for it in entry.stages
    ]
    return [[_("Stage"), _("Worth in hand"), _("Gets played")], *rows]


def partners_text(entry: Entry) -> str:
    partners = ", ".join(f"{species_name(name)} ({_text(gain, True)})" for name, gain in entry.partners)
    return partners and _("Worth more with these in your forest: {partners}.").format(partners=partners)


def guide_note() -> str:
    return _(
        "Worth is the lead that the network expects with the card in hand, less that without it, in games of the bots."
        " A split card's other half counts too."
    )
