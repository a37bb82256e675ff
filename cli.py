"""The `forest-shuffle` command. Each subcommand lives in `commands/` and loads only when it is asked for."""

from __future__ import annotations

import os
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from forest_shuffle import __version__
from forest_shuffle.commands.signals import orderly_endings
from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.engine.sources import warn_if_stale

COMMANDS = {
    "web": "Play in the browser, on a laptop or a phone.",
    "play": "Play in the terminal.",
    "review": "Find the costliest mistakes in a saved game.",
    "habits": "See your rating, and what costs you most.",
    "drill": "Retry your mistakes, or solve puzzles.",
    "score": "Count the points on a real table.",
    "advise": "Get the best plays for a table or a saved game.",
    "cards": "Look up what cards do.",
    "bots": "List the bots and their settings.",
    "match": "Measure bots against each other.",
    "sweep": "Measure a bot against the values of a parameter.",
    "tune": "Search for a bot's best settings.",
    "regret": "Find where a bot loses its points.",
    "selfplay": "Write a bot's games as a data set.",
    "train": "Teach a network by self-play.",
    "engine": "Serve a bot to another program.",
    "bench": "Measure the engine's speed.",
    "perft": "Count the move sequences from a position.",
}


def _harmless(message: object) -> str:
    """A message may quote a user's text, which must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in str(message))


def _one_line_warning(message: Warning | str, *where: Any, **more: Any) -> str:
    return f"Warning: {_harmless(message)}\n"


def _fill_closed_streams() -> None:
    """After `>&-` and its kin Python has no such stream, and the next file to be opened would take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            stream = open(os.devnull, mode, encoding="utf-8", errors="replace")  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
    sys.__stdout__, sys.__stderr__ = sys.__stdout__ or sys.stdout, sys.__stderr__ or sys.stderr  # type: ignore[misc, assignment]


class _BadInput(click.ClickException):
    exit_code = 2

    def format_message(self) -> str:
        return _harmless(self.message)


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        _fill_closed_streams()
        with orderly_endings():
            return super().main(*args, **options)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            typed = args[0].lower()
            if meant := [typed] if typed in COMMANDS else get_close_matches(typed, COMMANDS):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {' or '.join(map(repr, meant))}?")
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"forest_shuffle.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        warnings.formatwarning = _one_line_warning
        try:
            warn_if_stale()
            result = super().invoke(ctx)
            sys.stdout.flush()
        except ForestShuffleError as error:
            raise _BadInput(str(error)) from None
        except MemoryError:
            raise _BadInput("there is not enough memory; fewer threads or --jobs need less") from None
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(130)
        except BrokenPipeError:
            # Python flushes standard output once more at exit, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise _BadInput(place + (error.strerror or str(error))) from None
        return result


@click.group(cls=_Commands, name="forest-shuffle", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="forest-shuffle")
def main() -> None:
    """An engine and opponent for the card game Forest Shuffle.

    \b
    Examples:
      forest-shuffle web
      forest-shuffle play
      forest-shuffle match hard medium --games 100
      forest-shuffle bench
    """
