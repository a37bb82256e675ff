"""Bots: their specs, the simple and the outside ones, and the loop that seats them."""

from forest_shuffle.engine.processor import add_compiled_modules

add_compiled_modules(__path__)
