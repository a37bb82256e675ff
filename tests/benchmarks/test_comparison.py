"""The statistics, on made-up timings: no clock is read."""

import json
import math
import random
from dataclasses import replace
from pathlib import Path

import pytest

from forest_shuffle.benchmarks import timing
from forest_shuffle.benchmarks.comparison import compare_paired, compare_with_stored
from forest_shuffle.benchmarks.jobs import Job
from forest_shuffle.benchmarks.runs import BenchRun, read_run, run_from
from forest_shuffle.benchmarks.timing import Figure, measure
from forest_shuffle.ui.reports.bench import bench_report

SAMPLE = Path(__file__).parent.parent / "samples/bench-1.json"


def run_of(*rates):
    figures = [Figure("perft", str(case), 1, "nodes", tuple(it), tuple(it), 1) for case, it in enumerate(rates)]
    return BenchRun({"processor": "A"}, {}, {}, figures)


def noisy_pairs(gain, seed, cases=1):
    """The machine's speed wanders by 15% from pair to pair, and by 1.5% within one."""
    rng = random.Random(seed)

    def run(speed):
        return run_of(*([speed * math.exp(rng.gauss(0, 0.015)), speed / 2] for _ in range(cases)))

    return [(run(gain * speed), run(speed)) for speed in (math.exp(rng.gauss(10, 0.15)) for _ in range(20))]


def test_median_and_spread_ignore_an_outlier():
    (figure,) = run_of([1, 90, 100, 110, 500]).figures
    assert (figure.median, figure.spread) == (100, 0.1)


def test_measuring_warms_up_then_repeats_for_the_time_given(monkeypatch):
    now, sizes = [0.0], []

    def work(size):
        now[0] += size / 1000 + (not sizes)  # the first call loses a second
        sizes.append(size)
        return 5 * size

    monkeypatch.setattr(timing.time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(timing.time, "process_time", lambda: now[0] * 2)
    monkeypatch.setattr(timing, "_processor_clock_is_fine", lambda: True)
    (figure,) = measure([Job("perft", "made up", "nodes", work)], seconds=5)
    assert figure.rates == pytest.approx([5000] * 40)
    assert (figure.units_per_run, figure.cores_used) == (5, pytest.approx(2))
    assert now[0] == pytest.approx(5, rel=0.05)


@pytest.mark.parametrize(("tick", "is_used"), [(1e-7, True), (0.001, False), (0.004, False), (0.016, False)])
def test_a_coarse_processor_clock_gives_way_to_the_wall_clock(monkeypatch, tick, is_used):
    now = [0.0]

    def work(size):
        now[0] += size * 1e-6
        return size

    monkeypatch.setattr(timing.time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(timing.time, "process_time", lambda: work(1) * now[0] // tick * tick)
    monkeypatch.setattr(timing, "_processor_clock_is_fine", timing._processor_clock_is_fine.__wrapped__)
    (figure,) = measure([Job("perft", "made up", "nodes", work)], seconds=0.05)
    assert figure.cpu_rates == pytest.approx([1e6] * len(figure.rates), rel=0.01)
    assert figure.has_processor_time == is_used


def test_the_other_builds_coarse_clock_is_not_believed():
    ours = run_of([100, 100])
    theirs = replace(ours, figures=[replace(ours.figures[0], cpu_rates=(1e11, 1e11))])
    assert compare_paired([(ours, theirs)] * 3, "").ratios[0].ratio == 1


def test_pairs_show_three_percent_on_a_wandering_machine():
    ratios = [compare_paired(noisy_pairs(1.03, seed), "").ratios[0] for seed in range(40)]
    assert sum(ratio.verdict == "faster" for ratio in ratios) >= 38
    assert sum(ratio.low < 1.03 < ratio.high for ratio in ratios) >= 38


def test_a_build_against_itself_shows_none_however_many_figures():
    tables = [compare_paired(noisy_pairs(1, seed, cases=30), "").ratios for seed in range(40)]
    assert sum(any(ratio.verdict != "within noise" for ratio in table) for table in tables) <= 2


@pytest.mark.parametrize(
    ("rates", "verdict"),
    [([110] * 3, "faster"), ([90] * 3, "slower"), ([101] * 3, "within noise"), ([80, 110, 140], "within noise")],
)
def test_a_stored_run_is_judged_by_the_spreads(rates, verdict):
    (ratio,) = compare_with_stored(run_of(rates), run_of([100] * 3), "").ratios
    assert (ratio.ratio, ratio.verdict) == (rates[1] / 100, verdict)


def test_the_report_says_when_machines_or_signatures_differ():
    run = read_run(str(SAMPLE))
    other = replace(run, machine={**run.machine, "processor": "Other\x1b[2J"}, signatures={"rules": 1})
    assert " differ," not in bench_report(run, compare_with_stored(run, run, ""))
    report = bench_report(run, compare_with_stored(run, other, ""))
    assert "The machines differ" in report
    assert "The signatures differ" in report
    assert "\x1b" not in report


def test_the_sample_of_format_1_opens():
    data = json.loads(SAMPLE.read_text())
    assert json.loads(json.dumps(run_from(data, "sample").to_dict())) == data
