"""Shared by the tests of `text/`."""

import json
from functools import cache
from pathlib import Path

import pytest

from forest_shuffle import Game
from forest_shuffle.engine.cards import CARDS
from forest_shuffle.text.language import using_language

TESTS = Path(__file__).parent
EXAMPLE = (TESTS / "samples" / "table.txt").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_english():
    """Whatever language an earlier test or command chose."""
    with using_language("en"):
        yield


@cache
def reference(name):
    return [json.loads(line) for line in (TESTS / "reference" / f"{name}.jsonl").read_text("utf-8").splitlines()]


def game_at(record, index=None):
    return Game.from_record({**record, "moves": record["moves"][:index]})


def card(name):
    return next(card for card in CARDS.values() if card.name == name)
