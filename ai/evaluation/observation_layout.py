"""What each number of an observation and each action means. All of it is fixed for good, whatever cards are added."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

CARDS = 230  # also the most trees in a forest
SEATS = 5
SPECIES = 92
TOP_SCORE = 10_000

STEPS = (
    *("mulligan", "turn", "second_draw", "pay", "reveal", "trigger", "draw", "draw_per", "extra_turn"),
    *("clearing_to_cave", "clearing_to_box", "greenery_to_cave", "hand_to_cave", "pick_to_cave"),
    *("pick_to_hand", "pick_all_to_hand", "free", "free_group", "sapling_group", "paid_group"),
)
SUBJECTS = ("alpine", "amphibian", "bat", "bird", "butterfly", "deer", "hare", "insect", "pawed", "plant", "Squeaker")

PLAIN_ACTIONS = ("draw", "use", "skip", "done", "keep", "mulligan")
# Four blocks follow, each in order of number: cards, their first faces, their second faces, and trees.
CARD_ACTIONS, FACE_ACTIONS, _, TREE_ACTIONS, ACTIONS = (len(PLAIN_ACTIONS) + block * CARDS for block in range(5))


class Field(NamedTuple):
    shape: tuple[int, ...]
    highest: int  # the lowest is 0


# In the order of the struct in observation.pxd. docs/environments.md says what each holds.
FIELDS = {
    "step": Field((len(STEPS),), 1),
    "step_subject": Field((len(SUBJECTS),), 1),
    "step_count": Field((), 10),
    "waiting_steps": Field((len(STEPS),), 255),
    "placing": Field((), 1),
    "owed": Field((), 3),
    "bonus": Field((), 1),
    "triggers": Field((), 10),
    "to_draw": Field((), 10),
    "extra_turns": Field((), 255),
    "expansions": Field((2,), 1),
    "deck_size": Field((), CARDS + 3),
    "until_winter": Field((), CARDS),
    "winters": Field((), 3),
    "clearing_size": Field((), CARDS),
    "seated": Field((SEATS,), 1),
    "to_move": Field((SEATS,), 1),
    "scores": Field((SEATS,), TOP_SCORE),
    "hand_sizes": Field((SEATS,), 10),
    "caves": Field((SEATS,), CARDS),
    "forest_sizes": Field((SEATS,), CARDS),
    "hand": Field((CARDS,), 1),
    "clearing": Field((CARDS,), 1),
    "gone": Field((CARDS,), 1),
    "unseen": Field((CARDS,), 1),
    "playing": Field((2, CARDS), 1),
    "known": Field((SEATS, CARDS), 2),
    "faces": Field((SEATS, 2, CARDS), 1),
    "tree_numbers": Field((CARDS,), CARDS),
    "own_trees": Field((CARDS, 6), SPECIES + 1),
}
SIZE = sum(prod(field.shape) for field in FIELDS.values())
