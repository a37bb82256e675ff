"""The searches over sampled worlds, and the evaluators that they are given."""

from forest_shuffle.engine.processor import add_compiled_modules

add_compiled_modules(__path__)
