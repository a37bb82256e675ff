"""From shards to chains, and fitting the model to those."""

import contextlib
import dataclasses

import numpy as np
import pytest
from games import SETUPS
from hypothesis import given
from hypothesis import strategies as st
from self_playing import RECIPE, SAMPLES, self_play

from forest_shuffle.ai.evaluation.architecture import VIEWER_ODDS
from forest_shuffle.ai.evaluation.feature_sets import NEWEST
from forest_shuffle.ai.evaluation.weights import SHIPPED, load_weights
from forest_shuffle.training.array_files import ArrayFileError
from forest_shuffle.training.core import FORK_LENGTH, VALUE_FLOATS
from forest_shuffle.training.rows import rows_for
from forest_shuffle.training.seating import Seat
from forest_shuffle.training.shards import load_shard, write_shard
from forest_shuffle.training.sources import Delivery

torch = pytest.importorskip("torch")

from forest_shuffle.training.fitting import Fitting  # noqa: E402
from forest_shuffle.training.learner import Batch, Learner  # noqa: E402
from forest_shuffle.training.losses import fit  # noqa: E402
from forest_shuffle.training.model import Model, fresh_weights, rows_on  # noqa: E402
from forest_shuffle.training.optimiser import Optimiser  # noqa: E402
from forest_shuffle.training.replay import Chains, LessonMaker, Replay  # noqa: E402

CPU = torch.device("cpu")
BASE_ROWS = rows_for(NEWEST, [(2, ())])
torch.set_num_threads(1)


def lesson_at(table, games=4, **method):
    rows = rows_for(NEWEST, [table])
    return rows, LessonMaker(NEWEST, rows)(self_play(games, [Seat()] * table[0], table[1], **method))


@pytest.fixture(scope="module", params=[(2, ()), (4, ("alpine", "edge"))], ids=str)
def searched(request):
    rows, lesson = lesson_at(request.param, forked=0.5)
    assert len(lesson.forks.links) > 100
    return rows, lesson


def judged(model, chains):
    """Seated, expected scores, targets and the chances' sharpness."""
    seated, now, targets, _ = chains.values.view(-1, VALUE_FLOATS)[:, -21:-1].split(5, 1)
    with torch.no_grad():
        outputs = model(chains)
    return seated, now + 100 * outputs[:, :5], targets, 0.03 * outputs[:, 5:6].clamp(-3, 4).exp()


def new_learner():
    return Learner(fresh_weights(NEWEST, 128, BASE_ROWS, 1), BASE_ROWS, CPU)


@pytest.mark.parametrize("table", SETUPS[::5], ids=str)
def test_pytorch_on_a_replayed_game_agrees_with_the_compiled_network_that_played_it(table):
    rows, lesson = lesson_at(table, 1, copying=True, kept=1)
    seated, scores, targets, _ = judged(Model(load_weights(SHIPPED), rows, CPU), lesson.samples)
    assert seated[:, 0].sum() > 100
    assert ((scores - targets) * seated).abs().max() < 0.5


def test_written_weights_are_what_was_learnt():
    rows, lesson = lesson_at((3, ("alpine",)), 1)
    model = Model(load_weights(SHIPPED), rows, CPU)
    with torch.no_grad():
        model.layers["first"].add_(
            torch.randn(model.layers["first"].shape, generator=torch.manual_seed(1)), alpha=0.004
        )
    written = Model(model.weights(model.layers), rows, CPU)
    lost_to_rounding = judged(model, lesson.samples)[1] - judged(written, lesson.samples)[1]
    assert lost_to_rounding[:, :3].abs().mean() < 1


