"""The workloads that both `bench` and pytest-benchmark run."""

from forest_shuffle.engine.processor import add_compiled_modules

add_compiled_modules(__path__)
