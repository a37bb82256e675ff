"""Bots: their specs, the simple and the outside ones, and the loop that seats them."""
