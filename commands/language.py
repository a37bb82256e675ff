"""The `--lang` and `--names` options."""

from __future__ import annotations

import io
import sys

import click

from forest_shuffle.engine.errors import ForestShuffleError
from forest_shuffle.text.language import card_languages, current_language, languages, set_card_language, set_language


def _choose(ctx: click.Context, param: click.Parameter, code: str | None) -> str | None:
    try:
        set_language(code)
    except ForestShuffleError as error:
        raise click.BadParameter(str(error)) from None
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors in ("strict", "surrogateescape"):
        sys.stdout.reconfigure(errors="replace")  # an old terminal may lack the language's letters
    return None if code is None else current_language()


def _choose_names(ctx: click.Context, param: click.Parameter, code: str | None) -> None:
    set_card_language(code)


names_option = click.option(
    "--names",
    type=click.Choice(card_languages(), case_sensitive=False),
    callback=_choose_names,
    expose_value=False,
    help="Show the cards' names in this language.",
)
# Sets the language before the command runs. The command's `lang` is None unless the user gave one.
language_option = click.option(
    "--lang",
    metavar="|".join(languages()),
    callback=_choose,
    is_eager=True,
    shell_complete=lambda ctx, param, start: [code for code in languages() if code.startswith(start)],
    help="The language to read.  [default: the locale's]",
)
