"""Tastes: the styles that a seat of a training game can be steered into, or rewarded for."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from forest_shuffle.engine.cards import BOXES, SPECIES, TAGS
from forest_shuffle.engine.codes import SPECIES_CODE


class Taste(NamedTuple):
    species: int = 0  # a bit for each species' code
    slow: bool = False  # it shuns the deck, which makes a game long


def taste_for(species: Iterable[str]) -> Taste:
    return Taste(sum(1 << SPECIES_CODE[name] for name in {*species}))


def _tagged(tag: str) -> list[str]:
    return [name for name, species in SPECIES.items() if tag in species.tags]


SLOW = Taste(slow=True)
TAG_TASTES = {tag: taste_for(_tagged(tag)) for tag in TAGS if tag not in BOXES}


def favoured(names: Collection[str]) -> Taste:
    """From a recipe's species, or "slow"."""
    return taste_for(name for name in names if name != "slow")._replace(slow="slow" in names)