def test_a_fork_begins_with_the_networks_choice_and_its_targets_are_its_own(searched):
    rows, lesson = searched
    seated, scores, targets, sharpness = judged(Model(load_weights(SHIPPED), rows, CPU), lesson.forks)
    scores = scores[:, : int(seated[0].sum())]
    leads = scores[:, 0] - scores[:, 1:].amax(1)
    logits = sharpness * scores
    logits[:, 0] += np.log(VIEWER_ODDS)
    merits = leads + 10 * logits.softmax(1)[:, 0] - 1e4 * (1 - seated[:, 0])
    leads, merits, used, targets = (
        part.reshape(-1, FORK_LENGTH)[:, :-1] for part in (leads, merits, seated[:, 0], targets[:, 0])
    )
    assert (merits[:, 0] > merits.amax(1) - 0.2).all()  # the compiled layers round
    foreseen, found = ((part[:, 1:] - part[:, :1])[used[:, 1:] == 1] for part in (leads, targets))
    assert abs(found.mean() - foreseen.mean()) < 0.8
    assert np.corrcoef(foreseen, found)[0, 1] > 0.5


def test_a_processor_finds_the_same_loss_and_gradients_as_a_product_of_matrices(searched):
    rows, lesson = searched
    results = []
    for dense in (False, True):
        model = Model(load_weights(SHIPPED), rows, CPU)
        model.dense = dense
        loss = fit(model, lesson.samples, lesson.forks.first(40)).loss
        loss.backward()
        results.append((loss.item(), model.layers["first"].grad))
    (loss, gradient), (dense_loss, dense_gradient) = results
    assert loss == pytest.approx(dense_loss, rel=1e-3)
    assert (gradient - dense_gradient).norm() < 0.02 * dense_gradient.norm()


def test_fitting_closes_the_gaps(searched):
    rows, lesson = searched
    learner, errors = Learner(load_weights(SHIPPED), rows, CPU), []
    for _ in range(10):
        learner.step(0.002, 0, Batch(lesson.samples.first(4), lesson.forks.first(32)))
        errors.append(learner.error())
    assert errors[-1] < 0.8 * errors[0]


def test_fitting_lowers_the_error_and_goes_on_from_its_file_as_if_it_had_not_stopped(tmp_path):
    samples, learner, errors = lesson_at((2, ()))[1].samples, new_learner(), []
    for _ in range(38):
        learner.step(0.002, 0.001, Batch(samples))
        errors.append(learner.error())
    assert errors[-1] < errors[0] / 2
    learner.save(tmp_path / "learner.npz")
    resumed = Learner(learner.weights(), BASE_ROWS, CPU)
    resumed.load(tmp_path / "learner.npz")
    for it in (learner, resumed) * 6:
        it.step(0.002, 0.001, Batch(samples))
    assert all(map(np.array_equal, learner.weights().arrays().values(), resumed.weights().arrays().values()))


def test_decay_leaves_the_first_layers_mean_sums_as_they_are():
    samples, learner = lesson_at((2, ()), 1)[1].samples, new_learner()

    def mean_sums():
        layers = Model(learner.weights(), BASE_ROWS, CPU).layers
        return (rows_on(samples, len(BASE_ROWS)) @ layers["first"] + layers["first_bias"]).mean(0).detach()

    start = mean_sums()
    for rate in [0.02] * 15 + [0] * 10:
        learner.step(rate, 0, Batch(samples))
    learnt = mean_sums()
    for _ in range(10):
        learner.step(0, 1, Batch(samples))
    assert np.array_equal(learner.weights().first, new_learner().weights().first)
    assert (mean_sums() - learnt).abs().mean() < (start - learnt).abs().mean() / 2


def test_upper_layers_do_not_grow_in_a_long_run_of_noise():
    """Undecayed, 300 steps of this size would take them from 0.1 to about 1."""
    layers = dict(Model(new_learner().weights(), BASE_ROWS[:200], CPU).layers.items())
    optimiser, noise = Optimiser(layers, BASE_ROWS[:200]), torch.manual_seed(1)
    for step in range(1, 301):
        optimiser.step({name: torch.randn(it.shape, generator=noise) for name, it in layers.items()}, 0.008, step)
    assert max(layers[name].detach().std() for name in ("second", "third")) < 0.6


