"""The game itself: cards, rules, scoring, what each seat knows, and records."""

from .processor import add_compiled_modules

add_compiled_modules(__path__)
