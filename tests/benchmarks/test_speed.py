"""The workloads of `bench` under pytest-benchmark. `make bench` times them; `make test` runs each once, untimed."""

import pytest

from forest_shuffle.benchmarks.jobs import BenchPlan
from forest_shuffle.benchmarks.workloads import WORKLOADS, jobs_for

# Enough work for a call that the call itself does not count.
SIZES = {"playouts": 100, "perft": 1, "movegen": 1000, "search": 1, "eval": 20, "best": 1, "selfplay": 2, "python": 20}
JOBS = jobs_for(list(WORKLOADS), BenchPlan())


@pytest.mark.parametrize("job", JOBS, ids=[f"{job.workload} {job.case}" for job in JOBS])
def test_speed(benchmark, job):
    benchmark.group = job.workload
    benchmark.extra_info[job.unit] = units = benchmark(job.run, SIZES[job.workload])
    assert units >= SIZES[job.workload]