def test_the_stored_learner_opens_for_its_own_run_alone():
    learner = new_learner()
    learner.load(SAMPLES / "learner-1.npz")
    assert learner.steps == 41
    assert np.array_equal(learner.weights().last, np.load(SAMPLES / "learner-1.npz")["average.last"])
    with pytest.raises(ArrayFileError, match="not this run's learner"):
        Learner(learner.weights(), rows_for(NEWEST, [(3, ())]), CPU).load(SAMPLES / "learner-1.npz")


@pytest.mark.parametrize("uses", [1, 3])
def test_each_chain_is_handed_out_equally_often_and_in_another_order(uses):
    samples, ring, taken = lesson_at((2, ()), 1)[1].samples, Replay(1, 8, uses, CPU), []
    for number in range(2 * ring.room):
        samples.values[0, 0] = number
        ring.add(samples.first(1))
        if ring.waiting >= 10:
            taken += ring.take(6).values[:, 0].tolist()
    taken += ring.take(ring.waiting).values[:, 0].tolist()
    assert taken != sorted(taken) == sorted([*range(2 * ring.room)] * uses)


def test_a_resumed_run_has_its_samples_and_then_waits_for_new_ones(tmp_path):
    write_shard(tmp_path / "a.npz", shard := self_play(30))
    fitting = Fitting(load_weights(SAMPLES / "weights-1.npz"), RECIPE, 8, CPU)
    assert fitting.is_starved
    fitting.recall([tmp_path / "a.npz"])
    assert not fitting.is_starved
    fitting.step(0.5)
    assert fitting.is_starved and fitting.learner.error() > 1
    fitting.add(fitting.lesson(Delivery(shard)))
    assert not fitting.is_starved


@pytest.mark.parametrize(
    ("games", "megabytes", "batches"), [(0, 64, 1), (700_000, 64, 2), (10**7, 64, 4), (10**7, 4, 1)]
)
def test_a_long_run_takes_more_batches_to_a_step_if_its_memory_holds_them(games, megabytes, batches):
    fitting, lesson = Fitting(new_learner().weights(), RECIPE, megabytes, CPU, games), lesson_at((2, ()), 1)[1]
    added = 0
    while fitting.is_starved:
        fitting.add(lesson)
        added += len(lesson.samples.links)
    assert added // 512 == batches
    fitting.step(0.5)
    assert fitting._samples.waiting == added % 512


def test_two_batches_in_a_step_count_as_one_of_both():
    samples = lesson_at((2, ()))[1].samples.first(64)
    halves = [Batch(Chains(*(part[half::2].contiguous() for part in samples))) for half in (0, 1)]
    whole, pooled = new_learner(), new_learner()
    whole.step(0, 0, Batch(samples))
    pooled.step(0, 0, *halves)
    assert pooled.error() == pytest.approx(whole.error(), rel=1e-3)
    assert torch.allclose(pooled._layers["last"].grad, whole._layers["last"].grad, rtol=0.05, atol=1e-4)


def test_samples_of_another_table_are_refused():
    fitting = Fitting(load_weights(SAMPLES / "weights-1.npz"), dataclasses.replace(RECIPE, players=3), 8, CPU)
    with pytest.raises(ArrayFileError, match="Give --players 2 --expansions none, or --every-table"):
        fitting.lesson(Delivery(self_play(1)))


STORED, MAKE_LESSON = load_shard(SAMPLES / "shard-1.npz"), LessonMaker(NEWEST, rows_for(NEWEST, SETUPS))
NUMBERS = st.integers(-2, 9) | st.integers(0, 2**32 - 1)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 10**4), NUMBERS), min_size=1, max_size=3))
def test_a_damaged_shard_is_refused_or_harmless(changes):
    arrays = [array.copy() for array in STORED]
    for which, place, number in changes:
        arrays[which].flat[place % arrays[which].size] = np.array(number).astype(arrays[which].dtype)
    with contextlib.suppress(ValueError):
        assert MAKE_LESSON(STORED._make(arrays)).samples.values.isfinite().all()


def test_an_illegal_move_in_a_shard_is_found():
    with pytest.raises(ValueError, match="its game 0 breaks the rules"):
        MAKE_LESSON(STORED._replace(moves=STORED.moves[::-1].copy()))
