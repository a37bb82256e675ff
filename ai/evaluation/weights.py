"""A network's weights, and the file that holds them: a zip of plain arrays, as `numpy.savez` writes it."""

from __future__ import annotations

import dataclasses
import io
import json
import math
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_shuffle.ai.evaluation.architecture import HIDDENS, SECOND_RANGE, WIDTHS, shapes
from forest_shuffle.ai.evaluation.feature_set import FeatureSet
from forest_shuffle.ai.evaluation.feature_sets import FEATURE_SETS
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.engine.records import check_format
from forest_shuffle.storage.files import read_bytes, write_atomically
from forest_shuffle.storage.json_files import parse_json

FORMAT = 1
LIMIT = 64 * 2**20
SHIPPED = Path(__file__).parent / "data" / "default.npz"
_LARGEST_WEIGHT = 1000


class WeightsError(ForestShuffleError):
    """A weights file that cannot be used."""


@dataclasses.dataclass(frozen=True)
class Weights:
    """Each matrix is inputs by outputs."""

    features: FeatureSet
    first: NDArray[np.int16]
    first_bias: NDArray[np.int16]
    second: NDArray[np.float32]
    second_bias: NDArray[np.float32]
    third: NDArray[np.float32]
    third_bias: NDArray[np.float32]
    last: NDArray[np.float32]
    last_bias: NDArray[np.float32]

    @property
    def width(self) -> int:
        return len(self.first_bias)

    @property
    def hidden(self) -> int:
        return len(self.second_bias)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: getattr(self, name) for name in shapes(self.features, self.width, self.hidden)}

    def with_arrays(self, **arrays: Any) -> Weights:
        return dataclasses.replace(self, **arrays)


def write_weights(path: Path, weights: Weights) -> None:
    write_atomically(path, weights_file(weights))


def weights_file(weights: Weights) -> bytes:
    about = {"format": FORMAT, "features": weights.features.name, "width": weights.width, "hidden": weights.hidden}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo("about.json"), json.dumps(about))
        for name, array in weights.arrays().items():
            np.save(member := io.BytesIO(), np.ascontiguousarray(array))
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getvalue(), zipfile.ZIP_DEFLATED, 1)
    return content.getvalue()


def load_weights(path: str | Path) -> Weights:
    return read_weights(read_bytes(path, LIMIT), str(path))


def read_weights(content: bytes, name: str) -> Weights:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            with archive.open("about.json") as file:
                about = parse_json(file.read(10_000).decode(), "its description")
            features, width, hidden = _checked_sizes(about)
            sizes = shapes(features, width, hidden)
            return Weights(features, **{part: _read_array(archive, part, shape) for part, shape in sizes.items()})
    except ForestShuffleError as error:
        raise WeightsError(f"{name}: {error}") from None
    except Exception as error:  # zipfile, zlib and numpy each have many ways to refuse damaged bytes
        raise WeightsError(f"{name} is not a weights file, or is cut off or damaged ({quoted(str(error))})") from None


def _checked_sizes(about: dict[str, Any]) -> tuple[FeatureSet, int, int]:
    check_format(about, "weights file", FORMAT, ("features", "width", "hidden"), WeightsError)
    if not isinstance(about["features"], str) or about["features"] not in FEATURE_SETS:
        known = ", ".join(FEATURE_SETS)
        raise WeightsError(f"the features {quoted(about['features'])} are from a later release; this one has {known}")
    for key, allowed in (("width", WIDTHS), ("hidden", HIDDENS)):
        if type(about[key]) is not int or about[key] not in allowed:
            raise WeightsError(
                f"{key} must be a multiple of {allowed.step} up to {allowed[-1]}, not {quoted(about[key])}"
            )
    return FEATURE_SETS[about["features"]], about["width"], about["hidden"]


def _read_array(archive: zipfile.ZipFile, part: str, shape: tuple[int, ...]) -> NDArray[Any]:
    """The header is judged before any memory is set aside, and nothing is ever unpickled."""
    kind = np.dtype("<i2" if part.startswith("first") else "<f4")
    with archive.open(f"{part}.npy") as file:
        if np.lib.format.read_magic(file) != (1, 0):
            raise WeightsError(f"{part} is not a plain array")
        found, by_columns, found_kind = np.lib.format.read_array_header_1_0(file)
        if (found, found_kind) != (shape, kind):
            raise WeightsError(f"{part} has the wrong shape: {found} of {found_kind}, not {shape} of {kind}")
        values = np.frombuffer(file.read(math.prod(shape) * kind.itemsize + 1), kind)
    array = np.ascontiguousarray(values.reshape(shape, order="F" if by_columns else "C"))
    if not np.isfinite(array).all():
        raise WeightsError(f"{part} holds numbers that are not finite")
    if kind.kind == "f" and np.abs(array).max() > (SECOND_RANGE if part == "second" else _LARGEST_WEIGHT):
        raise WeightsError(f"{part} holds numbers that are too large")
    return array
