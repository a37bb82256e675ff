"""Positions that no game reaches: part of one line's end with part of another's."""

from __future__ import annotations

from typing import NamedTuple

from forest_shuffle.engine.core import View, position_of
from forest_shuffle.engine.position import Cards


class Mixture(NamedTuple):
    forest: View  # the view that the seat's own forest and cave are taken from
    turn: View  # likewise, who is to move and what they are asked
    deck: View
    hand: Cards
    unnamed: int  # further cards in the hand
    clearing: Cards
    revealed: int  # and in the clearing

    @classmethod
    def of(cls, view: View) -> Mixture:
        unnamed = view.hand_sizes[view.seat] - len(view.hand)
        return cls(view, view, view, view.hand, unnamed, view.clearing, position_of(view).unnamed_clearing)
