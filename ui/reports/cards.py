"""What `cards` prints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from forest_shuffle.coach.guide import STAGES, Entry, Figure, guide, partners_text, stage_rows
from forest_shuffle.engine.cards import BOXES, CARDS, EXPANSIONS, SIDES, Card, Face, Species
from forest_shuffle.text.cards import bonus_text, card_texts, effect_text, points_text, sharing_text, summary
from forest_shuffle.text.language import _
from forest_shuffle.text.names import (
    box_name,
    capitalised,
    colour_name,
    coloured_name,
    listed,
    side_name,
    species_name,
    tag_name,
    times,
)
from forest_shuffle.ui.reports.arena.figures import table as aligned


def _faces(species: Species) -> list[tuple[Card, Face]]:
    return [(card, face) for card in CARDS.values() for face in card.faces if face.name == species.name]


def _boxes(species: Species) -> list[str]:
    return [box for box in BOXES if any(face.box == box for _card, face in _faces(species))]


def _sides(species: Species) -> list[str]:
    return [side for side in SIDES if any(face.side == side for _card, face in _faces(species))]


def _kind(species: Species) -> str:
    tags, sides = ", ".join(map(tag_name, species.tags)), "/".join(map(side_name, _sides(species)))
    return f"{tags}; {sides}" if sides else tags


def overview(species: Sequence[Species]) -> RenderableType:
    """A row for each species, box by box."""
    tables = []
    for box in BOXES:
        if members := [each for each in species if _boxes(each)[0] == box]:
            table = Table(title=capitalised(box_name(box)), title_justify="left", title_style="bold", expand=True)
            table.add_column(_("Card"), ratio=2)
            table.add_column(_("Cost"), justify="right")
            table.add_column(_("What it does"), ratio=4)
            table.show_lines = True
            for each in members:
                name = Text.assemble((species_name(each), "bold"), f" ×{len(_faces(each))}\n{_kind(each)}")
                table.add_row(name, str(each.cost), Text(f"{summary(each)} {sharing_text(each)}"))
            tables.append(table)
    return Group(*tables)


def _copies(species: Species) -> list[str]:
    """Each different card with the species on it: its numbers, side, colour and other face."""
    numbers: dict[tuple[Face, ...], list[str]] = {}
    for card, face in _faces(species):
        numbers.setdefault((face, *(other for other in card.faces if other != face)), []).append(str(card))
    lines = []
    for (face, *others), ids in numbers.items():
        span = ids[0] if len(ids) == 1 else f"{ids[0]}–{ids[-1]}"
        own = f"{side_name(face.side)}, {colour_name(face.colour)}" if face.side else colour_name(face.colour)
        lines.append(" / ".join([f"{span:>3}  {own}", *map(coloured_name, others)]))
    return lines


def _studied(species: Species, players: int, expansions: tuple[str, ...]) -> tuple[tuple[str, ...], Entry | None]:
    """Its own box is added if need be."""
    if species.name not in guide(players, expansions):
        expansions = tuple(box for box in EXPANSIONS if box in (*expansions, _boxes(species)[0]))
    return expansions, guide(players, expansions).get(species.name)


def guide_page(species: Species, players: int, expansions: tuple[str, ...]) -> RenderableType:
    expansions, entry = _studied(species, players, expansions)
    if not entry:
        return Text()
    title = _("With {players} players ({boxes}):").format(
        players=players, boxes=listed([*map(box_name, ("base", *expansions))])
    )
    lines = [title, *(f"  {row}" for row in aligned(stage_rows(entry), "<>>")), partners_text(entry)]
    return Padding(Text("\n".join(filter(None, lines))), (0, 2))


def _guide_json(species: Species, players: int, expansions: tuple[str, ...]) -> dict[str, Any] | None:
    def figure(name: str, it: Figure | None) -> dict[str, float | None]:
        values = (it.mean, round(it.mean - it.reach, 1), round(it.mean + it.reach, 1)) if it else (None,) * 3
        return dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))

    expansions, entry = _studied(species, players, expansions)
    return entry and {
        "players": players,
        "expansions": [*expansions],
        "stages": [
            {"stage": STAGES[it.stage].lower(), **figure("worth", it.worth), **figure("played_percent", it.played)}
            for it in entry.stages
        ],
        "partners": [{"name": name, **figure("gain", gain)} for name, gain in entry.partners],
    }


def details(species: Species) -> RenderableType:
    boxes = Counter(face.box for _card, face in _faces(species))
    grid = Table.grid(padding=(0, 2))
    rows = [
        (_("Cost"), str(species.cost)),
        (_("Kind"), _kind(species)),
        *card_texts(species),
        (_("Box"), ", ".join(times(box_name(box), copies) for box, copies in boxes.items())),
        (_("Cards"), "\n".join(_copies(species))),
    ]
    for label, text in rows:
        grid.add_row(Text(f"  {label}"), Text(text))
    name = species_name(species)
    return Group(Text(name if name == species.name else f"{name} ({species.name})", style="bold"), grid)


def species_json(species: Species, players: int, expansions: tuple[str, ...]) -> dict[str, Any]:
    cards = [
        {
            "id": card.id,
            "box": face.box,
            "side": face.side,
            "colour": face.colour,
            "other_face": next((other.name for other in card.faces if other != face), None),
        }
        for card, face in _faces(species)
    ]
    texts = {"effect": effect_text, "bonus": bonus_text, "points": points_text, "sharing": sharing_text}
    return {
        "name": species.name,
        "cost": species.cost,
        "tags": list(species.tags),
        **{part: text(species) or None for part, text in texts.items()},
        "cards": cards,
        "guide": _guide_json(species, players, expansions),
    }
