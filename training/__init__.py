"""Teaching a network by self-play."""

from forest_shuffle.engine.processor import add_compiled_modules

add_compiled_modules(__path__)
