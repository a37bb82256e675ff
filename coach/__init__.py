"""Hints, advice and review: the analysis of a position, turned into what a player can learn from."""
