"""From the options of `train` to a recipe, and the files that it stands for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import click

from forest_shuffle.ai.evaluation.weights import LIMIT, SHIPPED, Weights, read_weights
from forest_shuffle.engine.cards import cards_in
from forest_shuffle.storage.extras import require
from forest_shuffle.storage.files import read_bytes
from forest_shuffle.text.lookup import find_species
from forest_shuffle.training.settings import Inputs, Recipe, digest_of
from forest_shuffle.training.shards import load_shard, shard_files

_CLASHES = {
    "samples": ("no_fit", "teacher", "against", "favour", "pool"),
    "teacher": ("no_fit", "against", "favour", "pool"),
    "against": ("pool",),
}


class _Named(NamedTuple):
    weights: Weights
    digest: str


def files_named(options: Mapping[str, Any]) -> list[str]:
    return [*filter(None, (options["weights"], options["teacher"], options["against"], *options["pool"]))]


def recipe_of(options: Mapping[str, Any]) -> tuple[Recipe, Inputs]:
    _refuse_clashes(options)
    if not options["no_fit"]:
        require("torch", "train")
    teacher, against = (None if options[key] is None else _read(options[key]) for key in ("teacher", "against"))
    start = against if options["weights"] is None else _read(options["weights"])
    start = start or (_read("shipped") if options["no_fit"] else None)
    pool = [*map(_read, options["pool"])]
    width = options["width"] or (start.weights.width if start else 128)
    if width % 128 or (start and start.weights.width != width):
        raise click.BadParameter("it must be a multiple of 128, and that of --weights if given", param_hint="--width")
    rate = options["rate"] or (5e-4 if options["against"] else 1e-4 if start else 1e-3)
    recipe = Recipe(
        options["players"],
        options["expansions"],
        options["every_table"],
        width,
        rate,
        options["final_rate"] or rate / 20,
        start.digest if start else None,
        options["seed"],
        options["targets"],
        teacher.digest if teacher else None,
        against.digest if against else None,
        tuple(it.digest for it in pool),
        tuple(sorted({it for name in options["favour"] for it in _favoured(name, options)})),
        plays=not options["samples"],
        fits=not options["no_fit"],
    )
    rivals = tuple(it.weights for it in ([against] if against else pool))
    shards = _shards(options["samples"], recipe.targets)
    return recipe, Inputs(start.weights if start else None, teacher.weights if teacher else None, rivals, shards)


def _refuse_clashes(options: Mapping[str, Any]) -> None:
    for key, others in _CLASHES.items():
        for other in others:
            if options[key] and options[other]:
                raise click.UsageError(f"--{key} does not go with --{other.replace('_', '-')}")
    for key in ("teacher", "favour"):
        if options[key] and options["targets"] == "search":
            raise click.UsageError(f"--{key} does not go with --targets search")
    if options["no_fit"] and options["disk"] == 0:
        raise click.UsageError("--no-fit with --disk 0 would keep nothing")


def _read(name: str) -> _Named:
    content = read_bytes(SHIPPED if name == "shipped" else name, LIMIT)
    return _Named(read_weights(content, name), digest_of(content))


def _favoured(name: str, options: Mapping[str, Any]) -> set[str]:
    if name.strip().casefold() == "slow":
        return {"slow"}
    if not name.strip(" /"):
        raise click.BadParameter("name a tag, a species or 'slow'", param_hint="--favour")
    species = {it.name for it in find_species(name)}
    dealt = {face.name for card in cards_in(options["expansions"]) for face in card.faces}
    if not species & dealt and not options["every_table"]:
        raise click.BadParameter(f"{min(species)} is in none of the run's boxes", param_hint="--favour")
    return species


def _shards(runs: Iterable[Path], targets: str) -> tuple[Path, ...]:
    found: list[Path] = []
    for run in runs:
        if not (files := shard_files(run)):
            raise click.BadParameter(f"{run} is not the folder of a run with saved samples", param_hint="--samples")
        if targets == "search" and not len(load_shard(files[0]).branches):
            raise click.BadParameter(f"{run} was not played with --targets search", param_hint="--samples")
        found += files
    return tuple(found)
