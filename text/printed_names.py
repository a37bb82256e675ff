"""The species' names in the game's other editions."""

from __future__ import annotations

import csv
import os
from functools import cache

EDITIONS = {
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "it": "Italiano",
    "nl": "Nederlands",
    "pl": "Polski",
    "pt": "Português",
}


@cache
def printed_names(code: str) -> dict[str, str]:
    """By the English name."""
    with open(os.path.join(os.path.dirname(__file__), "data", "names.csv"), encoding="utf-8", newline="") as file:
        return {row["species"]: row[code] for row in csv.DictReader(file)}
