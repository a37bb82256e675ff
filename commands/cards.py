"""`forest-shuffle cards`."""

from __future__ import annotations

import click

from forest_shuffle.commands.language import language_option, names_option
from forest_shuffle.commands.options import expansions_option, json_option, players_option, print_json
from forest_shuffle.text.language import ENGLISH, using_language

_MOST_IN_DETAIL = 3


@click.command("cards")
@click.argument("name", nargs=-1)
@players_option
@expansions_option
@language_option
@names_option
@json_option
def command(name: tuple[str, ...], players: int, expansions: tuple[str, ...], lang: str | None, as_json: bool) -> None:
    """Look up what cards cost, do and score, and what they are worth.

    NAME is a species or a word of its name, a tag, a box or a card's number, in any of nine languages.
    Without it, every species is listed. --players and --expansions choose the table for the worths.

    \b
    Examples:
      forest-shuffle cards red fox
      forest-shuffle cards wolf --players 4 --expansions alpine
      forest-shuffle cards bird
      forest-shuffle cards alpine --lang uk
      forest-shuffle cards 103 --json
    """
    from rich.console import Console

    from forest_shuffle.coach.guide import guide_note
    from forest_shuffle.text.lookup import find_species
    from forest_shuffle.ui.reports.cards import details, guide_page, overview, species_json

    found = find_species(" ".join(name))
    if as_json:
        with using_language(ENGLISH):
            print_json({"species": [species_json(species, players, expansions) for species in found]})
        return
    console = Console()
    pages = [overview(found)]
    if len(found) <= _MOST_IN_DETAIL:
        pages = [*(page for it in found for page in (details(it), guide_page(it, players, expansions))), guide_note()]
    with console.capture() as capture:  # rich would end with status 1 on a closed pipe
        for page in pages:
            console.print(page, "")
    click.echo("\n".join(line.rstrip() for line in capture.get().rstrip().splitlines()))
