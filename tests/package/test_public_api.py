"""Public names, signatures and flags are promised for ever. Run this file to pin them anew after adding one."""

import dataclasses
import inspect
from pathlib import Path

import click

import forest_shuffle
from forest_shuffle import environments
from forest_shuffle.cli import COMMANDS, main

PINNED = Path(__file__).with_name("public_api.txt")


def _signature(function):
    """Without annotations, which are no part of a call."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # the constructor of a compiled class or of an exception
        return ""
    return str(inspect.Signature([it.replace(annotation=it.empty) for it in parameters if it.name != "self"]))


def _members(kind):
    """Those that our own classes define, not those inherited from a library's."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("forest_shuffle")]
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return sorted({name for name in [*fields, *(name for base in ours for name in vars(base))] if name[0] != "_"})


def _described(name, value):
    if inspect.ismodule(value):
        for member in sorted(value.__all__):
            yield from _described(f"{name}.{member}", getattr(value, member))
    elif inspect.isclass(value):
        yield name + _signature(value)
        for member in _members(value):
            yield from _described(f"{name}.{member}", getattr(value, member, None))
    else:
        yield name + (_signature(value) if callable(value) else "")


def _flags(name):
    for parameter in main.get_command(click.Context(main), name).params:
        if isinstance(parameter, click.Argument):
            yield f"forest-shuffle {name} {parameter.name.upper()}{'...' * (parameter.nargs < 0)}"
        elif not parameter.hidden:
            value = "" if parameter.is_flag else " VALUE" + "..." * parameter.multiple
            yield from (f"forest-shuffle {name} {flag}{value}" for flag in (*parameter.opts, *parameter.secondary_opts))


def public_api():
    names = [line for module in (forest_shuffle, environments) for line in _described(module.__name__, module)]
    return [*names, *sorted(line for name in COMMANDS for line in _flags(name))]


def test_the_public_api_is_as_pinned():
    assert public_api() == PINNED.read_text().splitlines()


def test_the_compiled_constructors_keep_their_keywords():
    game = forest_shuffle.Game(players=3, expansions=("edge",), seed=5)
    assert game.to_record() == forest_shuffle.Game(3, ("edge",), 5).to_record()
    assert (forest_shuffle.Game().players, forest_shuffle.Game().expansions) == (2, ())
    assert str(forest_shuffle.Move("draw")) == "draw"


if __name__ == "__main__":
    PINNED.write_text("\n".join(public_api()) + "\n")
