"""Two networks as one, in which their errors partly cancel: side by side, or as the mean of their weights.

python -m forest_shuffle.training.joining [--mean] STRONGER WEAKER OUT
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag

from forest_shuffle.ai.evaluation.architecture import HIDDENS, WIDTHS
from forest_shuffle.ai.evaluation.weights import Weights, WeightsError, load_weights, write_weights
from forest_shuffle.engine.errors import ForestShuffleError

SHARE = 0.25  # of the weaker network in the opinion


def joined(stronger: Weights, weaker: Weights) -> Weights:
    """One wider network, whose opinion is a mean of theirs."""
    if stronger.features.name != weaker.features.name:
        raise WeightsError("the two networks have different features")
    if stronger.width + weaker.width not in WIDTHS or stronger.hidden + weaker.hidden not in HIDDENS:
        raise WeightsError(f"a network can be at most {WIDTHS[-1]} wide, with {HIDDENS[-1]} hidden units")
    both, summaries = (stronger, weaker), stronger.features.summaries
    from_products = block_diag(*(it.second[:-summaries] for it in both))
    return stronger.with_arrays(
        first=_gates_then_values(stronger.first, weaker.first),
        first_bias=_gates_then_values(stronger.first_bias, weaker.first_bias),
        second=np.vstack([from_products, np.hstack([it.second[-summaries:] for it in both])]),
        second_bias=np.hstack([it.second_bias for it in both]),
        third=block_diag(stronger.third, weaker.third),
        third_bias=np.hstack([it.third_bias for it in both]),
        last=np.vstack([stronger.last * (1 - SHARE), weaker.last * SHARE]),
        last_bias=stronger.last_bias * (1 - SHARE) + weaker.last_bias * SHARE,
    )


def averaged(one: Weights, other: Weights) -> Weights:
    """Only for a network and one that was trained on from it, whose units still mean the same."""
    if (one.features.name, one.width, one.hidden) != (other.features.name, other.width, other.hidden):
        raise WeightsError("the two networks have different features or sizes")
    arrays = {}
    for name, array in one.arrays().items():
        mean = np.mean([array, other.arrays()[name]], axis=0, dtype=np.float64)
        arrays[name] = (mean.round() if array.dtype.kind == "i" else mean).astype(array.dtype)
    return one.with_arrays(**arrays)


def _gates_then_values(*layers: NDArray[Any]) -> NDArray[Any]:
    gates, values = zip(*(np.split(layer, 2, axis=-1) for layer in layers), strict=True)
    return np.hstack([*gates, *values])


@click.command()
@click.argument("files", nargs=3, type=click.Path(path_type=Path), metavar="STRONGER WEAKER OUT")
@click.option("--mean", is_flag=True, help="Average the weights of a network and one that was trained on from it.")
def main(files: tuple[Path, Path, Path], mean: bool) -> None:
    """Write two networks side by side as one wider network."""
    if files[2].exists():
        raise click.ClickException(f"{files[2]} is there already")
    try:
        write_weights(files[2], (averaged if mean else joined)(load_weights(files[0]), load_weights(files[1])))
    except (ForestShuffleError, OSError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
