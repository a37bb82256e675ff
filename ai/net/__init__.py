"""The learned evaluator: its features, its weights and compiled inference."""

from forest_shuffle.engine.processor import add_compiled_modules

add_compiled_modules(__path__)
